"""Turns, and the spans that place them in segments, through which a copy inherits them."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import bindparam, exists, func, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.index import KnownTurn, Span
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import ERASED_MESSAGE, Role
from turnlog.domain.states import TurnStatus
from turnlog.projections import transcripts
from turnlog.projections.projection import Place, Projection, to_datetime
from turnlog.projections.rows import Row, Rows, Values, damaged
from turnlog.projections.schema import Query, derived, index, number, table, text
from turnlog.projections.sessions import sessions, stored
from turnlog.projections.transcripts import Entry, chain, window
from turnlog.projections.view import View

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
)
index("spans_start", spans.c.segment, spans.c.start)

_in_chain = (spans.c.segment == chain.c.id) & (spans.c.start < chain.c.upper)
_spans = select(*spans.c["start", "stop", "turn_id"], *chain.c["upper", "session_id"]).join_from(
    chain, spans, _in_chain
)
_SPANS = Query(_spans)
_of_turn = (spans.c.segment == chain.c.id) & (spans.c.turn_id == bindparam("turn_id"))
_start = select(spans.c.start).where(_of_turn).scalar_subquery()
_stop = select(spans.c.stop).where(_of_turn).scalar_subquery()
_opened_at = select(turns.c.position).where(
    turns.c.session_id == chain.c.session_id, turns.c.id == bindparam("turn_id")
)
# Asked link by link, so that these are look-ups by key on any planner.
_parts = select(_start, _stop, *chain.c["upper", "session_id"]).where(_start < chain.c.upper)
_PARTS = Query(_parts)
_OPENING = Query(_parts.where(_opened_at.scalar_subquery() > chain.c.id).limit(1))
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
        chain.join(spans, _in_chain).join(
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
LOST_END = Query(  # How far a turn once reached in a session, if it has lost messages there.
    select(func.max(spans.c.stop))
    .join_from(_held_by, spans, spans.c.segment == _held_by.c.id)
    .where(_held_by.c.session_id == bindparam("id"), spans.c.turn_id == bindparam("turn_id"), _lost)
)
_own = turns.c.session_id == bindparam("id")
_UNSTARTED = Query(select(turns).where(_own, turns.c.number.is_(None)))
FED_BY = Query(select(turns.c.id).where(_own, turns.c.message_id == bindparam("message_id")))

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
        rows.insert(spans, segment=segment, turn_id=event.turn_id, start=event.index, stop=stop)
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


class Turn(Frozen):
    """One turn of a transcript.

    Its messages are `transcript[start:end]`; both are None if it never started. `session_id`
    names where it ran, which for an inherited turn is a source. `position` is where it started
    in the log, so `read.at(position).context(session_id)` is what the model was first sent.
    """

    id: str
    session_id: str
    status: TurnStatus
    inferred: bool
    previous_id: str | None
    message_id: str | None
    start: int | None
    end: int | None
    usage: Verbatim[JsonObject | None]
    position: int
    started_at: datetime
    ended_at: datetime | None


def known(row: Row) -> KnownTurn:
    return KnownTurn(
        id=row["id"],
        status=TurnStatus(row["status"]),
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
    cut = any(stop > upper for _, stop, upper, _ in parts)
    return Span(known(rows.get(turns, owner, turn_id)), start, min(stop, upper), stop, cut)


def turn_before(rows: Rows, session: Row, length: int) -> KnownTurn | None:
    kept = window(session, 0, length)
    turn_id = rows.scalar(_LAST_TURN, **kept)
    if turn_id is None:
        return None
    [(*_, owner)] = rows.fetch(_OPENING, turn_id=turn_id, **kept)
    return known(rows.get(turns, owner, turn_id))


def placed_turns(rows: Rows, session: Row) -> list[Row]:
    """Each once, though a turn that went on after a rewind lies in several segments."""
    return list({row["id"]: row for row in rows.whole(turns, _PLACED, **window(session))}.values())


def _extents(rows: Rows, session: Row) -> dict[str, tuple[int, int]]:
    parts: defaultdict[str, list[Values]] = defaultdict(list)
    for start, stop, turn_id, upper, _ in sorted(rows.fetch(_SPANS, **window(session))):
        parts[turn_id].append((start, min(stop, upper)))
    return {turn_id: (found[0][0], found[-1][1]) for turn_id, found in parts.items()}


def read_turns(view: View, session_id: str) -> list[Turn]:
    session = stored(view.rows, session_id)
    extents = _extents(view.rows, session)
    found = placed_turns(view.rows, session)
    if len(found) != session["turns"]:
        raise damaged(f"turns of session {session_id!r} are missing")
    found += view.rows.whole(turns, _UNSTARTED, id=session_id)
    found.sort(key=lambda row: (row["status"] == TurnStatus.QUEUED, row["position"]))
    usages = view.by_position([row["usage"] for row in found if row["usage"]], "{}")
    return [_turn(row, extents, usages.get(row["usage"])) for row in found]


def _turn(row: Row, extents: dict[str, tuple[int, int]], usage: JsonObject | None) -> Turn:
    start, end = extents[row["id"]] if row["number"] else (None, None)
    same = ("id", "session_id", "status", "inferred", "previous_id", "message_id", "position")
    return Turn(
        start=start,
        end=end,
        usage=usage or jsontext.decode(row["totals"] or "null"),
        started_at=to_datetime(row["started_at"]),
        ended_at=None if row["ended_at"] is None else to_datetime(row["ended_at"]),
        **{name: row[name] for name in same},
    )


def read_entries(view: View, session_id: str, limit: int | None) -> list[Entry]:
    session = stored(view.rows, session_id)
    placed = transcripts.entries(view.rows, session, transcripts.start_of_last(session, limit))
    values = view.values([entry.body for entry in placed], ERASED_MESSAGE)
    extents = _extents(view.rows, session).items()
    turn_at = {place: turn_id for turn_id, extent in extents for place in range(*extent)}
    return [
        Entry(
            index=entry.place,
            message=message,
            role=Role(entry.role),
            turn_id=turn_at.get(entry.place),
            time=to_datetime(entry.time),
        )
        for entry, message in zip(placed, values, strict=True)
    ]
