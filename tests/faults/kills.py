"""Real host processes, killed at random moments while their clients write.

Each client follows a script, and notes every answer in a file before it goes on. After a kill
the log must hold what was noted, once, and at most the one command that was under way. Each host
also has a runner, which takes over the turns that the other's death cuts off.
"""

import logging
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

import trio

import turnlog
from tests.faults.calls import Mismatch, require
from tests.processes import PATIENCE, HostProcess
from tests.support import assistant, user
from turnlog.adapters.runner import runner as runners

HOSTS, CLIENTS = 2, 3
_LEASE = 5  # Behind a pooler, the last host waits this long to take over.
_STEPS = ("admit", "think", "append", "finish", "save_input", "branch")
_DONE, _FENCED = "+", "-"


class Client:
    """Holds one conversation, and thinks in a session that every host shares."""

    def __init__(self, folder, name):
        self.name, self._notes = name, Path(folder, name)
        self._notes.touch()

    def noted(self):
        return self._notes.read_text()

    async def run(self, log, _, forever):
        """Carry on from the first step without an answer, which repeats any that was under way."""
        await log.create_session(self.name)
        number = first = len(self.noted())
        with self._notes.open("ab", buffering=0) as notes:
            while forever or number == first:
                turn, step = divmod(number, len(_STEPS))
                try:
                    await self._take(log, turn, _STEPS[step])
                    notes.write(_DONE.encode())
                except turnlog.Conflict:  # Only the turn that a kill cut short may be fenced off.
                    if turn != first // len(_STEPS) or _STEPS[step] not in ("append", "finish"):
                        raise
                    notes.write(_FENCED.encode())
                number += 1

    async def _take(self, log, n, step):
        name, turn = self.name, f"t{n}"
        match step:
            case "admit":
                await log.admit_turn(name, turn, user(turn))
            case "think":
                await log.think("shared", turn, agent=name, key=f"{name} {turn}")
            case "append":
                await log.append(name, _replies(turn), turn_id=turn, key=turn)
            case "finish":
                await log.finish_turn(name, turn)
            case "save_input":
                await log.save_input(name, {"text": turn}, revision=n)
            case "branch":
                await log.branch(name, turn, f"{name} {turn}")

    def check(self, read, *, settled=False):
        noted = self.noted()
        certain, possible = self._expected(noted), self._expected(noted + _DONE * (not settled))
        for what, found in self._found(read).items():
            if found != possible[what]:
                require(f"After {len(noted)} answers, {self.name}'s {what}", found, certain[what])

    def _expected(self, noted):
        done = {step: [] for step in _STEPS}
        for number, note in enumerate(noted):
            if note == _DONE:
                done[_STEPS[number % len(_STEPS)]].append(f"t{number // len(_STEPS)}")
        said = {t: [user(t), *(_replies(t) if t in done["append"] else ())] for t in done["admit"]}
        return {
            "transcript": [message for messages in said.values() for message in messages],
            "thoughts": done["think"],
            "completed turns": done["finish"],
            "saved inputs": (len(done["save_input"]), []),
            "branches": {f"{self.name} {turn}" for turn in done["branch"]},
        }

    def _found(self, read):
        unsent = read.input(self.name)
        return {
            "transcript": read.transcript(self.name),
            "thoughts": read.scratchpad("shared", agent=self.name).thoughts,
            "completed turns": [t.id for t in read.turns(self.name) if t.status == "completed"],
            "saved inputs": (unsent.revision, unsent.conflicts),
            "branches": {copy.id for copy in read.copies(self.name)},
        }


class Sender(Client):
    """Sends each turn through the runners, and follows it to its end."""

    async def run(self, log, runner, forever):
        number = first = len(self.noted())
        with self._notes.open("ab", buffering=0) as notes:
            while forever or number == first or number % 2:
                turn = f"t{number // 2}"
                if number % 2:
                    chunks = [chunk async for chunk in log.read.stream(self.name, turn)]
                    require(f"The end of {self.name}'s {turn}", chunks[-1].data, "completed")
                else:
                    await runner.send(self.name, turn, user(turn))
                notes.write(_DONE.encode())
                number += 1

    def check(self, read, *, settled=False):
        ended, is_sent = divmod(len(self.noted()), 2)
        whole = [m for n in range(ended) for m in (user(f"t{n}"), *_replies(f"t{n}"))]
        asked = [*whole, user(f"t{ended}")]
        found = [entry.message for entry in read.entries(self.name) if not entry.partial]
        if settled or found not in (asked, asked + _replies(f"t{ended}")):
            require(f"{self.name}'s transcript", found, asked if is_sent else whole)


async def _agent(turn):
    """A later attempt finds the reply of an earlier one that was killed just before its end."""
    *_, last = replies = _replies(turn.turn_id)
    if await turn.log.read.transcript(turn.session_id, limit=1) != [last]:
        await turn.emit("Well")
        await trio.sleep(0.05)
        await turn.append(replies)


def _replies(turn):
    """Two messages, one of several pages, so that half a command would show."""
    return [assistant(turn), assistant(turn * 3000)]


def _serve_quietly(_, *arguments):
    logging.disable(logging.WARNING)  # Of each recovery.
    runners.SWEEP_SECONDS = 0.1
    trio.run(serve, *arguments)


async def serve(target, clients, forever, encryption=None):
    async with (
        turnlog.open(target, lease=_LEASE, encryption=encryption) as log,
        log.runner(_agent, attempts=1000) as runner,
        trio.open_nursery() as nursery,
    ):
        await log.create_session("shared")
        for client in clients:
            nursery.start_soon(client.run, log, runner, forever)


class Victim(HostProcess):
    def require_running(self):
        if self._pipe.poll():
            self.receive()  # It sends nothing, so this raises with how it ended.


def kill_repeatedly(target, seed, kills, *, encrypted=False):
    """The seed picks the victims and the delays. The operating system decides the rest."""
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        groups = [[Client(folder, f"c{h}{n}") for n in range(CLIENTS)] for h in range(HOSTS)]
        groups = [[*group, Sender(folder, f"sender{h}")] for h, group in enumerate(groups)]
        keys = turnlog.Encryption(bytes(32), Path(folder, "keys")) if encrypted else None

        def start(clients, forever=True):
            return running.enter_context(Victim(_serve_quietly, target, clients, forever, keys))

        hosts = [start(clients) for clients in groups]
        for remaining in reversed(range(kills)):
            victim = random.randrange(HOSTS) if remaining >= HOSTS else remaining
            if random.random() < 0.8:  # Otherwise it may still be creating, opening or recovering.
                _wait_for_answers(hosts[victim], groups[victim], random.randrange(1, 40))
            time.sleep(random.expovariate(100))
            hosts[victim].require_running()
            hosts[victim].kill()
            _check(target, keys, groups[victim])
            if remaining >= HOSTS:
                hosts[victim] = start(groups[victim])
        for host in hosts[kills:]:
            host.kill()
        clients = [client for group in groups for client in group]
        start(clients, forever=False).result()
        _check(target, keys, clients, settled=True)
        with turnlog.open_reader(target, encryption=keys) as read:
            require("The problem that verify found", read.verify().problem, None)
            events = [e for h in range(HOSTS) for e in read.events(session_id=f"sender{h}")]
        answers = sum(len(client.noted()) for client in clients)
        totals = Counter({"kills": kills, "kills with a runner": kills})
        totals["kills of encrypted logs"], totals["answers between kills"] = (
            kills * encrypted,
            answers,
        )
        totals["turns taken over"] = sum(event.name == "TurnResumed" for event in events)
        return totals


def _wait_for_answers(host, clients, more):
    wanted = sum(len(client.noted()) for client in clients) + more
    deadline = time.monotonic() + PATIENCE
    while sum(len(client.noted()) for client in clients) < wanted:
        host.require_running()
        if time.monotonic() > deadline:
            raise Mismatch(f"A host gave no answer for {PATIENCE} seconds")
        time.sleep(0.002)


def _check(target, keys, clients, *, settled=False):
    if started := [client for client in clients if client.noted()]:
        with turnlog.open_reader(target, encryption=keys) as read:
            for client in started:
                client.check(read, settled=settled)
