"""The reader of the context that a model is sent."""

from functools import partial

from sqlalchemy import func, select

from turnlog.domain.context import Transcript, context_of
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import ERASED_MESSAGE
from turnlog.domain.tokens import Count
from turnlog.projections.sessions import stored
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.summaries import summaries
from turnlog.projections.transcripts import chain, messages_of, window
from turnlog.projections.turns import span_of, spans

_earlier = spans.alias("earlier")
_last_before = (
    select(func.max(_earlier.c.start))
    .where(_earlier.c.segment == chain.c.id, _earlier.c.start <= given("lower"))
    .correlate(chain)
    .scalar_subquery()
)
_SPANS_FROM = Query(
    select(*spans.c["start", "stop", "turn_id", "opens"], chain.c.upper).join_from(
        chain,
        spans,
        (spans.c.segment == chain.c.id)
        & (spans.c.start >= func.coalesce(_last_before, given("lower")))
        & (spans.c.start < chain.c.upper),
    )
)


def read_context(
    view: View,
    session_id: str,
    limit: int | None,
    budget: int | None = None,
    count: Count | None = None,
) -> list[JsonObject]:
    session = stored(view.rows, session_id)
    summary, covers = None, 0
    if session["summary"]:
        [summary] = view.values([session["summary"]], ERASED_MESSAGE)
        covers = view.rows.get(summaries, session["summary"])["covers"]
    transcript = Transcript(
        length=session["length"],
        read=partial(messages_of, view, session),
        turns=partial(_turns_from, view.rows, session),
        leading=session["leading"],
        summary=summary,
        covers=covers,
        running_from=session["active_start"] if session["active_turn_id"] else None,
    )
    return context_of(transcript, limit, budget, count)


def _turns_from(rows: Rows, session: Row, lower: int) -> list[range]:
    """The indexes of each turn that has a message at `lower` or later."""
    found: dict[str, range] = {}
    in_order = sorted(rows.fetch(_SPANS_FROM, **window(session, lower)))
    for start, stop, turn_id, opens, upper in in_order:
        if turn_id in found:
            start = found[turn_id].start
        elif not opens and (whole := span_of(rows, session, turn_id)):
            start = whole.start
        found[turn_id] = range(start, min(stop, upper))
    return [turn for turn in found.values() if turn.stop > lower]
