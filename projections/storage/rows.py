"""The rows of one transaction: reads by key are cached, and writes go out a table at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Table, bindparam, select

from turnlog.domain import jsontext
from turnlog.domain.errors import Damaged
from turnlog.projections.storage.schema import Among, Query

Row: TypeAlias = dict[str, Any]
Values: TypeAlias = tuple[Any, ...]
Known: TypeAlias = dict[Values, Row | None]


class Sql(Protocol):
    """A connection inside a transaction."""

    def fetch(self, query: Query, **parameters: Any) -> list[Values]: ...
    def insert(self, table: Table, rows: Sequence[Values]) -> None: ...
    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None:
        """Each row is a key, followed by the new values of `columns`."""

    def delete(self, table: Table, keys: Sequence[Values]) -> None: ...


class Shape:
    """What `Rows` needs to know of a table, worked out once."""

    def __init__(self, table: Table) -> None:
        keys = list(table.primary_key)
        self.columns = tuple(str(column.name) for column in table.columns)
        self.keys = tuple(str(column.name) for column in keys)
        self.blank = dict.fromkeys(self.columns)
        self.values = itemgetter(*self.columns)
        self.by_key = Query(select(table).where(*(key == bindparam(key.name) for key in keys)))
        self.by_first_keys = Query(select(table).where(Among(keys[0], "keys")))

    def row(self, values: Values) -> Row:
        return dict(zip(self.columns, values, strict=False))


shape_of = cache(Shape)


class _Changes:
    """One table's known rows, and the writes that have not gone out yet."""

    __slots__ = ("appended", "deleted", "inserted", "known", "updated")

    def __init__(self) -> None:
        self.known: Known = {}
        self.deleted: set[Values] = set()
        self.inserted: dict[Values, Row] = {}
        self.updated: dict[Values, Row] = {}
        self.appended: list[Values] = []


class Rows:
    """A unit of work. Whatever it reads reflects all that was written through it."""

    def __init__(self, sql: Sql) -> None:
        self.sql = sql
        self._tables: defaultdict[Table, _Changes] = defaultdict(_Changes)

    def find(self, table: Table, *key: Any) -> Row | None:
        changes = self._tables[table]
        if key not in changes.known:
            shape = shape_of(table)
            if changes.appended or key in changes.updated:
                self._send(table)
            found = self.sql.fetch(shape.by_key, **dict(zip(shape.keys, key, strict=True)))
            changes.known[key] = shape.row(found[0]) if found else None
        return changes.known[key]

    def get(self, table: Table, *key: Any) -> Row:
        row = self._tables[table].known.get(key) or self.find(table, *key)
        if row is None:
            raise damaged(f"{table.name} has no row {key!r}")
        return row

    def preload(self, table: Table, keys: Iterable[Any]) -> None:
        """Read many rows of a table with a one-column key, in one round trip."""
        known, shape = self._tables[table].known, shape_of(table)
        if missing := [key for key in keys if (key,) not in known]:
            found = self.fetch(shape.by_first_keys, keys=jsontext.encode(missing))
            known.update(((key,), None) for key in missing)
            known.update((values[:1], shape.row(values)) for values in found)

    def known(self, table: Table) -> Known:
        """The rows of a table that were read or written, by key."""
        return self._tables[table].known

    def assume(self, table: Table, known: Known) -> None:
        """Start from the rows that an earlier transaction knew, none of which has changed since."""
        self._tables[table].known = known

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        for table in query.tables & self._tables.keys():
            self._send(table)
        return self.sql.fetch(query, **parameters)

    def whole(self, table: Table, query: Query, **parameters: Any) -> list[Row]:
        """The results of a query that selects all of one table's columns."""
        return list(map(shape_of(table).row, self.fetch(query, **parameters)))

    def scalars(self, query: Query, **parameters: Any) -> list[Any]:
        return [values[0] for values in self.fetch(query, **parameters)]

    def scalar(self, query: Query, **parameters: Any) -> Any:
        found = self.fetch(query, **parameters)
        return found[0][0] if found else None

    def append(self, table: Table, *values: Any) -> None:
        """Insert a row that this transaction will not change, giving every column in order."""
        self._tables[table].appended.append(values)

    def insert(self, table: Table, **values: Any) -> None:
        shape, changes = shape_of(table), self._tables[table]
        key = tuple(values[name] for name in shape.keys)
        changes.known[key] = changes.inserted[key] = shape.blank | values

    def update(self, table: Table, *key: Any, **values: Any) -> None:
        changes = self._tables[table]
        if row := changes.known.get(key):
            row.update(values)
        if key in changes.updated:
            changes.updated[key].update(values)
        elif key not in changes.inserted:
            changes.updated[key] = values

    def delete(self, table: Table, *key: Any) -> None:
        changes = self._tables[table]
        changes.known[key] = None
        changes.inserted.pop(key, None)
        changes.updated.pop(key, None)
        changes.deleted.add(key)

    def replace(self, table: Table, **values: Any) -> None:
        self.delete(table, *(values[name] for name in shape_of(table).keys))
        self.insert(table, **values)

    def flush(self) -> None:
        """Send every write, and forget what was read."""
        for table in self._tables:
            self._send(table)
        self._tables.clear()

    def _send(self, table: Table) -> None:
        changes = self._tables[table]
        if changes.deleted:
            self.sql.delete(table, list(changes.deleted))
            changes.deleted.clear()
        if changes.inserted:
            changes.appended += map(shape_of(table).values, changes.inserted.values())
            changes.inserted.clear()
        if changes.appended:
            self.sql.insert(table, changes.appended)
            changes.appended = []
        if changes.updated:
            alike = defaultdict(list)
            for key, values in changes.updated.items():
                alike[tuple(values)].append((*key, *values.values()))
            for columns, rows in alike.items():
                self.sql.update(table, columns, rows)
            changes.updated.clear()


def damaged(what: str) -> Damaged:
    return Damaged(
        f"The log is damaged: {what}. Run `turnlog verify`, then rebuild it or restore a backup."
    )
