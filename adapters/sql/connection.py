"""Runs SQLAlchemy Core statements on a driver's own connection.

Each statement is compiled once. Going through an `Engine` would cost more a statement than most
of these statements take.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from sqlalchemy import Dialect, Table
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlalchemy.sql.compiler import SQLCompiler

from turnlog.projections.storage.rows import Values
from turnlog.projections.storage.schema import Query


class Connection(ABC):
    dialect: ClassVar[Dialect]

    @abstractmethod
    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]: ...
    @abstractmethod
    def insert(self, table: Table, rows: Sequence[Values]) -> None: ...
    @abstractmethod
    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None: ...
    @abstractmethod
    def delete(self, table: Table, keys: Sequence[Values]) -> None: ...
    @abstractmethod
    def table_names(self) -> set[str]:
        """Every table that could be turnlog's, or that shows the database to be another's."""

    @abstractmethod
    def close(self) -> None: ...

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        compiled = query.compiled.get(self.dialect.name)
        if compiled is None:
            compiled = query.compiled[self.dialect.name] = self._compile(query)
        statement, names, constants = compiled
        values = constants | parameters
        return self.run(statement, [values[name] for name in names])

    def create(self, tables: Iterable[Table]) -> None:
        """Create whichever of these tables and their indexes are missing."""
        for table in tables:
            self.run(str(CreateTable(table, if_not_exists=True).compile(dialect=self.dialect)))
            for index in table.indexes:
                self.run(str(CreateIndex(index, if_not_exists=True).compile(dialect=self.dialect)))

    def _compile(self, query: Query) -> tuple[str, list[str], dict[str, Any]]:
        compiled = query.statement.compile(dialect=self.dialect)
        assert isinstance(compiled, SQLCompiler)
        constants = {name: b.value for b, name in compiled.bind_names.items() if not b.required}
        return compiled.string, compiled.positiontup or [], constants


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
