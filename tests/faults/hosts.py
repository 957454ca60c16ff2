"""A real host whose commits wait their turn, and then meet the fate that the simulation chose."""

import random
import threading
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from enum import StrEnum
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import trio

import turnlog
from tests.faults.model.turns import QUEUED_TURNS
from turnlog.adapters.actors import delta_commit, root_actor, timers
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.api import read_threads
from turnlog.adapters.sql.change import Change, Stale
from turnlog.adapters.sql.database import CommitInDoubt, TooMuch
from turnlog.adapters.streaming import watcher


class Fate(StrEnum):
    COMMITS = "commits"
    UNREACHABLE = "cannot reach the database"
    FAILS = "fails at the commit"
    TOO_MUCH = "is too much at once"
    LANDS_UNHEARD = "lands, with no reply"
    VANISHES = "is rolled back, with no reply"

    @property
    def lands(self):
        return self in (Fate.COMMITS, Fate.LANDS_UNHEARD)


_ROLLBACKS = {
    Fate.FAILS: turnlog.Unavailable,
    Fate.TOO_MUCH: TooMuch,
    Fate.VANISHES: CommitInDoubt,
}


class Answered(NamedTuple):
    """A command that a commit answered, and what became of its own change."""

    pending: object
    fate: Fate
    stored_deltas: bool  # A refused batch leaves those that it carried for the next command.


class SimulatedHost:
    """It stands in for its committer's thread, so hosts commit one at a time, in an order we pick.

    While its `group` waits, other hosts commit, its actors go on deciding, and the next one forms.
    """

    def __init__(self, name):
        self.name, self.group = name, None
        self.unanswered = []  # The cancel scopes of its clients.
        self.late_reads = []  # Events that hand an actor what it read a while ago.
        self.is_slow, self.fates = lambda: False, []
        self.between_reads = lambda: None  # Called in the middle of a load or a decision.
        self.sent_back = []  # What each stale change of the last group had wrongly assumed.
        self._fate, self._landed, self._unattended = Fate.COMMITS, [], None
        self._exit = AsyncExitStack()

    async def open(self, target, **options):
        limits = turnlog.Limits(queued_turns=QUEUED_TURNS)
        opening = turnlog.open(target, limits=limits, **options)
        self.log = await self._exit.enter_async_context(opening)
        self._host = host = self.log._engine.host
        host.committer._groups.put(None)  # Its thread ends.
        host.committer._groups, host.off_loop = self, self._off_loop
        self.database = database = host.database
        self._watcher = self.log.read._views.watcher
        self._watcher._start = lambda: None
        self._really_reading = database.reading
        self._really_commit, database.commit = database.commit, self._commit
        self._really_writing, database.writing = database.writing, self._writing

    def look(self):
        """Stand in for the watcher's thread, which looks for news, stops and orphans."""
        self._watcher._poked = _TwoPolls()
        self._watcher._stops_due = self._watcher._orphans_due = 0
        clock = SimpleNamespace(monotonic=count(10, 10).__next__, sleep=lambda _: None)
        with patch.object(watcher, "time", clock), suppress(StopIteration):
            self._watcher._poll()

    def get(self, timeout):
        """The committer's thread may not have begun to wait yet. This ends it too."""

    def put(self, group):
        self.group = group
        if group and self._unattended:
            fate, self._unattended[0] = self._unattended
            trio.lowlevel.current_trio_token().run_sync_soon(self.commit, fate)

    def commit(self, fate):
        """Commit the waiting group. Gives the commands that it answered, in order."""
        group, self.group = self.group, None
        self._fate, self._landed, self.sent_back = fate, [], []
        verdicts = self._host.committer._commit(group)
        self._fate, fates = Fate.COMMITS, []
        for submission, verdict in zip(group, verdicts, strict=True):
            own = fate if isinstance(verdict, BaseException) else Fate.COMMITS
            if own is Fate.LANDS_UNHEARD and submission.change is not None:
                own = own if self._has_landed(submission.change) else Fate.VANISHES
            if isinstance(submission.change, _DeltasOfManyTurns):
                if self._has_landed(submission.change):
                    emits = map(PendingCommand, submission.change.emits)
                    fates += [Answered(each, own, stored_deltas=True) for each in emits]
                continue
            if submission.decided is None:
                stored = isinstance(verdict, CommitInDoubt) or not isinstance(verdict, Exception)
            else:
                stored = bool(submission.decided.emits)
            fates += [Answered(each, own, stored and own.lands) for each in submission.commands]
        self.fates += [each.fate for each in fates]
        self._host.committer._answer(group, verdicts)
        return [each for each in fates if each.pending not in self._host._waiting]

    def _has_landed(self, change):
        """Encryption commits a copy, which has the same list of events."""
        return any(each.events is change.events for each in self._landed)

    @contextmanager
    def unattended(self, first_fate=Fate.COMMITS, later_fate=Fate.COMMITS):
        """Groups commit as soon as they form, and reads are prompt."""
        self._unattended, self.fates = [first_fate, later_fate], []
        self.put(self.group)
        while self.late_reads:
            self.late_reads.pop().set()
        try:
            yield
        finally:
            self._unattended = None

    async def close(self):
        with self.unattended():
            await self._exit.aclose()

    async def die(self):
        """Nothing more reaches the database, not even the farewell of a clean close."""
        with self.unattended(Fate.UNREACHABLE, Fate.UNREACHABLE):
            await self._exit.aclose()

    async def _off_loop(self, function, **_):
        """Loads and decisions run at once. A slow one is handed over only some steps later."""
        await trio.lowlevel.checkpoint()
        reading, self.database.reading = self.database.reading, self._reading
        try:
            return function()
        finally:
            self.database.reading = reading
            if not self._unattended and self.is_slow():
                self.late_reads.append(handed_over := trio.Event())
                await handed_over.wait()

    @contextmanager
    def _reading(self, **options):
        with self._really_reading(**options) as connection:
            yield connection if self._unattended else _Interleaved(connection, self.between_reads)

    def _commit(self, changes):
        """On SQLite a commit that is to fail is first written, through `_writing`."""
        unheard = self._fate is Fate.LANDS_UNHEARD
        if unheard:
            self._fate = Fate.COMMITS
        if self.database.is_remote:
            self._connect()
            self._roll_back()
        outcomes = self._really_commit(changes)
        for change, outcome in zip(changes, outcomes, strict=True):
            if isinstance(outcome, Stale):
                self.sent_back.append({assumed.check for assumed in outcome.broken})
            else:
                self._landed.append(change)
        if unheard:
            raise CommitInDoubt(Fate.LANDS_UNHEARD)
        return outcomes

    @contextmanager
    def _writing(self):
        self._connect()
        with self._really_writing() as connection:
            yield connection
            self._roll_back()
        if self._fate is Fate.LANDS_UNHEARD:
            raise CommitInDoubt(self._fate)

    def _connect(self):
        if self._fate is Fate.UNREACHABLE:
            raise turnlog.Unavailable(self._fate)

    def _roll_back(self):
        if (fate := self._fate) in _ROLLBACKS:
            self._fate = Fate.COMMITS
            raise _ROLLBACKS[fate](fate)


class _DeltasOfManyTurns(Change):
    """The change that passes the actors by, with the commands that it stands for."""

    @classmethod
    def of(cls, decided, build=delta_commit._change):
        plain = build(decided)
        change = cls(plain.assumptions, plain.events, plain.writes, plain.subjects, plain.size)
        change.emits = [each.emit for each in decided]
        return change


class _Interleaved:
    """A connection after each of whose requests something else can happen."""

    def __init__(self, connection, meanwhile):
        self._connection, self._meanwhile = connection, meanwhile

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def fetch(self, query, **parameters):
        found = self._connection.fetch(query, **parameters)
        self._meanwhile()
        return found

    def fetch_all(self, requests):
        found = self._connection.fetch_all(requests)
        self._meanwhile()
        return found


class _TwoPolls(threading.Event):
    """A turn that has just begun is left for the second."""

    def __init__(self):
        super().__init__()
        self._left = iter(range(2))

    def wait(self, _):
        next(self._left)


class _AlwaysHeads(random.Random):
    def random(self):
        return 0.0


def _set_in_order(event):
    """Trio keeps an event's tasks in a set, and so wakes them in the order of their addresses."""
    event._flag = True
    for task in sorted(event._tasks, key=lambda task: task._counter):
        trio.lowlevel.reschedule(task)
    event._tasks.clear()


async def _run_here(function, *arguments, **_):
    await trio.lowlevel.cancel_shielded_checkpoint()
    return function(*arguments)


@contextmanager
def one_thing_at_a_time():
    """Trio runs tasks in the order they woke, not by a coin, and nothing goes to a thread.

    An actor that loses races does not pause at random, and soon decides under the lock. Even
    one turn's deltas are stored as those of many are.
    """
    with ExitStack() as patches:
        for each in (
            patch.multiple(
                trio._core._run, _r=_AlwaysHeads(), _ALLOW_DETERMINISTIC_SCHEDULING=False
            ),
            patch.multiple(root_actor, LONGEST_BACKOFF=0, RACES_BEFORE_LOCKING=5),
            patch.object(timers, "_MANY_TURNS", 1),
            patch.object(delta_commit, "_change", _DeltasOfManyTurns.of),
            patch.object(trio.Event, "set", _set_in_order),
            patch.object(trio.to_thread, "run_sync", _run_here),
            patch.object(read_threads, "start_thread_soon", lambda work, *_, **__: work()),
        ):
            patches.enter_context(each)
        yield
