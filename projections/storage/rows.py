"""Rows in memory: reads by key are cached, and writes wait until they are needed."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence, Set
from decimal import Context, Decimal
from functools import cache
from operator import itemgetter
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Table, bindparam, select

from turnlog.domain.errors import Damaged
from turnlog.domain.values import jsontext
from turnlog.projections.storage.schema import Among, Query

Row: TypeAlias = dict[str, Any]
Values: TypeAlias = tuple[Any, ...]
Request: TypeAlias = tuple[Query, dict[str, Any]]

_EXACT = Context(prec=1000)


class Sql(Protocol):
    """A connection to either database."""

    @property
    def is_remote(self) -> bool:
        """Whether each request crosses a network, so that it pays to ask for more at once."""

    def fetch(self, query: Query, **parameters: Any) -> list[Values]: ...
    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        """The results of several queries, from one snapshot and in one round trip."""

    def write(self, writes: "Writes") -> None: ...
    def opened(self, sealed: Sequence[tuple[str, bytes]]) -> list[bytes | None]:
        """Encrypted texts, each given with its row's identity. None is for a destroyed one."""


class Shape:
    """A table's column names and its queries by key, worked out once."""

    def __init__(self, table: Table) -> None:
        keys = list(table.primary_key)
        self.columns = tuple(str(column.name) for column in table.columns)
        self.keys = tuple(str(column.name) for column in keys)
        self.blank = dict.fromkeys(self.columns)
        self.values, key = itemgetter(*self.columns), itemgetter(*self.keys)
        self.key: Callable[[Row], Values] = key if len(keys) > 1 else lambda row: (key(row),)
        kinds = {str(each.name): each.info.get("assigned") for each in table.columns}
        self.assigned = {name: int(kind) for name, kind in kinds.items() if kind is not None}
        self.assigned_at = [
            (self.columns.index(name), kind) for name, kind in self.assigned.items()
        ]
        self.by_key = Query(select(table).where(*(key == bindparam(key.name) for key in keys)))
        self.by_first_key = Query(select(table).where(keys[0] == bindparam("id")))
        self.by_first_keys = Query(select(table).where(Among(keys[0], "keys")))

    def row(self, values: Values) -> Row:
        return dict(zip(self.columns, values, strict=False))


shape_of = cache(Shape)


class Writes:
    """Writes, by table and by key. They take effect in the order of these fields."""

    __slots__ = ("added", "appended", "deleted", "inserted", "updated")

    def __init__(self) -> None:
        self.deleted: defaultdict[Table, dict[Values, None]] = defaultdict(dict)
        self.inserted: defaultdict[Table, dict[Values, Row]] = defaultdict(dict)
        self.appended: defaultdict[Table, list[Values]] = defaultdict(list)
        self.updated: defaultdict[Table, dict[Values, Row]] = defaultdict(dict)
        self.added: defaultdict[Table, dict[Values, str]] = defaultdict(dict)

    def tables(self) -> set[Table]:
        return {*self.deleted, *self.inserted, *self.appended, *self.updated, *self.added}

    def new_rows(self) -> dict[Table, list[Values]]:
        """The inserted and the appended."""
        found = dict(self.appended)
        for table, rows in self.inserted.items():
            found[table] = [*map(shape_of(table).values, rows.values()), *found.get(table, ())]
        return found

    def take(self, tables: Set[Table]) -> "Writes":
        """Move the writes to these tables out."""
        taken = Writes()
        for kind in self.__slots__:
            own = getattr(self, kind)
            getattr(taken, kind).update({table: own.pop(table) for table in tables & own.keys()})
        return taken


class Rows:
    """Reads rows and collects writes. Whatever it reads reflects all that was written to it."""

    written_whole: Container[Table] = ()  # An update of one of their rows replaces it.

    def __init__(self, sql: Sql) -> None:
        self.sql = sql
        self.writes = Writes()
        self.known: defaultdict[Table, dict[Values, Row | None]] = defaultdict(dict)
        self.groups: dict[tuple[Table, Any], dict[Values, Row]] = {}

    def find(self, table: Table, *key: Any) -> Row | None:
        known = self.known[table]
        if key not in known:
            self._before_reading(table, key[0])
        if key not in known and (table, key[0]) not in self.groups:
            shape = shape_of(table)
            if table in self.writes.appended:
                self._send({table})
            found = self.sql.fetch(shape.by_key, **dict(zip(shape.keys, key, strict=True)))
            self.learn(table, key, shape.row(found[0]) if found else None)
        return known.get(key)

    def get(self, table: Table, *key: Any) -> Row:
        row = self.known[table].get(key) or self.find(table, *key)
        if row is None:
            raise damaged(f"{table.name} has no row {key!r}")
        return row

    def group(self, table: Table, first: Any) -> list[Row]:
        """The rows whose key starts with `first`, in no order."""
        if (table, first) not in self.groups:
            self._before_reading(table, first)
        if (table, first) not in self.groups:
            shape = shape_of(table)
            found = self.sql.fetch(shape.by_first_key, id=first)
            self.learn_group(table, first, map(shape.row, found))
        return list(self.groups[table, first].values())

    def preload(self, table: Table, keys: Iterable[Any]) -> None:
        """Read many rows of a table with a one-column key, in one round trip."""
        known, shape = self.known[table], shape_of(table)
        if missing := [key for key in keys if (key,) not in known]:
            found = self.fetch(shape.by_first_keys, keys=jsontext.encode(missing))
            known.update(((key,), None) for key in missing)
            known.update((values[:1], shape.row(values)) for values in found)

    def learn(self, table: Table, key: Values, stored: Row | None) -> None:
        """Take a row as the database has it, unless this already knows better."""
        known = self.known[table]
        if key not in known:
            if stored is not None and table in self.writes.updated:
                stored.update(self.writes.updated[table].get(key, ()))
            known[key] = stored

    def learn_group(self, table: Table, first: Any, stored: Iterable[Row]) -> None:
        """Take all the rows of a group as the database has them."""
        key_of, known = shape_of(table).key, self.known[table]
        keys = list(self.writes.inserted.get(table, ()))
        for row in stored:
            keys.append(key := key_of(row))
            self.learn(table, key, row)
        group = self.groups[table, first] = {}
        for key in keys:
            if key[0] == first and (found := known[key]):
                group[key] = found

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        if written := query.tables & self.writes.tables():
            self._send(written)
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
        """Insert a row that will never change, giving every column in order."""
        self.writes.appended[table].append(values)

    def insert(self, table: Table, **values: Any) -> None:
        shape = shape_of(table)
        key = shape.key(values)
        row = self.known[table][key] = self.writes.inserted[table][key] = shape.blank | values
        if (group := self.groups.get((table, key[0]))) is not None:
            group[key] = row

    def update(self, table: Table, *key: Any, **values: Any) -> None:
        if table in self.written_whole:
            self.replace(table, **self.get(table, *key) | values)
            return
        if row := self.known[table].get(key):
            row.update(values)
        writes = self.writes
        if key not in writes.inserted.get(table, ()) or key in writes.updated.get(table, ()):
            writes.updated[table].setdefault(key, {}).update(values)

    def delete(self, table: Table, *key: Any) -> None:
        group = self.groups.get((table, key[0]))
        if group is None or group.pop(key, None) is not None:
            self.known[table][key] = self.writes.deleted[table][key] = None
            for earlier in (self.writes.inserted, self.writes.updated):
                earlier.get(table, {}).pop(key, None)

    def replace(self, table: Table, **values: Any) -> None:
        self.delete(table, *shape_of(table).key(values))
        self.insert(table, **values)

    def add(self, table: Table, *key: Any, amount: str) -> None:
        """Add a decimal number to a row's `amount`, without reading it. The row may be new."""
        added = self.writes.added[table]
        added[key] = decimal_sum(added.get(key, "0"), amount)

    def flush(self) -> None:
        """Send every write, and forget what was read."""
        if written := self.writes.tables():
            self._send(written)
        self.known.clear()
        self.groups.clear()

    def _before_reading(self, table: Table, first: Any) -> None:
        """Called before rows are read by key, for a subclass to supply or guard them."""

    def _send(self, tables: Set[Table]) -> None:
        self.sql.write(self.writes.take(tables))


def decimal_sum(one: str, other: str) -> str:
    """An exact sum, so that it does not depend on the order, written as PostgreSQL writes it."""
    total = _EXACT.add(Decimal(one), Decimal(other))
    return format(total.normalize(_EXACT), "f") if total else "0"


def damaged(what: str) -> Damaged:
    return Damaged(
        f"The log is damaged: {what}. Run `turnlog verify`, then rebuild it or restore a backup."
    )
