"""The building blocks of tables and queries that work on both databases."""

from enum import IntEnum
from functools import cached_property
from typing import Any

from sqlalchemy import (
    Alias,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    bindparam,
    case,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import ClauseElement, visitors
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

derived = MetaData()
"""Tables that a replay of the events fills, and that a rebuild may empty."""

primary = MetaData()
"""Tables that hold what can be found nowhere else."""

NUMBER = BigInteger().with_variant(Integer, "sqlite")
ID = Text().with_variant(Text(collation="C"), "postgresql")  # Sorts as it does on SQLite.


PROVISIONAL = 2**61
"""Added to a number that only the commit will settle. It is larger than any settled one."""

DAY = 86_400_000_000  # In microseconds, as all stored times are.


class Assigned(IntEnum):
    """The numbers that a commit assigns. A column that holds one is marked with its kind.

    Until then the column holds `PROVISIONAL` plus an offset from the change's first position,
    from the commit's time or day, or from the commit's own number.
    """

    POSITION = 0
    TIME = 1
    DAY = 2
    COMMIT = 3


def table(metadata: MetaData, name: str, *columns: Column[Any]) -> Table:
    keys = [column for column in columns if column.primary_key]
    by_rowid = len(keys) == 1 and keys[0].type is NUMBER
    return Table(f"turnlog_{name}", metadata, *columns, sqlite_with_rowid=by_rowid)


def number(
    name: str, *, key: bool = False, null: bool = False, assigned: Assigned | None = None
) -> Column[int]:
    marks = {"assigned": assigned}
    return Column(name, NUMBER, primary_key=key, nullable=null, autoincrement=False, info=marks)


def position(name: str, *, key: bool = False, null: bool = False) -> Column[int]:
    return number(name, key=key, null=null, assigned=Assigned.POSITION)


def time(name: str, *, null: bool = False) -> Column[int]:
    return number(name, null=null, assigned=Assigned.TIME)


def text(name: str, *, key: bool = False, null: bool = False) -> Column[str]:
    return Column(name, ID, primary_key=key, nullable=null)


def index(
    name: str, *columns: Column[Any], where: ColumnElement[bool] | None = None, unique: bool = False
) -> None:
    """`where` is kept in its `info`, since naming a dialect here would import that dialect."""
    Index(f"turnlog_{name}", *columns, unique=unique, info={"where": where})


def given(name: str) -> ColumnElement[int]:
    """A number that a query takes as a parameter."""
    return bindparam(name, type_=NUMBER)


def lesser(one: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[int]:
    return case((one < other, one), else_=other)


class Among(FunctionElement[bool]):
    """Whether a column's value is in a list, which the query takes as one JSON parameter."""

    type = Boolean()
    inherit_cache = True
    _is_implicitly_boolean = True

    def __init__(self, column: ColumnElement[Any], parameter: str) -> None:
        super().__init__(column, bindparam(parameter, type_=Text))


@compiles(Among)
def _among(element: Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = element.clauses
    left, right = (compiler.process(part, **options) for part in (column, values))
    if compiler.dialect.name == "sqlite":
        return f"{left} IN (SELECT value FROM json_each({right}))"
    kind = "bigint" if column.type is NUMBER else "text"
    return f"{left} = ANY(ARRAY(SELECT json_array_elements_text({right}::json)::{kind}))"


class Query:
    """A statement that is built once, and compiled once for each database."""

    def __init__(self, statement: ClauseElement, *, as_stored: bool = False) -> None:
        """`as_stored` leaves the text of an encrypted log sealed."""
        self.statement, self._as_stored = statement, as_stored
        self.compiled: dict[str, Any] = {}

    @cached_property
    def whole_rows_of(self) -> Table | None:
        columns = [] if self._as_stored else list(getattr(self.statement, "selected_columns", ()))
        table = getattr(columns[0], "table", None) if columns else None
        return table if isinstance(table, Table) and len(columns) == len(table.c) else None

    @cached_property
    def tables(self) -> set[Table]:
        parts = list(visitors.iterate(self.statement))
        parts += [part.table for part in parts if isinstance(part, Column)]
        parts += [part.element for part in parts if isinstance(part, Alias)]
        return {part for part in parts if isinstance(part, Table)}
