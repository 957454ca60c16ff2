"""Summaries that stand in for the start of a transcript.

A session's summaries form a stack in which each covers more than the one beneath. Cutting the
transcript pops those that reach past the cut, so the top one always applies.
"""

from sqlalchemy import bindparam, exists, select

from turnlog.domain.aggregates import session_events as events
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, given, index, number, table, text
from turnlog.projections.transcripts import segments

summaries = table(
    derived,
    "summaries",
    number("position", key=True),
    text("session_id"),
    text("turn_id"),
    number("covers"),
    number("in_turn"),
    number("beneath", null=True),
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
_since_cut = exists().where(
    segments.c.session_id == summaries.c.session_id,
    segments.c.id > summaries.c.position,
    segments.c.base < summaries.c.covers,
)
LATEST = Query(  # The last summary through a turn, of those whose messages are all still there.
    select(*summaries.c["position", "covers"])
    .where(summaries.c.session_id == bindparam("id"), summaries.c.turn_id == bindparam("turn_id"))
    .where(~_since_cut)
    .order_by(summaries.c.position.desc())
    .limit(1)
)
_EVER = 2**62

projection = Projection()


def _top_within(rows: Rows, session: Row, length: int, before: int = _EVER) -> int | None:
    top = session["summary"]
    if top is None:
        return None
    found: int | None = rows.scalar(_TOP_WITHIN, top=top, length=length, before=before)
    return found


@projection.on(events.TranscriptCompacted)
def _compacted(rows: Rows, event: events.TranscriptCompacted, at: Place) -> None:
    beneath = _top_within(rows, rows.get(sessions, event.subject), event.covers - 1)
    facts = event.subject, event.turn_id, event.covers, int(event.in_turn)
    rows.append(summaries, at.position, *facts, beneath)
    rows.update(sessions, event.subject, summary=at.position)


@projection.on(events.TranscriptRewound)
def _rewound(rows: Rows, event: events.TranscriptRewound, _: Place) -> None:
    top = _top_within(rows, rows.get(sessions, event.subject), event.length)
    rows.update(sessions, event.subject, summary=top)


@projection.on(events.SessionCopied)
def _copied(rows: Rows, event: events.SessionCopied, _: Place) -> None:
    """A retry also leaves out any summary that the replaced turn, or a later one, produced."""
    source = rows.get(sessions, event.source_id)
    top = _top_within(rows, source, event.length, event.replaces or _EVER)
    rows.update(sessions, event.subject, summary=top)
