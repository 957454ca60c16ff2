"""The reader of the context that a model is sent."""

from collections.abc import Callable

from sqlalchemy import CTE, bindparam, func, select

from turnlog.domain.context.fitting import Transcript, context_of, first_stretch
from turnlog.domain.context.tokens import Count
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Row, Rows, Values
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.readers import (
    EVERYTHING,
    LAST_MESSAGES,
    SYSTEM_TEXTS,
    messages_of,
    with_last_texts,
)
from turnlog.projections.transcripts.segments import chain, window
from turnlog.projections.transcripts.summaries import summaries
from turnlog.projections.transcripts.tail import Recorder, Tail
from turnlog.projections.turns.table import span_of, spans


def _spans_in(links: CTE) -> Query:
    earlier = spans.alias("earlier")
    reaching_in = select(func.max(earlier.c.start)).where(
        earlier.c.segment == links.c.id, earlier.c.start <= links.c.lower
    )
    first = func.coalesce(reaching_in.correlate(links).scalar_subquery(), 0)
    within = (
        (spans.c.segment == links.c.id) & (spans.c.start >= first) & (spans.c.start < links.c.upper)
    )
    found = select(*spans.c["start", "stop", "turn_id", "opens"], links.c.upper)
    return Query(found.join_from(links, spans, within))


_SPANS, _LAST_SPANS = _spans_in(chain), _spans_in(LAST_MESSAGES)
_SUMMARY = Query(
    select(summaries.c.covers, bodies.text_at(summaries.c.position))
    .join_from(sessions, summaries, summaries.c.position == sessions.c.summary)
    .where(sessions.c.id == bindparam("id"))
)


def read_context(
    view: View,
    session_id: str,
    limit: int | None,
    budget: int | None = None,
    count: Count | None = None,
    recorder: Recorder | None = None,
) -> list[JsonObject]:
    """Across a network, all that a context usually needs comes in the first request."""
    reach = min(first_stretch(limit, budget) or EVERYTHING, EVERYTHING)
    ahead: list[Query] = []
    if view.rows.sql.is_remote:
        ahead = (
            [SYSTEM_TEXTS, _SUMMARY] if budget is None else [SYSTEM_TEXTS, _SUMMARY, _LAST_SPANS]
        )
    session, texts, answers = with_last_texts(view, session_id, reach, ahead)
    first, known = max(session["length"] - reach, 0), dict(zip(ahead, answers, strict=False))

    def read(lower: int, upper: int) -> list[JsonObject]:
        if (lower, upper) == (first, session["length"]):
            return messages_of(view, session, lower, upper, texts)
        near = texts if lower >= first else None
        if near is None and upper <= session["system_count"]:
            near = known.get(SYSTEM_TEXTS)
        wanted = near and [found for found in near if lower <= found[0] < upper]
        return messages_of(view, session, lower, upper, wanted)

    def turns(lower: int) -> list[range]:
        found = known.get(_LAST_SPANS) if lower >= first else None
        if found is None:
            found = view.rows.fetch(_SPANS, **window(session, lower))
        return _turns_from(view.rows, session, lower, found)

    summary, covers = None, 0
    if at := session["summary"]:
        [(covers, text)] = known.get(_SUMMARY) or [(view.rows.get(summaries, at)["covers"], None)]
        summary = view.value(at, text, ERASED_MESSAGE)
    transcript = _transcript(session, read, turns, summary, covers)
    if recorder is not None:
        recorder.begin(session, reach)
        transcript = recorder.watching(transcript)
    return context_of(transcript, limit, budget, count)


def recall_context(
    tail: Tail, limit: int | None, budget: int | None, count: Count | None
) -> list[JsonObject]:
    """As `read_context`, from memory."""
    transcript = _transcript(
        tail.session, tail.messages, tail.turns_from, *tail.summary_and_covers()
    )
    return context_of(transcript, limit, budget, count)


def _transcript(
    session: Row,
    read: Callable[[int, int], list[JsonObject]],
    turns: Callable[[int], list[range]],
    summary: JsonObject | None,
    covers: int,
) -> Transcript:
    return Transcript(
        length=session["length"],
        read=read,
        turns=turns,
        leading=session["system_count"],
        summary=summary,
        covers=covers,
        running_from=session["active_start"] if session["active_turn_id"] else None,
    )


def _turns_from(rows: Rows, session: Row, lower: int, parts: list[Values]) -> list[range]:
    """The indexes of each turn that has a message at `lower` or later."""
    found: dict[str, range] = {}
    for start, stop, turn_id, opens, upper in sorted(parts):
        if turn_id in found:
            start = found[turn_id].start
        elif not opens and (whole := span_of(rows, session, turn_id)):
            start = whole.start
        found[turn_id] = range(start, min(stop, upper))
    return [turn for turn in found.values() if turn.stop > lower]
