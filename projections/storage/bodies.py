"""The store for bodies: the erasable text of events. Only encryption names its table too.

A body is kept under the position of the event that brought it. Erasing blanks it, and notes the
event that did so. If that event has a body of its own, as a redaction has, it is read instead.
In an encrypted log, a body's salt is sealed with its text, for the digest that its event has.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Column, ColumnElement, LargeBinary, case, cast, column, false, func, select

from turnlog.domain.values import jsontext
from turnlog.projections.storage.rows import Rows, Sql, Values, damaged
from turnlog.projections.storage.schema import Among, Query, given, position, primary, table, text

TABLE = table(
    primary,
    "bodies",
    position("position", key=True),
    Column("salt", LargeBinary),
    text("json", null=True),
    position("erased_by", null=True),
)
_c = TABLE.c
SEALED = "~"  # How an encrypted text begins, and no JSON does.
_events = sqlalchemy.table("turnlog_events", column("position"), column("digest"))
_digest = select(_events.c.digest).where(_events.c.position == _c.position).scalar_subquery()
_sealed_for = case((_c.salt.is_(None), _digest))
_SALT_BYTES = 16
_GET = Query(
    select(*_c["position", "json", "erased_by"], _sealed_for).where(Among(_c.position, "positions"))
)
_ERASED_BY = Query(
    select(*_c["position", "erased_by"])
    .where(Among(_c.position, "positions"))
    .order_by(_c.position)
)
_ERASED_AFTER = Query(
    select(_c.position)
    .where(_c.position <= given("position"), _c.erased_by > given("position"))
    .limit(1)
)
_PAGE, _BYTES_AT_A_TIME = 200, 8 * 2**20


class Body(NamedTuple):
    """`json` is None if it was erased, and the replacement if it was `redacted`."""

    json: str | None
    redacted: bool = False


class StoredBody(NamedTuple):
    """A body as it is stored. Its text comes as bytes, since a damaged one may not be UTF-8."""

    position: int
    salt: bytes | None
    text: bytes | None
    erased_by: int | None
    mistyped: bool  # Whether a text, if there is one, is stored as another type.
    sealed: bytes | None = None  # What is stored, if it is encrypted. Then `text` is opened.

    def as_stored(self) -> tuple[bytes | None, str | None]:
        text = self.sealed or self.text
        return None if self.sealed else self.salt, None if text is None else text.decode()


def put(rows: Rows, at: int, salt: bytes | None, json: str | None, erased_by: int | None) -> None:
    rows.append(TABLE, at, salt, json, erased_by)


def get(rows: Rows, positions: Sequence[int]) -> list[Body]:
    found = _stored(rows, positions)
    if missing := [at for at in positions if at not in found]:
        raise damaged(f"the body at position {missing[0]} is missing")
    later = set(found)
    while later := {by for at in later if (by := found[at][1]) and by > at} - found.keys():
        replacements = _stored(rows, list(later))
        found |= replacements
        later = set(replacements)
    return [_resolved(found, at) for at in positions]


def erase(rows: Rows, positions: Iterable[int], by: int) -> None:
    """Bodies are blanked, never deleted: a delete makes SQLite move rows, leaving copies behind."""
    for at in positions:
        rows.update(TABLE, at, salt=None, json=None, erased_by=by)


def erased_by(sql: Sql | Rows, positions: Iterable[int]) -> dict[int, int | None]:
    """For each of these bodies that is stored, the position of the event that erased it."""
    return dict(sql.fetch(_ERASED_BY, positions=jsontext.encode(list(positions))))


def text_at(at: ColumnElement[Any]) -> ColumnElement[str]:
    """A body's text as part of another query. Where this gives null, ask `get`."""
    return select(_c.json).where(_c.position == at, _c.salt.is_not(None)).scalar_subquery()


def short_text_at(at: ColumnElement[Any], longest: int) -> ColumnElement[str]:
    """As `text_at`, but null for a text of more than `longest` characters."""
    is_short = _c.salt.is_not(None) & (func.length(_c.json) <= longest)
    return select(_c.json).where(_c.position == at, is_short).scalar_subquery()


def start_at(at: ColumnElement[Any], length: int) -> ColumnElement[str]:
    """The first characters of a body as it is stored, as part of another query."""
    return select(func.substr(_c.json, 1, length)).where(_c.position == at).scalar_subquery()


def any_erased_after(sql: Sql, position: int) -> bool:
    """Whether a later event has erased any body up to this position."""
    return bool(sql.fetch(_ERASED_AFTER, position=position))


def scan(sql: Sql, dialect: str, after: int = -(2**63)) -> Iterator[StoredBody]:
    """Every body in order. It asks for their sizes first, and then for as many as fit."""
    sizes, contents = _scan_queries(dialect)
    while page := sql.fetch(sizes, after=after):
        waiting = 0
        for at, size in page:
            waiting += size or 0
            if waiting > _BYTES_AT_A_TIME or at == page[-1][0]:
                yield from _opened(sql, sql.fetch(contents, after=after, until=at))
                after, waiting = at, 0


def stored(sql: Sql, dialect: str, positions: Sequence[int]) -> list[StoredBody]:
    """These bodies with their salts, in order of position."""
    found = sql.fetch(_stored_query(dialect), positions=jsontext.encode(positions))
    return _opened(sql, found)


def _opened(sql: Sql, rows: list[Values]) -> list[StoredBody]:
    found = [StoredBody(*row[:-1]) for row in rows]
    is_sealed = (row[-1] and (row[2] or b"").startswith(SEALED.encode()) for row in rows)
    places = list(compress(range(len(rows)), is_sealed))
    sealed = [(rows[n][2].decode(errors="replace"), rows[n][-1]) for n in places]
    for n, plain in zip(places, sql.opened(sealed) if sealed else (), strict=True):
        salt, text = (plain[:_SALT_BYTES], plain[_SALT_BYTES:]) if plain else (None, None)
        found[n] = found[n]._replace(salt=salt, text=text, sealed=rows[n][2])
    return found


def _stored(rows: Rows, positions: Sequence[int]) -> dict[int, tuple[str | None, int | None]]:
    found = rows.fetch(_GET, positions=jsontext.encode(positions)) if positions else []
    stored = {at: (json, by) for at, json, by, _ in found if json is not None or by is not None}
    sealed = {
        at: (json, digest) for at, json, _, digest in found if digest and str(json)[:1] == SEALED
    }
    for at, plain in zip(
        sealed, rows.sql.opened([*sealed.values()]) if sealed else (), strict=True
    ):
        stored[at] = plain[_SALT_BYTES:].decode() if plain else None, None
    return stored


def _resolved(found: dict[int, tuple[str | None, int | None]], at: int) -> Body:
    (json, by), redacted = found[at], False
    while json is None and by in found and by > at:
        at, redacted = by, True
        json, by = found[at]
    return Body(json, redacted and json is not None)


def _raw_columns(dialect: str) -> list[ColumnElement[Any]]:
    if dialect == "sqlite":
        return [_c.salt, cast(_c.json, LargeBinary), _c.erased_by, func.typeof(_c.json) != "text"]
    return [_c.salt, func.convert_to(_c.json, "UTF8"), _c.erased_by, false()]


@cache
def _stored_query(dialect: str) -> Query:
    found = select(_c.position, *_raw_columns(dialect), _sealed_for).where(
        Among(_c.position, "positions")
    )
    return Query(found.order_by(_c.position))


@cache
def _scan_queries(dialect: str) -> tuple[Query, Query]:
    on_sqlite = dialect == "sqlite"
    size = func.length(cast(_c.json, LargeBinary)) if on_sqlite else func.octet_length(_c.json)
    later = select(_c.position).where(_c.position > given("after")).order_by(_c.position)
    return (
        Query(later.add_columns(size).limit(_PAGE)),
        Query(
            later.add_columns(*_raw_columns(dialect), _sealed_for).where(
                _c.position <= given("until")
            )
        ),
    )
