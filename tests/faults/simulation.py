"""Several real hosts on one database, with every step and every fault drawn from a seed."""

import logging
import os
import tempfile
from collections import Counter, deque
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import trio
from trio.testing import wait_all_tasks_blocked

import turnlog
from tests.faults import comparison
from tests.faults.blocks import Block
from tests.faults.calls import Judge, Mismatch, require
from tests.faults.clocks import Clocks
from tests.faults.followers import FeedFollower, TurnFollower
from tests.faults.hosts import Fate, SimulatedHost, one_thing_at_a_time
from tests.faults.mixes import THEMES
from tests.faults.model import Model
from tests.faults.starting import Starter
from tests.faults.steps import Client, as_call, carried_by, deltas_of
from tests.faults.workload import OF_RUNNERS, Workload
from tests.pooler import is_pooled
from tests.support import is_postgres

COMMANDS = 2000  # In one seed's run, unless it is given another number.
SHOWN = 15
_HOSTS, _FOLLOWERS = 3, 6
_PATIENCE = 50  # Simulated seconds, for a host whose commits keep failing.


class SimulationFailed(AssertionError):
    """Its message has the last steps, and the command that replays them."""

    steps = ()


class Outcome(NamedTuple):
    totals: Counter
    steps: list


def theme_of(seed):
    """A third of the seeds draw on every command, by its usual weight."""
    return (None, None, None, *THEMES)[seed % 9]


def is_encrypted(seed):
    return seed % 5 == 4


def simulate(target, seed, commands=COMMANDS):
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(target, seed, Path(folder), encrypted=is_encrypted(seed))
        failure = simulation.run(commands)
    if failure:
        last = "\n".join(" ".join(map(str, step)) for step in simulation.steps[-SHOWN:])
        database = (
            "pooler" if is_pooled(target) else "postgres" if is_postgres(target) else "sqlite"
        )
        replay = f"--replay {seed} --commands {commands} --database {database}"
        message = f"Seed {seed} failed after these steps:\n{last}\n\n{failure}\n\n"
        # The order of a decision's reads can follow that of a set, and odd seeds commit in between.
        hashes = f"PYTHONHASHSEED={os.environ.get('PYTHONHASHSEED', 0)}"
        message += f"Replay it: {hashes} python -m tests.faults.soak {replay}"
        error = SimulationFailed(message)
        error.steps = [tuple(map(str, step)) for step in simulation.steps]
        raise error from failure
    simulation.totals["commands on encrypted logs"] = (
        is_encrypted(seed) * simulation.totals["commands"]
    )
    return Outcome(simulation.totals, simulation.steps)


class Simulation:
    """After each step every task is at rest, so the seed alone decides what happens next."""

    def __init__(self, target, seed, folder, *, encrypted):
        self.random, self.model = Random(seed), Model()
        self.totals, self.steps = Counter(), []
        self._target = target
        self._directories = [tempfile.mkdtemp(prefix=letter, dir=folder) for letter in "abcde"]
        self._encryption = turnlog.Encryption(bytes(32), folder / "keys") if encrypted else None
        self._judge, self._starter = Judge(self.model), Starter(self)
        self._names = (f"host{n}" for n in count(1))
        self._hosts, self._to_repeat, self._moments = [], deque(), []
        self._calls = {}  # By the task of the client, until the judge has heard their answers.
        self._strays = []  # Answers that came with no commit.
        self.clocks, self._latest = Clocks(target), 0
        self._tell_the_time()
        self._theme = theme_of(seed)
        self._fault_rate = (0.3, 0.1, 0.03)[seed // 18 % 3]
        self._mid_reads, self._failures = 0.1 * (seed % 2), []
        self._stalled, self._deafness = None, 0.03
        self._blocks, self._followers = [], [FeedFollower()]
        self._slow_reads = self.random.choice([0, 0.05, 0.3])

    def run(self, commands=None):
        """Returns the failure, if there is one, once every host has stopped."""
        with one_thing_at_a_time(), _silenced(), self.clocks.in_force():
            return trio.run(self._run, commands, clock=self.clocks.timers)

    async def _run(self, commands):
        async with trio.open_nursery() as self.nursery:
            try:
                for _ in range(_HOSTS):
                    await self._open_host()
                self.clocks.install()
                with turnlog.open_reader(self._target, encryption=self._encryption) as self.read:
                    self._workload = Workload(
                        self.random, self.model, self.read, self._directories, self._theme
                    )
                    await self._take_steps(commands)
            except Exception as failure:
                return failure
            finally:
                for host in self._hosts:
                    self._walk_away(host)
                for host in self._hosts:
                    await host.die()
                self.nursery.cancel_scope.cancel()
        return None

    async def _take_steps(self, commands):
        steps = {
            self._send: 650,
            self._commit_unless_stalled: 330,
            self._stall: 10,
            self._hand_over_a_read: 60,
            self._cancel: 30,
            self._leave_a_block: 12,
            self._follow: 15,
            self._look: 25,
            self._compare_a_session: 25,
            self._let_time_pass: 40,
            self._jump_clock: 15 if self._theme == "running" else 3,
            self._drive_a_creation: 8,
            self._replace_host: 15 if self._theme in ("running", "runners") else 5,
            self._compare_everything: 1,
            self._rebuild: 0.3,
        }
        choices, weights = list(steps), list(steps.values())
        while self.totals["commands"] < commands:
            await self.random.choices(choices, weights)[0](self.random.choice(self._hosts))
        await self._conclude()

    async def _conclude(self):
        await self._commit_all()
        while self._to_repeat:
            while self._to_repeat:
                await self._send_call(self.random.choice(self._hosts), self._to_repeat.popleft())
            await self._commit_all()
        for host in self._hosts:
            await self._let_blocks_end(host)
        await self._move(feed := self._followers[0], self._hosts[0])
        for session in self.model.sessions.values():
            if session.gone:
                comparison.compare_session(self.read, self.model, session)
        comparison.compare_everything(self.read, self.model)
        comparison.compare_the_past(self.read, self._moments[::5])
        require("What the feed gave", feed.seen, comparison.audit(self.read))

    def fate(self):
        faulty = self.random.random() < self._fault_rate
        return self.random.choice(list(Fate)[1:]) if faulty else Fate.COMMITS

    async def _send(self, host):
        repeats = self._to_repeat and self.random.random() < 0.5
        await self._send_call(
            host, self._to_repeat.popleft() if repeats else self._workload.next_call()
        )

    async def _send_call(self, host, call):
        scope = trio.CancelScope()
        host.unanswered.append(scope)
        self.totals["commands"] += 1
        self.totals["commands of runners"] += call.name in OF_RUNNERS
        self.totals["turn blocks"] += call.in_block
        self.nursery.start_soon(self._client, host, call, scope)
        await self._rest()

    async def _client(self, host, call, scope):
        client = self._calls[task := trio.lowlevel.current_task()] = Client(self.model, host, call)

        def answered(answer):
            host.unanswered.remove(scope)
            if self._calls.pop(task, None) is None:
                return
            if scope.cancelled_caught:
                self.steps.append((host.name, call, "was cancelled"))
                self.totals["cancelled"] += 1
                self._to_repeat.append(call)
            else:
                self._strays.append((host, client, answer))

        with scope, self._noting_failure():
            if call.in_block:
                self._blocks.append(block := Block(self.model, host, call, scope))
                await block.run(answered)
            else:
                answered(await call.send(host.log))
        if scope in host.unanswered:
            answered(None)

    @contextmanager
    def _noting_failure(self):
        try:
            yield
        except Exception as failure:
            self._failures.append(failure)

    async def _leave_a_block(self, _):
        if inside := [block for block in self._blocks if block.is_inside]:
            block, words = self.random.choice(inside), self._workload.last_words()
            self.steps.append((block.host.name, f"the block of {block.ran[-1][0].id}", *words))
            block.leave(*words)
            await self._rest()

    def _walk_away(self, host):
        for follower in self._followers:
            if follower.host is host:
                follower.stop()
        for block in self._blocks:
            if block.host is host:
                block.scope.cancel()

    async def _let_blocks_end(self, host):
        """A host goes on trying to end a turn whose block could not."""
        self._walk_away(host)
        await self._rest()
        await self._commit_all()
        for _ in range(_PATIENCE):
            if not any(block.owes_an_end for block in self._blocks if block.host is host):
                return
            await self._pass(1)
            await self._commit_all()
        raise Mismatch(f"{host.name} still runs a turn whose block was left")

    async def _follow(self, host):
        """A new follower of a turn begins on this host, or an old one goes on there."""
        self._followers = [each for each in self._followers if not each.is_done]
        turns = [(s, t) for s in self.model.live() for t in s.admitted[-2:] if not t.inferred]
        if turns and len(self._followers) < _FOLLOWERS and self.random.random() < 0.5:
            session, turn = self.random.choice(turns)
            if turn.id.value:
                self._followers.append(TurnFollower(self.model, session, turn))
        await self._move(self.random.choice(self._followers[-3:] + self._followers[:1]), host)

    async def _move(self, follower, host):
        self.steps.append((host.name, "follows", str(follower)))
        follower.stop()
        await self._rest()
        self.nursery.start_soon(self._as_follower, follower, host)
        await self._rest()
        await self._look(host)

    async def _as_follower(self, follower, host):
        with self._noting_failure():
            await follower.follow(host, trio.CancelScope())

    async def _look(self, host):
        """Then its followers must have all that is stored, and its stopped blocks be left."""
        self.steps.append((host.name, "looks for news"))
        mid_reads, self._mid_reads = self._mid_reads, 0
        host.look()
        await self._rest()
        self._mid_reads = mid_reads
        for follower in self._followers:
            if follower.host is host:
                self.totals["followers compared"] += 1
                follower.compare(self.read)
        for block in self._blocks:
            if block.host is host and block.is_inside and block.should_stop:
                raise Mismatch(f"The block of {block.ran[-1][0].id} outlasts its turn")

    async def _rest(self, fate=Fate.COMMITS):
        await wait_all_tasks_blocked()
        if self._failures:
            raise self._failures[0]
        while self._strays:
            host, client, answer = self._strays.pop(0)
            if client.is_a_sweep:
                client.judge_sweep(answer)
                self._note(host, client.call, answer)
            else:
                self._hear(host, client.call, fate if fate is Fate.COMMITS else Fate.FAILS, answer)

    async def _cancel(self, host):
        if host.unanswered:
            self.random.choice(host.unanswered).cancel()
            await self._rest()

    async def _hand_over_a_read(self, host):
        if host.late_reads:
            host.late_reads.pop(self.random.randrange(len(host.late_reads))).set()
            await self._rest()

    async def _stall(self, host):
        """Its decisions then grow old enough for several other commands to build on each other."""
        self._stalled = self.random.choice([host, None])

    async def _commit_unless_stalled(self, host):
        if host is not self._stalled:
            await self._commit(host)

    async def _commit(self, host, fate=None, *, heard=True):
        if host.group:
            self._commit_now(host, fate := fate or self.fate(), heard)
            await self._rest(fate)

    def _commit_between_reads(self):
        """A decision reads without a snapshot, so its next request sees this."""
        if self._mid_reads and self.random.random() < self._mid_reads:
            if ready := [host for host in self._hosts if host.group and host is not self._stalled]:
                self.totals["commits inside a decision"] += 1
                with self._noting_failure():  # The host would take it for a fault of its own.
                    self._commit_now(self.random.choice(ready), Fate.COMMITS, heard=True)

    def _commit_now(self, host, fate, heard):
        answered = host.commit(fate)
        self.steps.append((host.name, f"has a group that {fate}, and answers {len(answered)}"))
        self.totals[f"group {fate}"] += 1
        self.totals["shared a commit"] += len(answered) * (len(answered) > 1)
        self.totals["changes sent back"] += len(host.sent_back)
        self.totals.update(f"stale {check.name}" for each in host.sent_back for check in each)
        for each in answered:
            self._hear_command(host, each, heard and self.random.random() > self._deafness)

    def _hear_command(self, host, answered, heard):
        pending, fate, stored_deltas = answered
        client, answer = self._calls.get(pending.sleeper), pending.error or pending.result
        for deltas in carried_by(pending) if stored_deltas else ():
            self.steps.append((host.name, "stores", deltas))
            self.model.apply(host.name, "store_deltas", deltas)
        if client is None or client.is_a_sweep:
            if call := as_call(pending.command, client):
                self._note(host, call, answer, repeat=False)
                self._judge.hear(host.name, call, fate, answer, pending.result)
            if client is not None:
                client.steps.append((pending.command.subject, answer))
        else:
            if not isinstance(answer, Exception):
                self.model.require_stored(client.emitted)
            del self._calls[pending.sleeper]
            self._hear(host, client.call, fate, answer, heard, pending.result)

    async def _drain(self, host, fate=None, *, heard=True):
        while host.group or host.late_reads:
            await self._hand_over_a_read(host)
            await self._commit(host, fate, heard=heard)
        if host.unanswered:
            raise Mismatch(f"{host.name} has nothing left to commit, and callers still wait")

    async def _commit_all(self):
        for host in self._hosts:
            await self._drain(host)

    def _hear(self, host, call, fate, answer, heard=True, unheard=None):
        """The judge hears every answer. The client repeats the call unless it heard a clear one."""
        self._note(host, call, answer, heard=heard)
        self._judge.hear(host.name, call, fate, answer, unheard)

    def _note(self, host, call, answer, *, heard=True, repeat=True):
        outcome = type(answer).__name__ if isinstance(answer, Exception) else "done"
        self.steps.append((host.name, call, outcome))
        self.totals[f"{call.name} {outcome}"] += 1
        if not repeat:
            return
        if isinstance(answer, turnlog.OutcomeUnknown) and heard:
            self._to_repeat.append(call._replace(key=answer.key))
        elif isinstance(answer, turnlog.Unavailable) or not heard:
            self._to_repeat.append(call)

    async def _rebuild(self, host):
        await self._commit_all()
        self.steps.append((host.name, "rebuilds the projections"))
        self.totals.update(["commands", "rebuild done"])
        with host.unattended():
            await host.log.rebuild()

    async def _drive_a_creation(self, host):
        await self._commit_all()
        await self._starter.step(host)

    async def _let_time_pass(self, _):
        """Hosts store their deltas, and now and then a deadline passes or old deltas go."""
        await self._pass(self.random.choices([0.0625, 1, 32], [30, 8, 1])[0])

    async def _pass(self, seconds):
        self.clocks.advance(seconds)
        self.steps.append((seconds, "seconds pass"))
        self._tell_the_time()
        await self._rest()

    async def _jump_clock(self, _):
        seconds = self.random.choice([-1, 1]) * self.random.choice([60, 3600, 30_000_000])
        if seconds < 0:  # A turn that was overdue when a decision was made must still be.
            await self._commit_all()
            for last in self.read.events(after=max(self.read.position() - 1, 0)):
                self._latest = comparison.microseconds(last.time)
        self.jump_clock(seconds)

    def jump_clock(self, seconds):
        self.clocks.jump(seconds)
        self.steps.append(("The clock jumps by", seconds))
        self._tell_the_time()
        self.totals["clock jumps"] += 1

    def _tell_the_time(self):
        self.model.now, self.model.time = self.clocks.now, max(self.clocks.now, self._latest)
        self.model.latest_now = max(self.model.latest_now, self.clocks.now)
        self.model.elapsed = self.clocks.elapsed

    async def _replace_host(self, host):
        if self.random.random() < 0.7:
            await self.kill(host)
        else:
            await self._let_blocks_end(host)
            self.steps.append((host.name, "closes"))
            for emit in host.log._engine.timers.buffers.everything():
                self.model.apply(host.name, "store_deltas", deltas_of(emit))
            self.model.apply(host.name, "close", {})
            await host.close()
            await self._forget(host)
        await self._open_host()

    async def kill(self, host):
        await self._commit(host, heard=False)
        self._walk_away(host)
        await self._rest()
        await self._drain(host, Fate.UNREACHABLE, heard=False)
        self.steps.append((host.name, "dies"))
        self.totals["host deaths"] += 1
        self.model.alive.remove(host.name)
        await host.die()
        await self._forget(host)

    async def _forget(self, host):
        self._hosts.remove(host)
        self._blocks = [block for block in self._blocks if block.host is not host]
        await self._starter.forget(host)

    async def _open_host(self):
        host, recover = SimulatedHost(next(self._names)), self.random.random() < 0.4
        self.steps.append((host.name, "opens and recovers" if recover else "opens"))
        await host.open(self._target, recover=recover, encryption=self._encryption)
        host.is_slow = lambda: self.random.random() < self._slow_reads
        host.between_reads = self._commit_between_reads
        self._hosts.append(host)
        self.model.alive.add(host.name)
        if recover:
            self.model.apply(host.name, "recover", {})

    async def _compare_a_session(self, _):
        if known := [session for session in self.model.live() if session.id.value]:
            session = self.random.choice(known)
            comparison.compare_session(self.read, self.model, session)
            if session.entries:
                self._moments.append((self.read.position(), session, session.entries))

    async def _compare_everything(self, _):
        comparison.compare_everything(self.read, self.model)


@contextmanager
def _silenced():
    """The log warns of every fault that it is dealt."""
    with patch.object(logging.getLogger("turnlog"), "disabled", True):
        yield
