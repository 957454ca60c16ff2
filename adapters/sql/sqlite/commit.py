"""Commits changes on SQLite: checks them, numbers and hashes their events, and writes them."""

from collections.abc import Sequence

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.change import Assumption, Change, Check, CommitInfo, Outcome, Stale
from turnlog.adapters.sql.records import chain_hash
from turnlog.adapters.sql.sqlite.connection import SqliteConnection
from turnlog.adapters.sql.tables import events
from turnlog.projections.storage.rows import Values, Writes, damaged, decimal_sum
from turnlog.projections.storage.schema import DAY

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
        merged = Writes()
        for change in changes:
            if broken := self._broken(connection, change.assumptions, epoch):
                outcomes.append(Stale(broken))
                continue
            outcomes.append(commit := CommitInfo(last + 1, now, now // DAY, commits + 1, epoch))
            if change.events:
                last += len(change.events)
                merged.appended[events] += self._records(connection, change, commit)
            _merge(merged, change.writes, commit)
        connection.write(merged)
        if last != began or exact or merged.tables():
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

    def _broken(
        self, connection: SqliteConnection, assumptions: list[Assumption], epoch: int
    ) -> list[Assumption]:
        broken = []
        for assumed in assumptions:
            check, name, detail, number = assumed
            if check is Check.STREAM:
                fails = (self._tips.get(name) or self._tip(connection, name))[0] != detail
            elif check is Check.EPOCH:
                fails = epoch != number
            else:
                named = {"name": name, "detail": detail, "number": number}
                fails = connection.driver.execute(_CHECKS[check], named).fetchall()[0][0]
            if fails:
                broken.append(assumed)
        return broken

    def _tip(self, connection: SqliteConnection, stream: str) -> tuple[str, bytes]:
        tip = self._tips.get(stream)
        if tip is None:
            tip = self._tips[stream] = next(iter(connection.run(_TIP, (stream,))), _NO_EVENT)
        return tip

    def _records(
        self, connection: SqliteConnection, change: Change, commit: CommitInfo
    ) -> list[Values]:
        records, time, host = [], commit.time, self._host
        for position, event in enumerate(change.events, commit.position):
            stream, version, topic, state, source_time, command, principal, key, digest = event
            what = position, stream, version, topic, state
            fields = (*what, time, source_time, host, command, principal, key)
            link = chain_hash(self._tip(connection, stream)[1], fields, digest)
            self._tips[stream] = f"{version}:{time}", link
            records.append((*fields, digest, link))
        return records


def _merge(into: Writes, writes: Writes, commit: CommitInfo) -> None:
    """Add one change's writes to the commit's, with their provisional numbers settled."""
    for table, keys in writes.deleted.items():
        into.deleted[table] |= dict.fromkeys(commit.settled_values(table, keys))
    for table, rows in writes.new_rows().items():
        into.appended[table] += commit.settled_values(table, rows)
    for table, updates in writes.updated.items():
        merged = into.updated[table]
        for key, values in updates.items():
            merged[key] = merged.get(key, {}) | commit.settled(table, values)
    for table, amounts in writes.added.items():
        sums = into.added[table]
        for key, amount in zip(
            commit.settled_values(table, amounts), amounts.values(), strict=True
        ):
            sums[key] = decimal_sum(sums.get(key, "0"), amount)
