"""A host that answers from memory gives what a reader with no memory finds in the database."""

import gc
import random
from contextlib import suppress
from itertools import count

import pytest

import turnlog
from tests.sizes import size
from tests.support import assistant, call, converse, exchanges, result, system, user
from turnlog.adapters.actors import tails
from turnlog.adapters.api import views
from turnlog.projections.transcripts.tail import Tail

READS = [
    ("transcript", {}),
    ("transcript", {"limit": 3}),
    ("context", {}),
    ("context", {"limit": 2}),
    ("context", {"budget": 90}),
    ("context", {"budget": 7, "count": lambda _: 1}),
]
REFUSALS = (
    turnlog.Busy,
    turnlog.NotFound,
    turnlog.Deleted,
    turnlog.Conflict,
    turnlog.InvalidInput,
    turnlog.LimitExceeded,
)
CHANGES = {"admit": 8, "append": 14, "finish": 8, "rewind": 2, "compact": 1, "save": 1}
CHANGES |= {"redact": 1, "branch": 1, "purge": 0.2, "rebuild": 0.1}


async def change(log, sessions, name, rng, n):
    turns = await log.read.turns(name)
    last, any_turn = (turns[-1].id, rng.choice(turns).id) if turns else ("none", "none")
    match rng.choices(list(CHANGES), list(CHANGES.values()))[0]:
        case "admit":
            await log.admit_turn(name, f"t{n}", user(f"ask {n}"))
        case "append":
            said = [[assistant(f"é\ud83d {n}")], [call(f"c{n}"), result(f"c{n}")], [call(f"c{n}")]]
            running = last if turns and turns[-1].status == "running" else None
            await log.append(name, rng.choice(said), turn_id=running)
        case "finish":
            await log.finish_turn(name, last)
        case "rewind":
            await log.rewind(name, rng.randint(1, 3))
        case "compact":
            await log.compact(name, user(f"summary {n}"), through_turn=any_turn)
        case "save":
            baseline, messages = await log.read.baseline(name), await log.read.transcript(name)
            await log.save_transcript(name, [system(f"rule {n}"), *messages[1:]], baseline=baseline)
        case "redact":
            for entry in (await log.read.entries(name, limit=rng.randint(1, 6)))[:1]:
                await log.redact(name, entry.id, replacement=user(f"redacted {n}"))
        case "branch":
            await log.branch(name, any_turn, f"b{n}")
            sessions[:] = name, f"b{n}"
        case "purge":
            await log.purge(name, force=True)
            await log.create_session(f"s{n}")
            sessions[:] = name, f"s{n}"
        case "rebuild":
            await log.rebuild()


@pytest.fixture
def database_reads(monkeypatch):
    """Grows whenever a host, unable to answer from memory, reads a transcript."""
    seen, at_once = [], views.Views.at_once

    def counting(self, read):
        seen.extend([read] if self.tails else [])
        return at_once(self, read)

    monkeypatch.setattr(views.Views, "at_once", counting)
    return seen


@pytest.mark.parametrize("seed", range(1, size(2, 9)))
async def test_a_warm_read_is_never_stale(target, seed, monkeypatch):
    recalled, messages = [], Tail.messages
    monkeypatch.setattr(Tail, "messages", lambda *a: recalled.append(1) or messages(*a))
    rng, numbers, sessions = random.Random(seed), count(), ["s"]
    async with turnlog.open(target) as warm, turnlog.open(target) as other:
        await warm.create_session("s")
        await warm.append("s", [system("rule")])
        with turnlog.open_reader(target) as cold:
            for step in range(150):
                if step % 25 == 0:
                    asked = rng.sample(READS, 2)
                writer = other if rng.random() < 0.25 else warm
                with suppress(*REFUSALS):
                    await change(writer, sessions, rng.choice(sessions), rng, next(numbers))
                for name in sessions:
                    for method, options in asked:
                        try:
                            expected = getattr(cold, method)(name, **options)
                        except REFUSALS as error:
                            with pytest.raises(type(error)):
                                await getattr(warm.read, method)(name, **options)
                        else:
                            assert await getattr(warm.read, method)(name, **options) == expected
    assert len(recalled) > 50


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.db"


@pytest.mark.parametrize("options", [{}, {"limit": 4}, {"budget": 100}])
async def test_a_hosts_own_turns_are_read_from_memory(path, options, database_reads):
    async with turnlog.open(path) as log:
        await log.create_session("s")
        await converse(log, "s", *"abcdefghijkl")
        await log.read.context("s", **options)
        for turn_id in "mnopqrstuvwxyz":
            await converse(log, "s", turn_id)
            assert (await log.read.context("s", **options))[-2:] == exchanges(turn_id)
    assert len(database_reads) == 1


async def test_a_warm_read_is_its_owners_alone_and_its_callers_to_change(path):
    async with turnlog.open(path) as log:
        await log.for_owner("ana").create_session("s")
        await converse(log, "s", "t")
        for _ in range(2):
            (await log.read.context("s"))[0]["content"] = "changed"
        assert await log.for_owner("ana").read.context("s") == exchanges("t")
        with pytest.raises(turnlog.NotFound):
            await log.for_owner("bo").read.context("s")
    with pytest.raises(turnlog.Closed):
        await log.read.context("s")


def remembered():
    gc.collect()
    kept = [each for each in gc.get_objects() if type(each) is Tail]
    return b"".join(text for tail in kept for text in tail.texts.values())


@pytest.mark.parametrize("by_another_host", [False, True])
async def test_erased_text_leaves_the_memory(path, by_another_host):
    async with turnlog.open(path) as log, turnlog.open(path) as other:
        await log.create_session("s")
        await converse(log, "s", "hunter2")
        await log.read.context("s")
        assert b"hunter2" in remembered()
        await (other if by_another_host else log).purge("s")
        if by_another_host:
            log._engine.host.tails.sweep()  # As its timer does.
        assert b"hunter2" not in remembered()


async def test_the_memory_keeps_to_its_limit(path, monkeypatch):
    monkeypatch.setattr(tails, "ALL_TAILS_BYTES", 100_000)
    async with turnlog.open(path) as log:
        for name in map(str, range(30)):
            await log.create_session(name)
            await log.read.context(name)
            await log.append(name, [user("§" * 5000)])
        assert 0 < remembered().count("§".encode()) * 2 <= 100_000
