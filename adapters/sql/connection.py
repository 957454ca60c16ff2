"""Runs SQLAlchemy Core statements on a driver's own connection.

Each statement is compiled once. Going through an `Engine` would cost more a statement than most
of these statements take.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from sqlalchemy import Dialect, Table
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement
from sqlalchemy.sql.compiler import SQLCompiler

from turnlog.adapters.sql.sealed_rows import SEALED_ROWS, identity_of
from turnlog.projections.storage.bodies import SEALED
from turnlog.projections.storage.rows import Request, Values, Writes, damaged
from turnlog.projections.storage.schema import Query

if TYPE_CHECKING:
    from turnlog.adapters.encryption.keyring import Keyring


class Connection(ABC):
    dialect: ClassVar[Dialect]
    is_remote = False
    keys: "Keyring | None" = None

    @abstractmethod
    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]: ...
    @abstractmethod
    def insert(self, table: Table, rows: Sequence[Values]) -> None: ...
    @abstractmethod
    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None: ...
    @abstractmethod
    def delete(self, table: Table, keys: Sequence[Values]) -> None: ...
    @abstractmethod
    def add(self, table: Table, rows: Sequence[Values]) -> None:
        """Each row is a key, followed by a decimal number to add to that row's `amount`."""

    @abstractmethod
    def table_names(self) -> set[str]:
        """Every table that could be turnlog's, or that shows the database to be another's."""

    @abstractmethod
    def close(self) -> None: ...

    def is_usable(self) -> bool:
        """Whether a connection that has been idle can serve another reader."""
        return True

    @abstractmethod
    def end(self) -> None:
        """End a reader's transaction, if it has one."""

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        found = self.run(*self.bound(query, parameters))
        return self.in_the_clear(query, found) if self.keys else found

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        return [self.fetch(query, **parameters) for query, parameters in requests]

    def opened(self, sealed: Sequence[tuple[str, bytes]]) -> list[bytes | None]:
        if self.keys is None:
            raise damaged("a text is unreadable, or the log has been encrypted since it was opened")
        return self.keys.opened(sealed)

    def in_the_clear(self, query: Query, rows: list[Values]) -> list[Values]:
        """The whole rows of deltas and of unsent input come with their text opened."""
        table = query.whole_rows_of
        if not (self.keys and table is not None and table in SEALED_ROWS):
            return rows
        sealed = {n: row for n, row in enumerate(rows) if str(row[-1]).startswith(SEALED)}
        texts = (
            self.opened([(row[-1], identity_of(table, row)) for row in sealed.values()])
            if sealed
            else []
        )
        for (n, row), text in zip(sealed.items(), texts, strict=True):
            rows[n] = (*row[:-1], SEALED_ROWS[table] if text is None else text.decode())
        return rows

    def bound(self, query: Query, parameters: dict[str, Any]) -> tuple[str, list[Any]]:
        compiled = query.compiled.get(self.dialect.name)
        if compiled is None:
            compiled = query.compiled[self.dialect.name] = self._compile(query)
        statement, names, constants = compiled
        values = constants | parameters
        return statement, [values[name] for name in names]

    def write(self, writes: Writes) -> None:
        for table, keys in writes.deleted.items():
            self.delete(table, list(keys))
        for table, rows in writes.new_rows().items():
            if rows:
                self.insert(table, rows)
        alike = defaultdict(list)
        for table, updates in writes.updated.items():
            for key, values in updates.items():
                alike[table, tuple(values)].append((*key, *values.values()))
        for (table, columns), rows in alike.items():
            self.update(table, columns, rows)
        for table, amounts in writes.added.items():
            self.add(table, [(*key, amount) for key, amount in amounts.items()])

    def create(self, tables: Iterable[Table]) -> None:
        """Create whichever of these tables and their indexes are missing."""
        self.run_all([each for table in tables for each in _definition(table, self.dialect)])

    def run_all(self, statements: Sequence[str]) -> None:
        for statement in statements:
            self.run(statement)

    def _compile(self, query: Query) -> tuple[str, list[str], dict[str, Any]]:
        compiled = query.statement.compile(dialect=self.dialect)
        assert isinstance(compiled, SQLCompiler)
        constants = {name: b.value for b, name in compiled.bind_names.items() if not b.required}
        return compiled.string, compiled.positiontup or [], constants


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


@cache
def _definition(table: Table, dialect: Dialect) -> list[str]:
    for index in table.indexes:
        index.dialect_options[dialect.name]["where"] = index.info.get("where")
    indexes = [CreateIndex(index, if_not_exists=True) for index in table.indexes]
    parts: list[ExecutableDDLElement] = [CreateTable(table, if_not_exists=True), *indexes]
    return [str(part.compile(dialect=dialect)) for part in parts]
