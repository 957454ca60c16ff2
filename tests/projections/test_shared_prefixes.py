"""Transcripts that share prefixes read as lists that were copied would."""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import pytest

from tests.sizes import size
from tests.support import assistant, sql, system, user
from turnlog import Conflict, Deleted
from turnlog.domain.values.ids import derive_id

LEAD = system("rules")


@dataclass
class Plain:
    """A session as plain lists. `turn_ids` has the turn of each message, or None."""

    family: str
    messages: list = field(default_factory=list)
    turn_ids: list = field(default_factory=list)
    summaries: list = field(default_factory=list)  # How much each covers, and its message.

    def add(self, turn_id, *messages):
        self.messages += messages
        self.turn_ids += [turn_id] * len(messages)

    def cut(self, length):
        del self.messages[length:], self.turn_ids[length:]
        self.summaries = [summary for summary in self.summaries if summary[0] <= length]
        return self

    def turns(self):
        return list(dict.fromkeys(filter(None, self.turn_ids)))

    def end_of(self, turn_id):
        return len(self.turn_ids) - self.turn_ids[::-1].index(turn_id)

    def context(self):
        if not self.summaries:
            return self.messages
        covers, summary = self.summaries[-1]
        return [LEAD] * (self.messages[0] == LEAD) + [summary, *self.messages[covers:]]


class Walk:
    """Does each step to the log and to the plain sessions."""

    def __init__(self, log, seed):
        self.log, self.random, self.sessions = log, random.Random(seed), {}
        self.names = (f"n{number}" for number in count())

    async def create(self, _=None):
        name = next(self.names)
        await self.log.create_session(name)
        await self.log.append(name, [LEAD])
        self.sessions[name] = Plain(name, [LEAD], [None])
        await self.turn(name)

    async def turn(self, name):
        turn_id = next(self.names)
        await self.log.admit_turn(name, turn_id, user(turn_id))
        await self._answer(name, turn_id, user(turn_id))

    async def append(self, name):
        note = assistant(next(self.names))
        await self.log.append(name, [note])
        self.sessions[name].add(None, note)

    async def rewind(self, name):
        length = len(self.sessions[name].messages)
        dropped = min(self.random.randint(1, 4), length)
        await self.log.rewind(name, dropped)
        self.sessions[name].cut(length - dropped)

    async def compact(self, name):
        plain, turn_id, summary = self.sessions[name], self._turn_of(name), user(next(self.names))
        baseline = await self.log.read.baseline(name)
        try:
            await self.log.compact(name, summary, through_turn=turn_id, baseline=baseline)
        except Conflict:
            assert plain.end_of(turn_id) in dict(plain.summaries)
        else:
            plain.summaries.append((plain.end_of(turn_id), summary))

    async def branch(self, name):
        plain, turn_id, target = self.sessions[name], self._turn_of(name), next(self.names)
        await self.log.branch(name, turn_id, target)
        self.sessions[target] = deepcopy(plain).cut(plain.end_of(turn_id))
        self.sessions[target].family = target

    async def retry(self, name):
        plain, turn_id, target = self.sessions[name], self._turn_of(name), next(self.names)
        start, edited = plain.turn_ids.index(turn_id), self.random.choice([None, user(target)])
        retried = await self.log.retry(name, turn_id, target, message=edited)
        self.sessions[target] = deepcopy(plain).cut(start)
        await self._answer(target, retried.turn_id, edited or plain.messages[start])

    async def delete(self, name):
        await self.log.delete(name)
        family = self.sessions[name].family
        for member in [n for n, plain in self.sessions.items() if plain.family == family]:
            del self.sessions[member]
            with pytest.raises(Deleted):
                await self.log.read.transcript(member)

    async def step(self):
        """Take one step, and return the sessions that it named or made."""
        before = list(self.sessions)
        name = self.random.choice(before[-4:]) if before else None
        steps = [self.create]
        if name:
            steps = [self.turn] * 4 + [self.append, self.rewind, self.rewind, self.delete]
            if self.sessions[name].turns():
                steps += [self.compact] * 4 + [self.branch, self.retry] * 2
        await self.random.choice(steps)(name)
        return [n for n in self.sessions if n == name or n not in before]

    async def compare(self, names):
        for name in names:
            plain = self.sessions[name]
            assert await self.log.read.transcript(name) == plain.messages
            assert await self.log.read.context(name) == plain.context()
            assert [turn.id for turn in await self.log.read.turns(name)] == plain.turns()

    def _turn_of(self, name):
        return self.random.choice(self.sessions[name].turns())

    async def _answer(self, name, turn_id, asked):
        replies = [assistant(next(self.names)) for _ in range(self.random.randint(0, 2))]
        await self.log.append(name, replies)
        await self.log.finish_turn(name, turn_id)
        self.sessions[name].add(turn_id, asked, *replies)


async def test_any_walk_of_edits_and_copies_agrees_with_plain_lists(log):
    walk = Walk(log, seed=1)
    for number in range(1, size(91, 301)):
        touched = await walk.step()
        await walk.compare(touched if number % 30 else walk.sessions)


@pytest.mark.parametrize("new_target", size(["sqlite"], ["sqlite", "postgres"]), indirect=True)
async def test_the_end_of_a_chain_of_a_thousand_copies_reads_whole(log):
    batch, inferred = log.batch(), [derive_id("turn", n, 1) for n in range(1000)]
    batch.create_session("0")
    for n in range(1000):
        batch.append(str(n), [user(str(n))], group=True)
        batch.branch(str(n), inferred[n], str(n + 1))
    await log.commit(batch)
    expected = [user(str(n)) for n in range(1000)]
    assert await log.read.transcript("1000") == await log.read.context("1000") == expected
    assert [turn.session_id for turn in await log.read.turns("1000")] == list(map(str, range(1000)))
    await log.retry("1000", inferred[1], "again")
    assert await log.read.transcript("again") == expected[:2]


async def test_a_copy_stores_no_message_again(log, target):
    await log.create_session("s")
    await log.record("s", [user(str(n)) for n in range(50)], turn_id="t")
    counts = [f"SELECT count(*) FROM turnlog_{table}" for table in ("messages", "bodies", "spans")]
    before = [sql(target, statement) for statement in counts]
    await log.branch("s", "t", "b")
    assert [sql(target, statement) for statement in counts] == before
    assert len(await log.read.transcript("b")) == 50


async def test_a_turn_id_that_a_source_uses_again_changes_nothing_in_its_copy(log):
    await log.create_session("s")
    await log.record("s", [user("ask"), assistant("one")], turn_id="t")
    await log.branch("s", "t", "middle")
    await log.record("middle", [assistant("two")], turn_id="t")
    await log.branch("middle", "t", "copy")
    before = await log.read.turns("copy"), await log.read.entries("copy", turn_id="t")

    await log.rewind("middle", None)
    await log.admit_turn("middle", "t", user("another question"))

    assert (await log.read.turns("copy"), await log.read.entries("copy", turn_id="t")) == before
    await log.retry("copy", "t", "again")
    assert await log.read.transcript("again") == [user("ask")]
