"""Summaries that stand in for the start of a transcript.

A session's summaries form a stack in which each covers more than the one beneath. Cutting the
transcript pops those that reach past the cut, so the top one always applies.
"""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import session_events as events
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import (
    Query,
    derived,
    given,
    index,
    number,
    position,
    table,
    text,
)

summaries = table(
    derived,
    "summaries",
    position("position", key=True),
    text("session_id"),
    text("turn_id"),
    number("covers"),
    number("in_turn"),
    position("beneath", null=True),
)
index("summaries_turn", summaries.c.session_id, summaries.c.turn_id)

_columns = summaries.c["position", "covers", "in_turn", "beneath"]
_stack = select(*_columns).where(summaries.c.position == given("top")).cte("stack", recursive=True)
_stack = _stack.union_all(
    select(*_columns)
    .join_from(_stack, summaries, summaries.c.position == _stack.c.beneath)
    .where(summaries.c.position < _stack.c.position)
)
STACK = Query(select(_stack.c.position))
_TOP_WITHIN = Query(
    select(_stack.c.position)
    .where(_stack.c.covers <= given("length"))
    .where((_stack.c.in_turn == 0) | (_stack.c.position < given("before")))
    .limit(1)
)
OF_SESSION = Query(
    select(*summaries.c["position", "covers"]).where(summaries.c.session_id == bindparam("id"))
)
_EVER = 2**62

projection = Projection()


def top_within(rows: Rows, session: Row, length: int, before: int | None = None) -> int | None:
    """The summary that applies to a session's first `length` messages.

    One that a turn may have written counts only if it was recorded `before` a position.
    """
    top = session["summary"]
    if top is None:
        return None
    found: int | None = rows.scalar(_TOP_WITHIN, top=top, length=length, before=before or _EVER)
    return found


@projection.on(events.TranscriptCompacted)
def _compacted(rows: Rows, event: events.TranscriptCompacted, at: Moment) -> None:
    beneath = top_within(rows, rows.get(sessions, event.subject), event.covers - 1)
    facts = event.subject, event.turn_id, event.covers, int(event.in_turn)
    rows.append(summaries, at.position, *facts, beneath)
