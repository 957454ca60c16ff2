"""Several real hosts on one database, with every step and every fault drawn from a seed."""

import logging
import tempfile
from collections import Counter, deque
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import trio
from trio.testing import wait_all_tasks_blocked

import turnlog
from tests.faults import comparison
from tests.faults.calls import Judge
from tests.faults.hosts import Fate, SimulatedHost, tasks_in_order
from tests.faults.model import Model
from tests.faults.starting import Starter
from tests.faults.workload import Workload
from tests.support import is_postgres

COMMANDS = 2000  # In one seed's run, unless it is given another number.
SHOWN = 15
_HOSTS = 3
_MINUTE = 60_000_000


class SimulationFailed(AssertionError):
    """Its message has the last steps, and the command that replays them."""

    steps = ()


class Outcome(NamedTuple):
    totals: Counter
    steps: list


def simulate(target, seed, commands=COMMANDS):
    with tempfile.TemporaryDirectory() as folder, tasks_in_order(), _silenced():
        directories = [tempfile.mkdtemp(prefix=letter, dir=folder) for letter in "abcde"]
        simulation = Simulation(target, seed, directories)
        with patch("turnlog.adapters.sql.recorder.now", simulation.now):
            failure = trio.run(simulation.run, commands)
    if failure:
        last = "\n".join(" ".join(map(str, step)) for step in simulation.steps[-SHOWN:])
        database = "postgres" if is_postgres(target) else "sqlite"
        replay = f"--replay {seed} --commands {commands} --database {database}"
        message = f"Seed {seed} failed after these steps:\n{last}\n\n{failure}\n\n"
        message += f"Replay it: python -m tests.faults.soak {replay}"
        error = SimulationFailed(message)
        error.steps = [tuple(map(str, step)) for step in simulation.steps]
        raise error from failure
    return Outcome(simulation.totals, simulation.steps)


class Simulation:
    """After each step every task is at rest, so the seed alone decides what happens next."""

    def __init__(self, target, seed, directories):
        self.random, self.model = Random(seed), Model()
        self.totals, self.steps = Counter(), []
        self._target, self._directories = target, directories
        self._judge, self._starter = Judge(self.model), Starter(self)
        self._names = (f"host{n}" for n in count(1))
        self._hosts, self._answers, self._to_repeat = [], [], deque()
        self._answered, self._moments = trio.Event(), []
        self._time = 1_800_000_000_000_000
        self._even = seed % 5 == 3  # These seeds try rare commands as often as common ones.
        self._fault_rate = self.random.choice([0.03, 0.1, 0.3])

    def now(self):
        self._time += 1000
        return self._time

    async def run(self, commands):
        """Returns the failure, if there is one, once every host has stopped."""
        async with trio.open_nursery() as self.nursery:
            try:
                for _ in range(_HOSTS):
                    await self._open_host()
                with turnlog.open_reader(self._target) as self.read:
                    await self._take_steps(commands)
            except Exception as failure:
                return failure
            finally:
                for host in self._hosts:
                    await host.die()
                self.nursery.cancel_scope.cancel()
        return None

    async def _take_steps(self, commands):
        self._workload = Workload(
            self.random, self.model, self.read, self._directories, even=self._even
        )
        steps = {
            self._send: 750,
            self._commit: 170,
            self._cancel: 30,
            self._compare_a_session: 25,
            self._jump_clock: 10,
            self._drive_a_creation: 8,
            self._replace_host: 5,
            self._purge: 1.5,
            self._compare_everything: 1,
            self._rebuild: 0.3,
        }
        choices, weights = list(steps), list(steps.values())
        while self.totals["commands"] < commands:
            await self.random.choices(choices, weights)[0](self.random.choice(self._hosts))
        while self._to_repeat or any(host.unanswered for host in self._hosts):
            while self._to_repeat:
                await self._send_call(self.random.choice(self._hosts), self._to_repeat.popleft())
            await self._commit_all()
        for session in self.model.sessions.values():
            if session.gone:
                comparison.compare_session(self.read, self.model, session)
        comparison.compare_everything(self.read, self.model)
        comparison.compare_the_past(self.read, self._moments[::5])
        comparison.audit(self.read)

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
        self.nursery.start_soon(self._client, host, call, scope)
        await wait_all_tasks_blocked()

    async def _client(self, host, call, scope):
        with scope:
            answer = await call.send(host.log)
            self._answers.append((call, answer))
            self._answered.set()
        host.unanswered.remove(scope)
        if scope.cancelled_caught:
            self.steps.append((host.name, call, "was cancelled"))
            self.totals["cancelled"] += 1
            self._to_repeat.append(call)

    async def _cancel(self, host):
        if host.unanswered:
            self.random.choice(host.unanswered).cancel()
            await wait_all_tasks_blocked()

    async def _commit(self, host, fate=None, *, heard=True):
        if not host.unanswered:
            return
        fate, self._answered = fate or self.fate(), trio.Event()
        host.allow_one_group(fate)
        await self._answered.wait()
        await wait_all_tasks_blocked()
        answers, self._answers = self._answers, []
        self.steps.append((host.name, f"has a group of {len(answers)} that", fate))
        self.totals.update(
            {f"group {fate}": 1, "shared a commit": len(answers) * (len(answers) > 1)}
        )
        for call, answer in answers:
            self._hear(host, call, fate, answer, heard and self.random.random() > 0.03)

    async def _commit_all(self):
        for host in self._hosts:
            while host.unanswered:
                await self._commit(host)

    def _hear(self, host, call, fate, answer, heard=True):
        """The judge hears every answer. The client repeats the call unless it heard a clear one."""
        outcome = type(answer).__name__ if isinstance(answer, Exception) else "done"
        self.steps.append((host.name, call, outcome))
        self.totals.update([outcome, f"{call.name} {outcome}"])
        self._judge.hear(host.name, call, fate, answer)
        if call.name == "purge":
            return
        if isinstance(answer, turnlog.OutcomeUnknown) and heard:
            self._to_repeat.append(call._replace(key=answer.key))
        elif isinstance(answer, turnlog.Unavailable) or not heard:
            self._to_repeat.append(call)

    async def _purge(self, host):
        if self.model.sessions:
            await self._commit_all()
            call, fate = self._workload.purge_call(), self.fate()
            self.totals["commands"] += 1
            with host.unattended(fate):
                self._hear(host, call, fate, await call.send(host.log))

    async def _rebuild(self, host):
        await self._commit_all()
        self.steps.append((host.name, "rebuilds the projections"))
        self.totals.update(["commands", "rebuild done"])
        with host.unattended():
            await host.log.rebuild()

    async def _drive_a_creation(self, host):
        await self._commit_all()
        await self._starter.step(host)

    async def _jump_clock(self, _):
        self._time += self.random.choice([-1, 1]) * self.random.choice([1, 60, 500_000]) * _MINUTE
        self.totals["clock jumps"] += 1

    async def _replace_host(self, host):
        if self.random.random() < 0.7:
            await self._commit(host, heard=False)
            while host.unanswered:
                await self._commit(host, Fate.UNREACHABLE, heard=False)
            self.steps.append((host.name, "dies"))
            self.totals["host deaths"] += 1
            self.model.alive.remove(host.name)
            await host.die()
        else:
            await self._commit_all()
            self.steps.append((host.name, "closes"))
            self.model.apply(host.name, "close", {})
            await host.close()
        self._hosts.remove(host)
        await self._starter.forget(host)
        await self._open_host()

    async def _open_host(self):
        host, recover = SimulatedHost(next(self._names)), self.random.random() < 0.4
        self.steps.append((host.name, "opens and recovers" if recover else "opens"))
        await host.open(self._target, recover=recover)
        self._hosts.append(host)
        self.model.alive.add(host.name)
        if recover:
            self.model.apply(host.name, "recover", {})

    async def _compare_a_session(self, _):
        if known := [session for session in self.model.live() if session.id.value]:
            session = self.random.choice(known)
            comparison.compare_session(self.read, self.model, session)
            if session.entries:
                self._moments.append((self.read.position(), session, session.messages))

    async def _compare_everything(self, _):
        comparison.compare_everything(self.read, self.model)


@contextmanager
def _silenced():
    """The log warns of every fault that it is dealt."""
    with patch.object(logging.getLogger("turnlog"), "disabled", True):
        yield
