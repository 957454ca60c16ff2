"""Commits changes on PostgreSQL in one request, through a function that runs on the server.

The function takes the log-wide lock, checks, numbers, hashes and writes, so the server never
holds that lock while it waits for a client. Its source follows from the tables and the checks,
and its name from its source, so hosts of different releases each call their own.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Column, LargeBinary, Table

from turnlog.adapters.sql.change import Change, Check, CommitInfo, Outcome, Stale
from turnlog.adapters.sql.connection import quoted
from turnlog.adapters.sql.postgres import liveness
from turnlog.adapters.sql.postgres.connection import PLANNER_SETTINGS, adding
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, events, snapshots
from turnlog.projections.storage.rows import shape_of
from turnlog.projections.storage.schema import DAY, NUMBER, PROVISIONAL

_TABLES = [table for table in (*PRIMARY, *DERIVED, snapshots) if table is not events]
_CODES = {table: 4 * number for number, table in enumerate(_TABLES)}
_DELETE, _INSERT, _UPDATE, _ADD = range(4)
_FIRST = "_firsts[(_row->>0)::int]"  # A row is its change's number, and then its columns.
_EVENT = (
    "n int, change int, place int, follows int, stream text, version bigint, topic text, "
    "state text, source_time bigint, command bigint, on_behalf_of text, key text, digest text"
)


class Routines(NamedTuple):
    """The `function` commits within its caller's transaction, and the `procedure` by itself."""

    function: str
    procedure: str
    definitions: list[str]


@cache
def routines() -> Routines:
    body = _template("commit.sql").substitute(
        checks="".join(f"\nWHEN '{c.name}' THEN _fails := {_in_plpgsql(c)};" for c in Check),
        writes="".join(map(_writes_to, _TABLES)),
        event=_EVENT,
        event_columns=quoted(shape_of(events).columns),
    )
    settings = " ".join(f"SET {name} = {value}" for name, value in PLANNER_SETTINGS.items())
    alone = _template("commit_alone.sql")
    source = "".join([settings, body, alone.template, *liveness.functions()])
    name = f"turnlog_commit_{sha256(source.encode()).hexdigest()[:12]}"
    definitions = [
        f"CREATE OR REPLACE FUNCTION {name}(_request jsonb) RETURNS text "
        f"LANGUAGE plpgsql {settings} AS $body${body}$body$",
        f"CREATE OR REPLACE PROCEDURE {name}_alone(_request jsonb, _lock_timeout text, "
        f"INOUT _reply text) LANGUAGE plpgsql AS $body${alone.substitute(function=name)}$body$",
    ]
    return Routines(name, f"{name}_alone", definitions)


def request_for(changes: Sequence[Change], **facts: object) -> str:
    """The function's argument. `facts` are the lock, the format, the host, its lease and a time."""
    checks: list[Any] = []
    new_events: list[Any] = []
    writes = defaultdict[int, list[Any]](list)
    for n, change in enumerate(changes, 1):
        for check, name, detail, number in change.assumptions:
            assumed = {"kind": check.name, "name": name, "detail": detail, "number": number}
            checks.append({"n": len(checks), "change": n, **assumed})
        latest: dict[str, int] = {}
        for place, event in enumerate(change.events):
            follows, latest[event.stream] = latest.get(event.stream, 0), len(new_events) + 1
            where = {"n": len(new_events) + 1, "change": n, "place": place, "follows": follows}
            new_events.append(where | event._asdict())
        wanted = change.writes
        for table, keys in wanted.deleted.items():
            writes[_CODES[table] + _DELETE] += [(n, *key) for key in keys]
        for table, rows in wanted.new_rows().items():
            writes[_CODES[table] + _INSERT] += [(n, *row) for row in rows]
        for kind, by_table in ((_UPDATE, wanted.updated), (_ADD, wanted.added)):
            for table, by_key in by_table.items():
                writes[_CODES[table] + kind] += [(n, *key, each) for key, each in by_key.items()]
    request = facts | {
        "changes": [
            {"events": len(c.events), "writes": bool(c.events or c.writes.tables())}
            for c in changes
        ],
        "checks": checks,
        "events": new_events,
        "writes": [{"kind": kind, "rows": rows} for kind, rows in sorted(writes.items())],
    }
    return to_json(request, bytes_mode="hex").decode()


def outcomes_in(reply: str, changes: Sequence[Change]) -> tuple[int | None, list[Outcome]]:
    """The log's format, and if that was the expected one, each change's outcome."""
    said = from_json(reply)
    outcomes: list[Outcome] = []
    broken, checked = set(said.get("broken", ())), 0
    for change, first in zip(changes, said.get("firsts", ()), strict=False):
        if first is None:
            numbered = enumerate(change.assumptions, checked)
            outcomes.append(Stale([assumed for n, assumed in numbered if n in broken]))
        else:
            time = said["time"]
            outcomes.append(CommitInfo(first, time, time // DAY, said["commit"], said["epoch"]))
        checked += len(change.assumptions)
    return said["format"], outcomes


def _template(name: str) -> Template:
    return Template(files(__package__).joinpath(name).read_text("utf-8"))


def _in_plpgsql(check: Check) -> str:
    return re.sub(r":(name|detail|number)\b", r"_\1", check.format(C='"C"'))


def _writes_to(table: Table) -> str:
    """Updates and deletes go a row at a time, so that any planner finds each row by its key."""
    code, columns = _CODES[table], list(table.columns)
    keys, others = list(table.primary_key), [each for each in columns if not each.primary_key]
    values = ", ".join(_value(each, f"_row->>{n}") for n, each in enumerate(columns, 1))
    insert = f"INSERT INTO {table.name} ({quoted(shape_of(table).columns)})"
    at_key = " AND ".join(f'"{k.name}" = {_value(k, f"_row->>{n}")}' for n, k in enumerate(keys, 1))
    changes = ", ".join(map(_assignment, others))
    set_wise = re.sub(
        r"\b_row\b", "r", f"{values} FROM jsonb_array_elements(_rows) _row WHERE {_FIRST}"
    )
    statements = {
        _DELETE: _for_each_row(f"DELETE FROM {table.name} WHERE {at_key}"),
        _INSERT: f"{insert} SELECT {set_wise} IS NOT NULL",
        _UPDATE: _for_each_row(
            f"_values := _row->{len(keys) + 1}; UPDATE {table.name} SET {changes} WHERE {at_key}"
        ),
    }
    if not others:
        del statements[_UPDATE]
    if "amount" in table.c:
        statements[_ADD] = _for_each_row(f"{insert} VALUES ({values}) {adding(table)}")
    return "".join(f"\nWHEN {code + kind} THEN {sql};" for kind, sql in statements.items())


def _assignment(column: Column[Any]) -> str:
    name = column.name
    value = _value(column, f"_values->>'{name}'")
    return f"{quoted([name])} = CASE WHEN _values ? '{name}' THEN {value} ELSE {quoted([name])} END"


def _for_each_row(statement: str) -> str:
    return (
        "FOR _j IN 0 .. jsonb_array_length(_rows) - 1 LOOP _row := _rows->_j; "
        f"IF {_FIRST} IS NOT NULL THEN {statement}; END IF; END LOOP"
    )


def _value(column: Column[Any], text: str) -> str:
    """A column's value from its text in the request, with a provisional number settled."""
    if isinstance(column.type, LargeBinary):
        return f"decode({text}, 'hex')"
    if column.type is not NUMBER:
        return f"({text})"
    number, kind = f"({text})::bigint", column.info.get("assigned")
    if kind is None:
        return number
    start = (_FIRST, "_time", f"(_time / {DAY})", "_commit")[kind]
    return f"({number} % {PROVISIONAL} + {number} / {PROVISIONAL} * {start})"
