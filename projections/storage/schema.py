"""The building blocks of tables and queries that work on both databases."""

from typing import Any

from sqlalchemy import (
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


def table(metadata: MetaData, name: str, *columns: Column[Any]) -> Table:
    keys = [column for column in columns if column.primary_key]
    by_rowid = len(keys) == 1 and keys[0].type is NUMBER
    return Table(f"turnlog_{name}", metadata, *columns, sqlite_with_rowid=by_rowid)


def number(name: str, *, key: bool = False, null: bool = False) -> Column[int]:
    return Column(name, NUMBER, primary_key=key, nullable=null, autoincrement=False)


def text(name: str, *, key: bool = False, null: bool = False) -> Column[str]:
    return Column(name, ID, primary_key=key, nullable=null)


def index(
    name: str, *columns: Column[Any], where: ColumnElement[bool] | None = None, unique: bool = False
) -> None:
    Index(f"turnlog_{name}", *columns, unique=unique, sqlite_where=where, postgresql_where=where)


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

    def __init__(self, column: Column[Any], parameter: str) -> None:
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

    def __init__(self, statement: ClauseElement) -> None:
        self.statement = statement
        self.compiled: dict[str, Any] = {}
        parts = list(visitors.iterate(statement))
        parts += [part.table for part in parts if isinstance(part, Column)]
        self.tables = {part for part in parts if isinstance(part, Table)}
