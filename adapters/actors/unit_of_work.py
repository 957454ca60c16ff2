"""Decides some pending commands, one after another, and projects them into one change."""

from collections.abc import Sequence
from typing import Any, cast

from turnlog.adapters.actors.cache import SNAPSHOT_INTERVAL, CachedStream, Pads
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.actors.failures import Refusal, as_public
from turnlog.adapters.actors.host_state import HostState
from turnlog.adapters.actors.lookups import Lookups
from turnlog.adapters.actors.new_events import NewEvents
from turnlog.adapters.actors.read_set import ReadSet, Redo
from turnlog.adapters.sql import records
from turnlog.adapters.sql.change import Change
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import Snapshot, topic_and_state
from turnlog.adapters.sql.tables import head, snapshots
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    BodiesBlanked,
    SessionPurged,
    TurnAdmitted,
    TurnQueued,
)
from turnlog.domain.commands.running import Emit, streamed_with
from turnlog.domain.commands.thinking import Think, Thought
from turnlog.domain.deciding.batches import CommandBatch
from turnlog.domain.deciding.decision import A, Command, Decision, Result
from turnlog.domain.deciding.keys import Attempt, FirstCall
from turnlog.domain.errors import Closed, TurnlogError, Unavailable
from turnlog.projections import inputs, receipts
from turnlog.projections.families.table import holds, tags
from turnlog.projections.projector import handlers_of
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.projection import Moment
from turnlog.projections.storage.schema import PROVISIONAL
from turnlog.projections.turns import deltas
from turnlog.projections.turns.table import turns

_CACHED_PAD_BYTES = 256 * 1024
_WRITE_EVERY = 4 * 2**20  # Under the lock, what is decided goes out in steps of this many bytes.


class UnitOfWork:
    """The state that its decisions read, and the place where their events and rows collect.

    Without a `connection` it has only the cache. With `locked`, the connection holds the log-wide
    lock: then positions and the time are final at once, and rows are written as queries need them.
    """

    def __init__(
        self,
        host: HostState,
        connection: Connection | None,
        *,
        guessing: bool,
        locked: bool = False,
    ) -> None:
        self.host, self._state = host.database.host_id, host
        self.pending: list[PendingCommand] = []
        self.events: list[Event] = []
        self.won: list[Event] = []
        self.emits: list[tuple[Emit, TurnlogError | None]] = []
        self.rows = ReadSet(None if locked else host.cache, connection, guessing=guessing)
        first, self._time, self._commit = PROVISIONAL, PROVISIONAL, PROVISIONAL
        if locked:
            last = self.rows.get(head, 1)
            self.rows.sql.erasures = last["erasures"]
            first, self._commit = last["position"] + 1, last["commits"] + 1
            self._time = max(last["time"], host.database.now(self.rows.sql.connection))
        self._new = NewEvents(first, self.write_now if locked else None)
        self.index = Lookups(host.database, self.rows, self._new)
        self._aggregates: dict[str, Aggregate] = {}
        self._snapshots: dict[str, int] = {}
        self._locked, self._refused = locked, False
        self._told: set[tuple[str, str]] = set()

    def load(self, kind: type[A], stream: str) -> A:
        return cast("A", self._aggregates.get(stream) or self.rows.stream(stream).aggregate)

    def add(self, pending: PendingCommand) -> None:
        """Decide a command, and give it its result or its refusal.

        If this raises, the unit is half written: drop it, or call `refuse`.
        """
        command, self._current = pending.command, pending
        pending.result = pending.error = pending.attempt = None
        for emit in pending.deltas:
            self._emit(emit)
        size = len(command.commands) if isinstance(command, CommandBatch) else 1
        self._number = first = self._state.numbers_for(size)
        self._wrote, had_events = False, len(self.events)
        if isinstance(command, CommandBatch):
            pending.result = command.decide(self, self._doubted(command))
        elif type(command) is Emit:
            pending.error = self._emit(command)
        else:
            try:
                pending.result = self.run(command, None, self._doubted(command))
            except Refusal as refusal:
                pending.error = refusal.error
        if self._wrote:
            # A repeat can write too, by ending an orphaned turn. That is no win.
            can_win = len(self.events) > had_events and pending.result.created
            position = self._state.position + 1 if can_win else 0
            pending.attempt = Attempt(self.host, first, position, size)
        self.pending.append(pending)

    def refuse(self, pending: PendingCommand, error: Exception) -> None:
        """Keep only the assumptions, so that the commit shows whether the failure is current."""
        self._refused, self.events, self.emits = True, [], []
        self.pending = [pending]
        pending.result = pending.attempt = None
        pending.error = as_public(error, pending)

    def run(
        self, command: Command[Any], source_time: int | None, doubted: Sequence[Attempt] = ()
    ) -> Result:
        decision, result = self._decide(command, None, doubted)
        self._number += 1
        self._record(decision, command, source_time)
        if type(command) is Think and isinstance(result, Thought) and decision.events:
            self.index.pads[command.subject, command.agent, command.toolset] = list(result.thoughts)
        return result

    def ask(self, command: Command[Any], spent: FirstCall | None = None) -> Result:
        try:
            return self._decide(command, spent, ())[1]
        except Refusal as refusal:
            raise refusal.error from None

    def change(self) -> Change:
        rows, size = self.rows, self._new.size
        if self._refused:
            return Change(list(rows.assumptions), subjects=rows.subjects)
        self._take_snapshots()
        if holds in rows.writes.inserted:
            rows.subjects.add(holds.name)
        return Change(
            list(rows.assumptions), self._new.take(rows), rows.writes, rows.subjects, size
        )

    def write_now(self) -> None:
        """Under the lock, write all that has been decided so far."""
        self._take_snapshots()
        taken = Change(events=self._new.take(self.rows))
        self.rows.sql.streams = {each.digest: each.stream for each in taken.events if each.digest}
        self.rows.flush()
        self._state.database.apply(self.rows.sql.connection, taken, self._time)

    def decided(self) -> Decided:
        """Call it after `change`, or after the last `write_now`."""
        streams = self.rows.streams
        for name, entry in () if self._refused or self._locked else streams.items():
            streams[name] = self._after(name, entry)
        return Decided(self.events, self.won or (), self.emits or (), streams)

    def _decide(
        self, command: Command[Any], spent: FirstCall | None, doubted: Sequence[Attempt]
    ) -> tuple[Decision, Result]:
        self.rows.expect_absent(command.creates)
        decision = Decision(self, self._number, self._current.owner)
        decision.doubted = doubted
        try:
            result = decision.run(command, spent)
        except (Unavailable, Closed):
            raise
        except TurnlogError as error:
            raise Refusal(error) from None
        self.won += decision.earlier if result.created or spent else ()
        return decision, result

    def _doubted(self, command: Command[Any] | CommandBatch) -> Sequence[Attempt]:
        """The attempts with this key that got no answer. Only the first repeat is told it won."""
        named = command.subject, command.key or ""
        if not self._state.in_doubt or named in self._told:
            return ()
        self._told.add(named)
        return self._state.in_doubt.get(named, ())

    def _emit(self, emit: Emit) -> TurnlogError | None:
        error = None
        try:
            decision = Decision(self)  # Their owner was checked when they were emitted.
            decision.run(emit)
        except (Unavailable, Closed):
            raise
        except TurnlogError as refusal:
            error = refusal
        else:
            self._store_deltas(decision)
            self._new.size += emit.size[1]
        self.emits.append((emit, error))
        return error

    def _record(self, decision: Decision, command: Command[Any], source_time: int | None) -> None:
        rows, key = self.rows, None
        if command.key is not None and decision.events and not decision.earlier:
            key = records.stored_key(command.subject, command.key)
            self.index.keys[key] = FirstCall(self.host, decision.number, decision.events)
        envelope = source_time, decision.number, self._current.on_behalf_of, key
        imported, time = source_time is not None, self._time if source_time is None else source_time
        for event, position in self._new.add(decision.events, *envelope):
            moment = Moment(position, time, imported)
            for handler in handlers_of(type(event)):
                handler(rows, event, moment)
            if isinstance(event, BodiesBlanked | SessionPurged):
                bodies.erase(rows, event.erases, position)
                rows.update(head, 1, unscrubbed=position, erasures=position)
            elif isinstance(event, TurnAdmitted | TurnQueued) and event.message_id:
                self.index.fed[event.subject, event.message_id] = event.turn_id
        self._aggregates |= decision.changed
        self.events += decision.events
        for session_id, unsent in decision.inputs.items():
            version = self.index.unsent(session_id).version + 1
            inputs.store(rows, session_id, unsent and unsent._replace(version=version))
            if command.is_typing:
                rows.replace(inputs.typed_times, session_id=session_id, saved_at=self._time)
            self._new.size += command.size[1]
        for at, receipt in decision.receipts.items():
            receipts.store(rows, *at, receipt)
        if decision.deltas:
            self._store_deltas(decision)
        self._wrote = self._wrote or bool(decision.events or decision.inputs)
        if command.log_wide and decision.events:
            rows.update(head, 1, epoch=rows.get(head, 1)["epoch"] + 1)
        if self._locked and self._new.size > _WRITE_EVERY:
            self.write_now()

    def _store_deltas(self, decision: Decision) -> None:
        streams = self.index.streams
        for key, delta in decision.deltas.items():
            deltas.store(self.rows, key, delta, self._new.next_position, self._commit)
            if delta and key[:2] in streams and key[2] > streams[key[:2]].stored:
                streams[key[:2]] = streamed_with(streams[key[:2]], key[2], delta)

    def _take_snapshots(self) -> None:
        for stream, entry in self.rows.streams.items() if self.events else ():
            aggregate = self._aggregates.get(stream, entry.aggregate)
            taken = self._snapshots.get(stream, entry.snapshot)
            if aggregate.version // SNAPSHOT_INTERVAL > taken // SNAPSHOT_INTERVAL:
                topic, state = topic_and_state(Snapshot.take(aggregate))
                version = self._snapshots[stream] = aggregate.version
                self.rows.replace(
                    snapshots, stream=stream, version=version, topic=topic, state=state
                )

    def _after(self, stream: str, entry: CachedStream) -> CachedStream:
        aggregate, rows = self._aggregates.get(stream, entry.aggregate), self.rows
        has_moved = aggregate is not entry.aggregate
        is_bare = not (type(aggregate) is Session or entry.group or self.index.pads)
        if is_bare and not has_moved and stream not in self._snapshots:
            return entry
        name, kept = aggregate.id, self._snapshots.get(stream, entry.snapshot)
        head_of = aggregate, PROVISIONAL if has_moved else entry.time, entry.epoch, kept
        if type(aggregate) is Session:
            row, turn, streamed = rows.known[sessions].get((name,)), None, None
            if aggregate.active is not None:
                key = name, aggregate.active.id
                turn = rows.known[turns].get(key)
                known = self.index.streams.get(key)
                streamed = entry.streamed if known is None else (key[1], known)
            group = tuple(rows.groups[unfinished, name].values())
            return CachedStream(*head_of, row, turn, group, streamed)
        if aggregate.stream_kind == "root":
            tagged = tuple(rows.groups[tags, name].values())
            pads = self._pads(name, entry.pads) if self.index.pads else entry.pads
            return CachedStream(*head_of, group=tagged, pads=pads)
        return CachedStream(*head_of)

    def _pads(self, root_id: str, before: Pads) -> Pads:
        """A root's thoughts are remembered while they are few enough."""
        rows = self.rows.known[sessions]
        own = {
            pad: thoughts
            for pad, thoughts in self.index.pads.items()
            if (rows.get(pad[:1]) or {}).get("root_id") == root_id
        }
        known = {**before.thoughts, **own}
        if sum([sum(map(len, thoughts)) for thoughts in known.values()]) > _CACHED_PAD_BYTES:
            return Pads()
        return Pads(known, before.complete)


def decide(
    host: HostState,
    taken: Sequence[PendingCommand],
    connection: Connection | None,
    *,
    guessing: bool,
) -> UnitOfWork:
    """Decide as many of these commands as can share a change, and at least the first.

    Raises `Redo` if the first cannot be decided here, and `Unavailable` if a read fails.
    """
    work = UnitOfWork(host, connection, guessing=guessing)
    for done, pending in enumerate(taken):
        try:
            work.add(pending)
        except Exception as error:
            if done:
                return decide(host, taken[:done], connection, guessing=guessing)
            if isinstance(error, Redo | Unavailable | Closed):
                raise
            work.refuse(pending, error)
            break
    return work


def decide_under_lock(host: HostState, pending: PendingCommand) -> Decided:
    """Decide and commit one command or batch while holding the log-wide lock."""
    with host.database.writing() as connection:
        work = UnitOfWork(host, connection, guessing=False, locked=True)
        work.add(pending)
        work.write_now()
    return work.decided()
