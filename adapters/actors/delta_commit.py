"""Stores the deltas of many turns as one change, without waking each turn's actor.

Deltas change no aggregate, so the cache has all that `Emit` needs, and the commit checks it as it
checks any decision. In a round of 1,000 turns on SQLite, each costs 60 µs here, and 150 µs or more
through its actor. Whatever it cannot store is left to the actors.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, cast

import trio

from turnlog.adapters.actors.cache import CachedStream
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.committer import Proposal
from turnlog.adapters.actors.host import Host
from turnlog.adapters.sql.change import Assumption, Change, Check
from turnlog.domain.aggregates.aggregate import Aggregate
from turnlog.domain.commands.running import Emit, streamed_with
from turnlog.domain.deciding.decision import Decision, State
from turnlog.domain.deciding.index import Delta, Streamed
from turnlog.domain.errors import TurnlogError
from turnlog.projections.storage.rows import Rows, Sql
from turnlog.projections.storage.schema import PROVISIONAL
from turnlog.projections.turns import deltas

_BYTES_A_CHANGE = 2**20


@dataclass(slots=True)
class _CachedState:
    """The part of a decision's state, and of its index, that `Emit` reads."""

    aggregate: Aggregate
    known: Streamed
    host: str

    @property
    def index(self) -> "_CachedState":
        return self

    def load(self, kind: object, stream: str) -> Aggregate:
        return self.aggregate

    def streamed(self, session_id: str, turn_id: str) -> Streamed:
        return self.known


class _Decided(NamedTuple):
    emit: Emit
    stream: str
    cached: CachedStream
    before: Streamed
    deltas: dict[tuple[str, str, int], Delta]


class _Reply:
    """Takes an actor's place in a proposal. `broken` has the assumptions that did not hold."""

    def __init__(self) -> None:
        self.came = trio.Event()
        self.broken: list[Assumption] = []

    def settled(self, count: int) -> None:
        self.came.set()

    def decide_again(self, broken: list[Assumption]) -> None:
        self.broken = broken
        self.came.set()


async def commit_deltas(host: Host, emits: list[Emit]) -> list[Emit]:
    """Store as many of these as the cache allows, and return those."""
    decided = _decide(host, emits)
    while decided:
        reply, pending = _Reply(), PendingCommand(decided[0].emit)
        host.submit(Proposal(reply, [pending], None, _change(decided)))
        await reply.came.wait()
        if pending.error is not None or any(each.check is Check.EPOCH for each in reply.broken):
            return []
        if not reply.broken:
            break
        moved = {assumed.name for assumed in reply.broken}
        decided = [each for each in decided if moved.isdisjoint((each.stream, each.emit.subject))]
    cache = host.state.cache
    cache.put({d.stream: _after(d) for d in decided if cache.get(d.stream) is d.cached})
    return [each.emit for each in decided]


def _decide(host: Host, emits: list[Emit]) -> list[_Decided]:
    decided, size = [], 0
    for emit in emits:
        cached = host.state.cache.get(stream := f"session:{emit.subject}")
        if cached is None or size + emit.size[1] > _BYTES_A_CHANGE:
            continue
        turn_id, known = cached.streamed or (None, None)
        before = known if known and turn_id == emit.turn_id else Streamed()
        active = getattr(cached.aggregate, "active", None)
        if active and active.host and active.id == emit.turn_id:  # A refusal needs the database.
            with suppress(TurnlogError):
                decision = Decision(
                    cast("State", _CachedState(cached.aggregate, before, host.database.host_id))
                )
                decision.run(emit)
                new = {key: delta for key, delta in decision.deltas.items() if delta}
                decided.append(_Decided(emit, stream, cached, before, new))
                size += emit.size[1]
    return decided


def _change(decided: list[_Decided]) -> Change:
    rows = Rows(cast("Sql", None))  # It only collects inserts.
    change = Change(writes=rows.writes)
    for emit, stream, cached, before, new in decided:
        change.assumptions += (
            Assumption(Check.STREAM, stream, f"{cached.aggregate.version}:{cached.time}"),
            Assumption(Check.LAST_DELTA, emit.subject, emit.turn_id, before.stored),
        )
        change.subjects.add(emit.subject)
        change.size += emit.size[1]
        for key, delta in new.items():
            deltas.store(rows, key, delta, PROVISIONAL, PROVISIONAL)
    epochs = {each.cached.epoch for each in decided}
    change.assumptions += [Assumption(Check.EPOCH, number=n) for n in epochs if n is not None]
    return change


def _after(decided: _Decided) -> CachedStream:
    streamed = decided.before
    for (_, _, number), delta in decided.deltas.items():
        streamed = streamed_with(streamed, number, delta)
    return decided.cached._replace(streamed=(decided.emit.turn_id, streamed))
