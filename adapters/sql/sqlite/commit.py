"""Commits changes on SQLite: checks them, numbers and hashes their events, and writes them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Table

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.change import Assumption, Change, Check, Numbers, Outcome, Stale
from turnlog.adapters.sql.records import chain_hash
from turnlog.adapters.sql.sqlite.connection import SqliteConnection
from turnlog.adapters.sql.tables import events
from turnlog.projections.storage.rows import Values, Writes, damaged, shape_of
from turnlog.projections.storage.schema import PROVISIONAL

_CHECKS = {check: f"SELECT {check.format(C='BINARY')}" for check in Check}
_HEAD = "SELECT format, position, time, epoch, commits, key_store FROM turnlog_head WHERE id = 1"
_ADVANCE = "UPDATE turnlog_head SET position = ?, time = ?, commits = ? WHERE id = 1"
_TIP = (
    "SELECT version || ':' || time, hash FROM turnlog_events WHERE stream = ? "
    "ORDER BY version DESC LIMIT 1"
)
_WRITTEN_SINCE = "SELECT DISTINCT +stream FROM turnlog_events WHERE position > ?"
_NO_EVENT = "0:0", b""
_TIPS_KEPT = 20_000


class ChangeWriter:
    """Keeps the last event of each stream, which saves a query for each check and each hash."""

    def __init__(self, name: str, host: str) -> None:
        self._name, self._host = name, host
        self._tips: dict[str, tuple[str, bytes]] = {}
        self._tips_at: int | None = None  # The position as of which they hold.
        self._written_to = 0

    def write(
        self,
        connection: SqliteConnection,
        changes: Sequence[Change],
        now: int,
        *,
        exact: bool,
        has_keys: bool,
    ) -> list[Outcome]:
        """Call it in a transaction, and then `confirm` if that committed.

        The commit's time is `now` if that is `exact`, and otherwise never before the last one's.
        """
        found = connection.run(_HEAD)
        if len(found) != 1:
            raise damaged("turnlog_head has lost its row")
        format_, last, time, epoch, commits, key_store = found[0]
        formats.require_current(self._name, format_)
        if key_store and not has_keys:
            raise formats.needs_keys(self._name)
        self._catch_up(connection, last)
        began, now = last, now if exact else max(now, time)
        outcomes: list[Outcome] = []
        merged: defaultdict[Table, Writes] = defaultdict(Writes)
        for change in changes:
            broken = [each for each in change.assumptions if self._fails(connection, each, epoch)]
            outcomes.append(
                Stale(broken) if broken else Numbers.at(last + 1, now, commits + 1, epoch)
            )
            if isinstance(numbers := outcomes[-1], Numbers):
                last += len(change.events)
                if change.events:
                    merged[events].append(self._records(connection, change, numbers))
                for table, writes in change.writes.items():
                    _merge(merged[table], table, writes, numbers)
        for table, writes in merged.items():
            connection.write(table, writes)
        if merged or exact:
            connection.run(_ADVANCE, (last, time if last == began else now, commits + 1))
        self._written_to = last
        return outcomes

    def confirm(self) -> None:
        self._tips_at = self._written_to

    def _catch_up(self, connection: SqliteConnection, last: int) -> None:
        known, self._tips_at = self._tips_at, None
        if known is None or not 0 <= last - known < _TIPS_KEPT or len(self._tips) > _TIPS_KEPT:
            self._tips.clear()
        elif known < last:
            for (stream,) in connection.run(_WRITTEN_SINCE, (known,)):
                self._tips.pop(stream, None)

    def _fails(self, connection: SqliteConnection, assumed: Assumption, epoch: int) -> bool:
        if assumed.check is Check.STREAM:
            return self._tip(connection, assumed.name)[0] != assumed.detail
        if assumed.check is Check.EPOCH:
            return epoch != assumed.number
        named = {"name": assumed.name, "detail": assumed.detail, "number": assumed.number}
        return bool(connection.driver.execute(_CHECKS[assumed.check], named).fetchall()[0][0])

    def _tip(self, connection: SqliteConnection, stream: str) -> tuple[str, bytes]:
        tip = self._tips.get(stream)
        if tip is None:
            tip = self._tips[stream] = next(iter(connection.run(_TIP, (stream,))), _NO_EVENT)
        return tip

    def _records(
        self, connection: SqliteConnection, change: Change, numbers: Numbers
    ) -> list[Values]:
        records, time, host = [], numbers.time, self._host
        for position, event in enumerate(change.events, numbers.position):
            stream, version, topic, state, source_time, command, principal, key, digest = event
            what = position, stream, version, topic, state
            fields = (*what, time, source_time, host, command, principal, key)
            link = chain_hash(self._tip(connection, stream)[1], fields, digest)
            self._tips[stream] = f"{version}:{time}", link
            records.append((*fields, digest, link))
        return records


def _merge(into: Writes, table: Table, writes: Writes, numbers: Numbers) -> None:
    """Add one change's writes to the commit's, with their provisional numbers settled."""
    assigned = shape_of(table).assigned_at
    if writes.appended or writes.inserted:
        into.append(_settled(writes.new_rows(table), assigned, numbers))
    for key, values in writes.updated.items():
        into.update(key, numbers.settled(table, values.copy()))
    if writes.deleted or writes.added:
        in_key = [each for each in assigned if each[0] < len(shape_of(table).keys)]
        into.deleted = into.deleted or {}
        into.deleted |= dict.fromkeys(_settled(writes.deleted, in_key, numbers))
        keys = _settled(writes.added, in_key, numbers)
        for key, amount in zip(keys, writes.added.values(), strict=True):
            into.add(key, amount)


def _settled(
    rows: Iterable[Values], assigned: list[tuple[int, int]], numbers: Numbers
) -> list[Values]:
    settled = []
    for row in map(list, rows):
        for index, kind in assigned:
            if (value := row[index]) and value >= PROVISIONAL:
                row[index] = value - PROVISIONAL + numbers[kind]
        settled.append(tuple(row))
    return settled
