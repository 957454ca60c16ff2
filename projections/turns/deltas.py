"""What running turns have emitted. It is not history: no event holds it, and it is soon dropped."""

from sqlalchemy import bindparam, select

from turnlog.domain.deciding.index import Delta
from turnlog.projections.storage.rows import Rows, Values
from turnlog.projections.storage.schema import (
    Among,
    Assigned,
    Query,
    given,
    index,
    number,
    position,
    primary,
    table,
    text,
)
from turnlog.projections.turns.table import turns

deltas = table(
    primary,
    "deltas",
    text("session_id", key=True),
    text("turn_id", key=True),
    number("number", key=True),
    position("before"),  # It comes before the event at this position, and after all earlier ones.
    number("commit", assigned=Assigned.COMMIT),
    number("version"),
    text("writer"),
    number("sequence"),
    text("json"),
)
index("deltas_commit", deltas.c.commit)

_c = deltas.c
OF_TURN = Query(
    select(deltas)
    .where(_c.session_id == bindparam("id"), _c.turn_id == bindparam("turn_id"))
    .where(_c.number > given("after"))
    .order_by(_c.number)
)
SINCE = Query(
    select(deltas).where(_c.commit > given("commit"), Among(_c.session_id.concat(""), "ids"))
)
_streamed = select(*_c["session_id", "turn_id"]).distinct().subquery("streamed")
_ended_at = select(turns.c.ended_at).where(
    turns.c.session_id == _streamed.c.session_id, turns.c.id == _streamed.c.turn_id
)
ENDED_BEFORE = Query(select(_streamed).where(_ended_at.scalar_subquery() < given("time")))


def store(
    rows: Rows, key: tuple[str, str, int], delta: Delta | None, before: int, commit: int
) -> None:
    """A delta that is already stored can only be removed, or have its text blanked."""
    if delta is None:
        rows.delete(deltas, *key)
    elif rows.known[deltas].get(key):
        rows.update(deltas, *key, json=delta.json)
    else:
        named = dict(zip(("session_id", "turn_id", "number"), key, strict=True))
        rows.insert(deltas, before=before, commit=commit, **named, **delta._asdict())


def delta_of(values: Values) -> Delta:
    *_, version, writer, sequence, json = values
    return Delta(json, version, writer, sequence)
