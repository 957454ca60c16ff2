"""Compiles queries so that PostgreSQL joins their tables in a fixed order, whatever it guesses."""

from typing import Any

from sqlalchemy import Alias, ColumnClause, FromClause, Join, Table
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg
from sqlalchemy.sql import visitors


class _Compiler(PGCompiler_psycopg):
    def visit_join(
        self, join: Join, asfrom: bool = False, from_linter: Any = None, **kw: Any
    ) -> str:
        """A joined table is looked up once for each row on its left.

        With statistics from when the log was tiny, the planner would rather scan the whole table.
        It cannot reorder a lateral subquery with an ORDER BY, though it still pushes conditions
        into one, and sorting by a constant costs nothing.
        """
        sides = [join.left, join.right]
        if not join.isouter and _is_table(join.left) and self._narrows_only(join.right, join.left):
            sides.reverse()
        if not _is_table(sides[1]) or join.onclause is None:
            return str(super().visit_join(join, asfrom, from_linter, **kw))  # type: ignore[no-untyped-call]
        left, right = (self.process(side, asfrom=True, **kw) for side in sides)
        rows = f"SELECT * FROM {right} WHERE {self.process(join.onclause, **kw)} ORDER BY 0 + 0"
        kind = "LEFT JOIN" if join.isouter else "JOIN"
        return f"{left} {kind} LATERAL ({rows}) AS {right.rpartition(' ')[2]} ON true"

    def _narrows_only(self, one: FromClause, other: FromClause) -> bool:
        """Whether the WHERE clause names one side and not the other, so the join starts there."""
        where = getattr(self.stack[-1]["selectable"], "whereclause", None)
        named = {part.table for part in visitors.iterate(where) if isinstance(part, ColumnClause)}
        return one in named and other not in named


def _is_table(source: FromClause) -> bool:
    return isinstance(source.element if isinstance(source, Alias) else source, Table)


class Dialect(PGDialect_psycopg):
    statement_compiler = _Compiler
