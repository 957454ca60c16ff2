"""Turns, and the spans that place them in segments, through which a copy inherits them."""

from sqlalchemy import bindparam, exists, func, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.index import KnownTurn, Span
from turnlog.domain.states import TurnStatus
from turnlog.projections import transcripts
from turnlog.projections.lineage import copies
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, index, number, table, text
from turnlog.projections.transcripts import chain, window

turns = table(
    derived,
    "turns",
    text("session_id", key=True),
    text("id", key=True),
    text("status"),
    number("position"),  # Where it started; until then, where it was queued.
    number("input"),
    text("message_id", null=True),
    number("number", null=True),  # Its place among the transcript's turns, once it has started.
    text("previous_id", null=True),
    text("next_id", null=True),  # The queued turn that its end started.
    number("inferred"),
    number("usage", null=True),
    text("totals", null=True),
    number("started_at"),
    number("ended_at", null=True),
)
index(
    "turns_message", turns.c.session_id, turns.c.message_id, where=turns.c.message_id.is_not(None)
)

spans = table(
    derived,
    "spans",
    number("segment", key=True),
    text("turn_id", key=True),
    number("start"),
    number("stop"),
    number("opens"),  # Whether it has the turn's input. If not, the turn began in an earlier one.
)
index("spans_start", spans.c.segment, spans.c.start)

_in_chain = (spans.c.segment == chain.c.id) & (spans.c.start < chain.c.upper)
_spans = select(*spans.c["start", "stop", "turn_id"], *chain.c["upper", "session_id"]).join_from(
    chain, spans, _in_chain
)
SPANS = Query(_spans)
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
        chain.join(spans, _in_chain & (spans.c.opens == 1)).join(
            turns, (turns.c.session_id == chain.c.session_id) & (turns.c.id == spans.c.turn_id)
        )
    )
)
_held_by, _later = transcripts.segments, transcripts.segments.alias("later")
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

projection = Projection()


@projection.on(events.TurnQueued)
def _queued(rows: Rows, event: events.TurnQueued, at: Place) -> None:
    rows.insert(
        turns,
        session_id=event.subject,
        id=event.turn_id,
        status=TurnStatus.QUEUED.value,
        position=at.position,
        input=at.position,
        message_id=event.message_id,
        inferred=0,
        started_at=at.time,
    )


@projection.on(events.TurnOpened)
def _opened(rows: Rows, event: events.TurnOpened, at: Place) -> None:
    admitted = event if isinstance(event, events.TurnAdmitted) else None
    write = rows.replace if admitted and admitted.dequeued else rows.insert
    write(
        turns,
        session_id=event.subject,
        id=event.turn_id,
        status=(TurnStatus.RUNNING if admitted else TurnStatus.COMPLETED).value,
        position=at.position,
        input=event.shared or at.position,
        message_id=admitted and admitted.message_id,
        number=event.number,
        previous_id=event.previous_id,
        inferred=int(not admitted),
        started_at=at.time,
    )
    rows.update(sessions, event.subject, turns=event.number)
    if admitted:
        rows.update(sessions, event.subject, active_turn_id=event.turn_id, active_start=event.index)


@projection.on(events.MessagePlaced)
def _spanned(rows: Rows, event: events.MessagePlaced, _: Place) -> None:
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
        rows.update(sessions, event.subject, span_turn_id=event.turn_id)


@projection.on(events.SessionCopied, events.TranscriptRewound)
def _cut(rows: Rows, event: events.SessionCopied | events.TranscriptRewound, _: Place) -> None:
    rows.update(sessions, event.subject, turns=event.turns, span_turn_id=None)


@projection.on(events.TurnPaused, events.TurnResumed)
def _paused_or_resumed(rows: Rows, event: events.TurnPaused | events.TurnResumed, _: Place) -> None:
    waiting = isinstance(event, events.TurnPaused)
    status = TurnStatus.WAITING if waiting else TurnStatus.RUNNING
    rows.update(turns, event.subject, event.turn_id, status=status.value)
    rows.update(sessions, event.subject, waiting=int(waiting))


@projection.on(events.TurnEnded)
def _ended(rows: Rows, event: events.TurnEnded, at: Place) -> None:
    ending = {"status": event.status.value, "ended_at": at.time, "next_id": event.next_turn_id}
    rows.update(turns, event.subject, event.turn_id, **ending)
    rows.update(sessions, event.subject, active_turn_id=None, active_start=None, waiting=0)


@projection.on(events.TurnRetracted)
def _retracted(rows: Rows, event: events.TurnRetracted, at: Place) -> None:
    status = TurnStatus.CANCELLED.value
    rows.update(turns, event.subject, event.turn_id, status=status, ended_at=at.time)


@projection.on(events.UsageRecorded)
def _used(rows: Rows, event: events.UsageRecorded, at: Place) -> None:
    replaced = jsontext.decode(rows.get(turns, event.subject, event.turn_id)["totals"] or "{}")
    usage = jsontext.decode(rows.get(sessions, event.subject)["usage"])
    for name in replaced | event.totals:
        usage[name] = usage.get(name, 0) - replaced.get(name, 0) + event.totals.get(name, 0)
    totals = jsontext.encode(event.totals)
    rows.update(turns, event.subject, event.turn_id, usage=at.position, totals=totals)
    rows.update(sessions, event.subject, usage=jsontext.encode(usage))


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


def lost_end(rows: Rows, session: Row, turn_id: str) -> int:
    """How far a turn once reached in this session, if it has lost messages here; otherwise 0."""
    cut = rows.scalar(transcripts.LOWEST_CUT, id=session["id"], revision=0)
    if cut is None:
        return 0
    own: int = rows.scalar(_LOST_END, id=session["id"], turn_id=turn_id) or 0
    first = rows.get(transcripts.segments, session["created"])
    inherited = span_of(rows, session | {"segment": first["id"], "length": first["base"]}, turn_id)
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


def placed_turns(rows: Rows, session: Row) -> list[Row]:
    return rows.whole(turns, _PLACED, **window(session))
