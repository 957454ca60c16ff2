"""Commits changes on PostgreSQL in one request, through a function that runs on the server.

The function takes the log-wide lock, checks, numbers, hashes and writes, so the server never
holds that lock while it waits for a client. Its source follows from the tables and the checks,
and its name from its source, so hosts of different releases each call their own.
"""

import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Column, LargeBinary, Table

from turnlog.adapters.sql.change import Change, Check, Numbers, Outcome, Stale
from turnlog.adapters.sql.connection import quoted
from turnlog.adapters.sql.postgres.connection import PLANNER_SETTINGS, adding
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, events, snapshots
from turnlog.projections.storage.rows import shape_of
from turnlog.projections.storage.schema import DAY, NUMBER, PROVISIONAL

_TABLES = [table for table in (*PRIMARY, *DERIVED, snapshots) if table is not events]
_CODES = {table: 4 * number for number, table in enumerate(_TABLES)}
_DELETE, _INSERT, _UPDATE, _ADD = range(4)
_CHECKS = {check: number for number, check in enumerate(Check)}
_FIRST = "_firsts[(_row->>0)::int]"

_SOURCE = """
(_request jsonb) RETURNS text LANGUAGE plpgsql {settings} AS $body$
DECLARE
    _head record; _row jsonb; _rows jsonb; _values jsonb;
    _host text := _request->>'host';
    _name text; _detail text; _number bigint; _fails boolean;
    _broken int[] := '{{}}'; _stale int[] := '{{}}'; _firsts bigint[] := '{{}}';
    _hashes bytea[] := '{{}}'; _before bytea;
    _last bigint; _time bigint; _commit bigint; _n int := 0;
    _wrote boolean := _request->>'time' IS NOT NULL;  -- Then its caller has written rows itself.
BEGIN
    PERFORM pg_advisory_xact_lock((_request->'lock'->>0)::int, (_request->'lock'->>1)::int);
    SELECT * INTO _head FROM turnlog_head WHERE id = 1;
    IF _head.format IS DISTINCT FROM (_request->>'format')::bigint THEN
        RETURN json_build_object('format', _head.format);
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    IF _request->>'lease' IS NOT NULL THEN
        PERFORM turnlog_renew(_host, (_request->>'lease')::float8, 0.5);
    END IF;
    _last := _head.position;
    _time := coalesce((_request->>'time')::bigint, greatest(_head.time, turnlog_now()));
    _commit := _head.commits + 1;

    FOR _i IN 0 .. jsonb_array_length(_request->'checks') - 1 LOOP
        _row := _request->'checks'->_i;
        _name := _row->>2; _detail := _row->>3; _number := (_row->>4)::bigint;
        CASE (_row->>1)::int {checks} END CASE;
        IF _fails THEN
            _broken := _broken || _i; _stale := _stale || (_row->>0)::int;
        END IF;
    END LOOP;

    FOR _i IN 1 .. jsonb_array_length(_request->'changes') LOOP
        IF _i = ANY(_stale) THEN
            _firsts[_i] := NULL;
        ELSE
            _firsts[_i] := _last + 1;
            _last := _last + (_request->'changes'->(_i - 1)->>0)::bigint;
            _wrote := _wrote OR (_request->'changes'->(_i - 1)->>1)::boolean;
        END IF;
    END LOOP;

    IF _last > _head.position THEN
        -- An event: its change, its offset there, the event before it in its stream, its fields.
        FOR _row IN SELECT jsonb_array_elements(_request->'events') LOOP
            _n := _n + 1;
            _before := _hashes[(_row->>2)::int];
            IF _before IS NULL AND (_row->>4)::bigint <> 1 THEN
                SELECT hash INTO _before FROM turnlog_events WHERE stream = _row->>3
                ORDER BY version DESC LIMIT 1;
            END IF;
            _hashes[_n] := sha256(convert_to(concat_ws(E'\\n',
                coalesce(encode(_before, 'hex'), ''), {first} + (_row->>1)::int,
                _row->>3, _row->>4, _row->>5, _row->>6, _time, coalesce(_row->>7, ''), _host,
                _row->>8, coalesce(_row->>9, ''), coalesce(_row->>10, ''), coalesce(_row->>11, '')
            ), 'UTF8'));
        END LOOP;
        INSERT INTO turnlog_events ({event_columns})
        SELECT _firsts[(e->>0)::int] + (e->>1)::int, e->>3, (e->>4)::bigint, e->>5, e->>6, _time,
            (e->>7)::bigint, _host, (e->>8)::bigint, e->>9, e->>10, decode(e->>11, 'hex'), h
        FROM ROWS FROM (jsonb_array_elements(_request->'events'), unnest(_hashes)) AS given(e, h)
        WHERE _firsts[(e->>0)::int] IS NOT NULL;
    END IF;

    IF _wrote THEN
        FOR _i IN 0 .. jsonb_array_length(_request->'writes') - 1 LOOP
            _rows := _request->'writes'->_i->1;
            CASE (_request->'writes'->_i->>0)::int {writes} END CASE;
        END LOOP;
        UPDATE turnlog_head SET position = _last, commits = _commit,
            time = CASE WHEN _last > _head.position THEN _time ELSE time END WHERE id = 1;
    END IF;
    RETURN json_build_object(
        'format', _head.format, 'firsts', _firsts, 'time', _time, 'commit', _commit,
        'epoch', _head.epoch, 'broken', _broken
    );
END $body$
"""


class Function(NamedTuple):
    name: str
    definition: str


@cache
def function() -> Function:
    source = _SOURCE.format(
        settings=" ".join(f"SET {setting}" for setting in PLANNER_SETTINGS),
        checks="".join(f"\nWHEN {n} THEN _fails := {_in_plpgsql(c)};" for c, n in _CHECKS.items()),
        writes="".join(map(_writes_to, _TABLES)),
        event_columns=quoted(shape_of(events).columns),
        first=_FIRST,
    )
    name = f"turnlog_commit_{sha256(source.encode()).hexdigest()[:12]}"
    return Function(name, f"CREATE OR REPLACE FUNCTION {name}{source}")


def request_for(changes: Sequence[Change], **facts: object) -> bytes:
    """The function's argument. `facts` are the lock, the format, the host, its lease and a time."""
    checks: list[Any] = []
    new_events: list[Any] = []
    writes: dict[int, list[Any]] = {}
    for n, change in enumerate(changes, 1):
        checks += [(n, _CHECKS[check], *rest) for check, *rest in change.assumptions]
        latest: dict[str, int] = {}
        for offset, event in enumerate(change.events):
            new_events.append((n, offset, latest.get(event.stream, 0), *event))
            latest[event.stream] = len(new_events)
        for table, wanted in change.writes.items():
            by_kind = (
                [(n, *key) for key in wanted.deleted],
                [(n, *row) for row in wanted.new_rows(table)],
                [(n, *key, values) for key, values in wanted.updated.items()],
                [(n, *key, amount) for key, amount in wanted.added.items()],
            )
            for code, rows in enumerate(by_kind, _CODES[table]):
                if rows:
                    writes.setdefault(code, []).extend(rows)
    request = facts | {
        "changes": [(len(each.events), bool(each.events or each.writes)) for each in changes],
        "checks": checks,
        "events": new_events,
        "writes": sorted(writes.items()),
    }
    return to_json(request, bytes_mode="hex")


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
            outcomes.append(Numbers.at(first, said["time"], said["commit"], said["epoch"]))
        checked += len(change.assumptions)
    return said["format"], outcomes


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
