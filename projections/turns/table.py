"""Turns, and the spans that place them in segments, through which a copy inherits them."""

from sqlalchemy import bindparam, exists, func, select

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.deciding.index import KnownTurn, Span
from turnlog.domain.errors import NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import TurnStatus
from turnlog.projections.sessions.lineage import copies
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import (
    Query,
    derived,
    index,
    number,
    position,
    table,
    text,
    time,
)
from turnlog.projections.transcripts import segments
from turnlog.projections.transcripts.segments import chain, window

turns = table(
    derived,
    "turns",
    text("session_id", key=True),
    text("id", key=True),
    text("status"),
    position("position"),  # Where it started; until then, where it was queued.
    position("input"),
    text("message_id", null=True),
    number("number", null=True),  # Its place among the transcript's turns, once it has started.
    text("previous_id", null=True),
    text("next_id", null=True),  # The queued turn that its end started.
    number("inferred"),
    position("usage", null=True),
    text("totals", null=True),
    number("additions"),  # How often usage was added to what was recorded.
    position("reason", null=True),
    text("deadline", null=True),
    number("stopped"),
    number("pauses"),
    time("started_at"),
    time("ended_at", null=True),
)
index(
    "turns_message", turns.c.session_id, turns.c.message_id, where=turns.c.message_id.is_not(None)
)
index("turns_unstarted", turns.c.session_id, where=turns.c.number.is_(None))

additions = table(
    derived,
    "usage_additions",
    text("session_id", key=True),
    text("turn_id", key=True),
    position("body", key=True),
    text("totals"),
)

spans = table(
    derived,
    "spans",
    position("segment", key=True),
    text("turn_id", key=True),
    number("start"),
    number("stop"),
    number("opens"),  # Whether it has the turn's input. If not, the turn began in an earlier one.
)
index("spans_start", spans.c.segment, spans.c.start)

_in_chain = (spans.c.segment == chain.c.id) & (spans.c.start < chain.c.upper)
_earlier = spans.alias("earlier")
_reaching_in = select(func.max(_earlier.c.start)).where(
    _earlier.c.segment == chain.c.id, _earlier.c.start <= chain.c.lower
)
_in_window = _in_chain & (spans.c.start >= func.coalesce(_reaching_in.scalar_subquery(), 0))
SPANS = Query(
    select(*spans.c["start", "stop", "turn_id"], chain.c.upper).join_from(chain, spans, _in_window)
)
_of_turn = (spans.c.segment == chain.c.id) & (spans.c.turn_id == bindparam("turn_id"))
_start = select(spans.c.start).where(_of_turn).scalar_subquery()
_stop = select(spans.c.stop).where(_of_turn).scalar_subquery()
_opens = select(spans.c.opens).where(_of_turn).scalar_subquery()
# Asked link by link, so that these are look-ups by key on any planner.
_parts = select(_start, _stop, *chain.c["upper", "session_id"]).where(_start < chain.c.upper)
_PARTS = Query(_parts)
_OPENING = Query(_parts.where(_opens == 1).limit(1))
_last_in_link = select(spans.c.turn_id).where(_in_chain).order_by(spans.c.start.desc()).limit(1)
_LAST_TURN = Query(
    select(_last_in_link.scalar_subquery())
    .select_from(chain)
    .where(
        select(func.min(spans.c.start)).where(spans.c.segment == chain.c.id).scalar_subquery()
        < chain.c.upper
    )
    .limit(1)
)
_PLACED = Query(
    select(turns).select_from(
        chain.join(spans, _in_chain & (spans.c.start >= chain.c.lower) & (spans.c.opens == 1)).join(
            turns, (turns.c.session_id == chain.c.session_id) & (turns.c.id == spans.c.turn_id)
        )
    )
)
_held_by, _later = segments.segments, segments.segments.alias("later")
_lost = exists().where(
    _later.c.session_id == _held_by.c.session_id,
    _later.c.id > _held_by.c.id,
    _later.c.base < spans.c.stop,
)
_LOST_END = Query(  # How far a turn once reached in a session, if it has lost messages there.
    select(func.max(spans.c.stop))
    .join_from(_held_by, spans, spans.c.segment == _held_by.c.id)
    .where(_held_by.c.session_id == bindparam("id"), spans.c.turn_id == bindparam("turn_id"), _lost)
)
_own = turns.c.session_id == bindparam("id")
UNSTARTED = Query(select(turns).where(_own, turns.c.number.is_(None)))
_fed = turns.c.message_id == bindparam("message_id")
_FED_BY = Query(select(turns.c.id).where(_own, _fed))
_fed_in_link = select(turns.c.id).where(turns.c.session_id == chain.c.session_id, _fed)
_FED_IN_CHAIN = Query(select(_fed_in_link.scalar_subquery()).select_from(chain))

_UNTOUCHED = {"additions": 0, "stopped": 0, "pauses": 0}

projection = Projection()
usage_projection = Projection()  # Runs after those that ask for `replaced_totals`.


@projection.on(events.TurnQueued)
def _queued(rows: Rows, event: events.TurnQueued, at: Moment) -> None:
    rows.insert(
        turns,
        session_id=event.subject,
        id=event.turn_id,
        status=TurnStatus.QUEUED.value,
        position=at.position,
        input=at.position,
        message_id=event.message_id,
        inferred=0,
        deadline=event.deadline and str(event.deadline),
        **_UNTOUCHED,
        started_at=at.time,
    )


@projection.on(events.TurnOpened)
def _opened(rows: Rows, event: events.TurnOpened, at: Moment) -> None:
    admitted = event if isinstance(event, events.TurnAdmitted) else None
    started = {
        "status": (TurnStatus.RUNNING if admitted else TurnStatus.COMPLETED).value,
        "position": at.position,
        "number": event.number,
        "previous_id": event.previous_id,
        "started_at": at.time,
    }
    if admitted and admitted.dequeued:
        rows.update(turns, event.subject, event.turn_id, **started)
        return
    rows.insert(
        turns,
        session_id=event.subject,
        id=event.turn_id,
        input=event.shared or at.position,
        message_id=admitted and admitted.message_id,
        inferred=int(not admitted),
        **started,
        **_UNTOUCHED,
    )


@projection.on(events.MessagePlaced)
def _spanned(rows: Rows, event: events.MessagePlaced, _: Moment) -> None:
    if event.turn_id is None:
        return
    session = rows.get(sessions, event.subject)
    segment, stop = session["segment"], event.index + 1
    if session["span_turn_id"] == event.turn_id:
        rows.update(spans, segment, event.turn_id, stop=stop)
    else:
        opens = int(isinstance(event, events.TurnOpened))
        rows.insert(
            spans, segment=segment, turn_id=event.turn_id, start=event.index, stop=stop, opens=opens
        )


@projection.on(events.TurnPaused)
def _paused(rows: Rows, event: events.TurnPaused, _: Moment) -> None:
    pauses = rows.get(turns, event.subject, event.turn_id)["pauses"] + 1
    rows.update(turns, event.subject, event.turn_id, status=TurnStatus.WAITING.value, pauses=pauses)


@projection.on(events.TurnResumed)
def _resumed(rows: Rows, event: events.TurnResumed, _: Moment) -> None:
    rows.update(turns, event.subject, event.turn_id, status=TurnStatus.RUNNING.value)


@projection.on(events.TurnEnded)
def _ended(rows: Rows, event: events.TurnEnded, at: Moment) -> None:
    ending: Row = {"status": event.status.value, "ended_at": at.time}
    if event.next_turn_id or event.status is not TurnStatus.COMPLETED:
        reason = at.position if event.has_reason else None
        ending |= {"next_id": event.next_turn_id, "reason": reason, "stopped": int(event.stopped)}
    rows.update(turns, event.subject, event.turn_id, **ending)


@projection.on(events.TurnRetracted)
def _retracted(rows: Rows, event: events.TurnRetracted, at: Moment) -> None:
    ending = {"ended_at": at.time, "reason": at.position if event.has_reason else None}
    rows.update(turns, event.subject, event.turn_id, status=TurnStatus.CANCELLED.value, **ending)


@usage_projection.on(events.UsageEvent)
def _used(rows: Rows, event: events.UsageEvent, at: Moment) -> None:
    key, totals = (event.subject, event.turn_id), jsontext.encode(event.totals)
    if isinstance(event, events.UsageRecorded):
        rows.update(turns, *key, usage=at.position, totals=totals)
    else:
        rows.append(additions, *key, at.position, totals)
        rows.update(turns, *key, additions=rows.get(turns, *key)["additions"] + 1)


def replaced_totals(rows: Rows, event: events.UsageEvent) -> dict[str, int | float]:
    """The totals that an event takes the place of."""
    if isinstance(event, events.UsageAdded):
        return {}
    return dict(jsontext.decode(rows.get(turns, event.subject, event.turn_id)["totals"] or "{}"))


def known(row: Row) -> KnownTurn:
    return KnownTurn(
        id=row["id"],
        status=TurnStatus(row["status"]),
        position=row["position"],
        input=row["input"],
        message_id=row["message_id"],
        number=row["number"],
        inferred=bool(row["inferred"]),
        next_turn_id=row["next_id"],
        usage=row["usage"],
        deadline=row["deadline"] and float(row["deadline"]),
        stopped=bool(row["stopped"]),
        pauses=row["pauses"],
    )


def span_of(rows: Rows, session: Row, turn_id: str) -> Span | None:
    """The chain is followed only as far back as the turn's input."""
    parts = rows.fetch(_OPENING, turn_id=turn_id, **window(session))
    if not parts:
        return None
    start, _, upper, owner = parts[0]
    if upper < session["length"]:  # The turn may go on in later segments.
        parts = sorted(rows.fetch(_PARTS, turn_id=turn_id, **window(session, start)))
    _, stop, upper, _ = parts[-1]
    return Span(known(rows.get(turns, owner, turn_id)), start, min(stop, upper))


def require_span(rows: Rows, session: Row, turn_id: str) -> Span:
    if span := span_of(rows, session, turn_id):
        return span
    known = rows.find(turns, session["id"], turn_id)
    why = " It was rewound or rewritten." if known and known["number"] else ""
    raise NotFound(
        f"The transcript of {session['id']!r} has no turn {turn_id!r}.{why} See `read.turns`."
    )


def turn_row(rows: Rows, session: Row, turn_id: str) -> Row:
    """A turn of the session's own, wherever it is, or one that it inherited."""
    if own := rows.find(turns, session["id"], turn_id):
        return own
    for *_, source_id in rows.fetch(_OPENING, turn_id=turn_id, **window(session)):
        return rows.get(turns, source_id, turn_id)
    raise NotFound(f"Session {session['id']!r} has no turn {turn_id!r}. See `read.turns`.")


def lowest_cut_of(rows: Rows, session: Row, turn_id: str) -> int:
    """How far a turn once reached in this session, if it has lost messages here; otherwise 0."""
    cut = rows.scalar(segments.LOWEST_CUT, id=session["id"], revision=0)
    if cut is None:
        return 0
    own: int = rows.scalar(_LOST_END, id=session["id"], turn_id=turn_id) or 0
    inherited = span_of(rows, segments.as_it_began(rows, session), turn_id)
    return max(own, inherited.end if inherited and cut < inherited.end else 0)


def turn_before(rows: Rows, session: Row, length: int) -> KnownTurn | None:
    kept = window(session, 0, length)
    turn_id = rows.scalar(_LAST_TURN, **kept)
    if turn_id is None:
        return None
    [(*_, owner)] = rows.fetch(_OPENING, turn_id=turn_id, **kept)
    return known(rows.get(turns, owner, turn_id))


def turn_fed_by(rows: Rows, session: Row, message_id: str) -> str | None:
    """The turn that a message fed: one of the session's own, or one that it inherited."""
    own: str | None = rows.scalar(_FED_BY, id=session["id"], message_id=message_id)
    if own is not None or rows.find(copies, session["id"]) is None:
        return own
    candidates: list[str | None] = rows.scalars(
        _FED_IN_CHAIN, message_id=message_id, **window(session)
    )
    for turn_id in filter(None, candidates):
        if (span := span_of(rows, session, turn_id)) and span.turn.message_id == message_id:
            return turn_id
    return None


def placed_turns(rows: Rows, session: Row, lower: int = 0, upper: int | None = None) -> list[Row]:
    """The turns that start in a stretch of transcript, in no order."""
    return rows.whole(turns, _PLACED, **window(session, lower, upper))
