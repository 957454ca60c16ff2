"""A real host whose commits wait their turn, and then meet the fate that the simulation chose."""

import math
import random
import threading
from contextlib import AsyncExitStack, contextmanager
from enum import StrEnum
from unittest.mock import patch

import trio

import turnlog
from tests.faults.model.turns import QUEUED_TURNS
from turnlog.adapters.sql.database import CommitInDoubt


class Fate(StrEnum):
    COMMITS = "commits"
    UNREACHABLE = "cannot reach the database"
    FAILS = "fails at the commit"
    LANDS_UNHEARD = "lands, with no reply"
    VANISHES = "is rolled back, with no reply"

    @property
    def lands(self):
        return self in (Fate.COMMITS, Fate.LANDS_UNHEARD)


class SimulatedHost:
    """Its committer stands at a gate, so only one host writes at a time, in an order we choose.

    Meanwhile its actors go on deciding from their cache, and the next group forms.
    """

    def __init__(self, name):
        self.name = name
        self.unanswered = []
        self._gate = threading.Condition()
        self._groups_allowed = 0
        self._fate = self._later_fate = Fate.COMMITS
        self._exit = AsyncExitStack()

    async def open(self, target, *, recover):
        limits = turnlog.Limits(queued_turns=QUEUED_TURNS)
        opening = turnlog.open(target, recover=recover, limits=limits)
        self.log = await self._exit.enter_async_context(opening)
        self._database = self.log._engine.host.store.database
        self._really_writing, self._database.writing = self._database.writing, self._writing

    def allow_one_group(self, fate):
        self._allow(self.log.stats().commits + 1, fate, fate)

    @contextmanager
    def unattended(self, first_fate=Fate.COMMITS):
        """For a call that commits several times. Only the first commit can go wrong."""
        self._allow(math.inf, first_fate, Fate.COMMITS)
        try:
            yield
        finally:
            self._allow(0, Fate.COMMITS, Fate.COMMITS)

    async def close(self):
        with self.unattended():
            await self._exit.aclose()

    async def die(self):
        """Nothing more reaches the database, not even the farewell of a clean close."""
        self.cut_off()
        await self._exit.aclose()

    def cut_off(self):
        self._allow(math.inf, Fate.UNREACHABLE, Fate.UNREACHABLE)

    def _allow(self, groups, fate, later_fate):
        with self._gate:
            self._groups_allowed, self._fate, self._later_fate = groups, fate, later_fate
            self._gate.notify_all()

    @contextmanager
    def _writing(self):
        with self._gate:
            self._gate.wait_for(lambda: self.log.stats().commits < self._groups_allowed)
            fate, self._fate = self._fate, self._later_fate
        if fate is Fate.UNREACHABLE:
            raise turnlog.Unavailable(fate)
        with self._really_writing() as connection:
            yield connection
            if fate is Fate.FAILS:
                raise turnlog.Unavailable(fate)
            if fate is Fate.VANISHES:
                raise CommitInDoubt(fate)
        if fate is Fate.LANDS_UNHEARD:
            raise CommitInDoubt(fate)


class _AlwaysHeads(random.Random):
    def random(self):
        return 0.0


def tasks_in_order():
    """Have trio run tasks in the order they woke, which it otherwise leaves to a coin.

    Callers then hear their answers in the order that their commands were committed.
    """
    return patch.multiple(trio._core._run, _r=_AlwaysHeads(), _ALLOW_DETERMINISTIC_SCHEDULING=False)
