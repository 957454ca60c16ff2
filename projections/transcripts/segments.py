"""Transcripts, as chains of segments.

A segment holds the messages that one session added from index `base` on, and points at the
segment that has those before. A copy, a rewind and a rewrite each start a segment and change no
row, so a prefix is shared and stays as it was.
"""

from typing import Any, NamedTuple

from sqlalchemy import (
    CTE,
    ColumnElement,
    Join,
    Select,
    bindparam,
    exists,
    func,
    literal_column,
    select,
)

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.values.messages import Role
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows, damaged
from turnlog.projections.storage.schema import (
    Query,
    derived,
    given,
    index,
    lesser,
    number,
    position,
    table,
    text,
    time,
)
from turnlog.projections.transcripts.summaries import summaries, top_within

segments = table(
    derived,
    "segments",
    position("id", key=True),  # That of the event that started it.
    text("session_id"),
    position("parent", null=True),
    number("base"),
    number("revision"),
    # How the session's transcript stood when the segment started
    position("system_message", null=True),
    number("system_count"),
    position("summary", null=True),
    position("preview", null=True),
)
index("segments_session", segments.c.session_id, segments.c.revision)

messages = table(
    derived,
    "messages",
    position("segment", key=True),
    number("place", key=True),
    position("body"),
    position("placed"),  # The event that placed it, or 0 if that one brought the body.
    number("revision"),
    number("partial"),
    text("role"),
    time("time"),
)

system_messages = table(
    derived,
    "system_messages",
    text("session_id", key=True),
    number("revision", key=True),
    position("body"),
)


def chain_of(first: Select[Any], lower: ColumnElement[int]) -> CTE:
    """The segments that hold the indexes from `lower` on, each visible below its own `upper`."""
    links = first.add_columns(lower.label("lower")).cte("chain", recursive=True)
    return links.union_all(
        select(*LINK, lesser(links.c.base, links.c.upper), links.c.lower)
        .join_from(links, segments, segments.c.id == links.c.parent)
        .where(links.c.base > links.c.lower, segments.c.id < links.c.id)
    )


def messages_in(links: CTE) -> Join:
    within = (messages.c.place < links.c.upper) & (messages.c.place >= links.c.lower)
    return links.join(messages, (messages.c.segment == links.c.id) & within)


LINK = segments.c["id", "session_id", "parent", "base"]
_first = select(*LINK, given("upper").label("upper")).where(segments.c.id == given("segment"))
chain = chain_of(_first, given("lower"))
"""The chain of the stretch of transcript that `window` names."""
_visible = messages_in(chain)
_BODIES = Query(select(*messages.c["place", "body"]).select_from(_visible))
_ENTRIES = Query(
    select(*messages.c["place", "body", "placed", "partial", "role", "time"]).select_from(_visible)
)
_HOLDER = Query(select(chain.c.id).where(chain.c.base < chain.c.upper).order_by(chain.c.id.desc()))
_ANY_INPUT = Query(
    select(literal_column("1")).select_from(_visible).where(messages.c.role == "user").limit(1)
)
LOWEST_CUT = Query(
    select(func.min(segments.c.base)).where(
        segments.c.session_id == bindparam("id"), segments.c.revision > given("revision")
    )
)

_since_cut = exists().where(
    segments.c.session_id == summaries.c.session_id,
    segments.c.id > summaries.c.position,
    segments.c.base < summaries.c.covers,
)
INTACT_SUMMARY = Query(  # The last through a turn, of those whose messages are all still there.
    select(*summaries.c["position", "covers"])
    .where(summaries.c.session_id == bindparam("id"), summaries.c.turn_id == bindparam("turn_id"))
    .where(~_since_cut)
    .order_by(summaries.c.position.desc())
    .limit(1)
)

SPOKEN = (Role.USER, Role.ASSISTANT)
_PREVIEW_REACH = 4

projection = Projection()


@projection.on(events.SessionCreated)
def _created(rows: Rows, event: events.SessionCreated, at: Moment) -> None:
    rows.insert(
        segments, id=at.position, session_id=event.subject, base=0, revision=0, system_count=0
    )


@projection.on(events.SessionCopied, events.TranscriptRewound)
def _cut(rows: Rows, event: events.SessionCopied | events.TranscriptRewound, at: Moment) -> None:
    """A retry also leaves out any summary that the replaced turn, or a later one, produced."""
    if isinstance(event, events.SessionCopied):
        old, revision, before = rows.get(sessions, event.source_id), 0, event.replaces
    else:
        old, revision, before = rows.get(sessions, event.subject), event.revision, None
    length = event.length
    tail = entries(rows, old, max(length - _PREVIEW_REACH, 0), length) if length else []
    rows.insert(
        segments,
        id=at.position,
        session_id=event.subject,
        parent=rows.scalar(_HOLDER, **window(old, length - 1, length)) if length else None,
        base=length,
        revision=revision,
        system_message=old["system_message"] if length else None,
        system_count=min(old["system_count"], length),
        summary=top_within(rows, old, length, before),
        preview=next((entry.body for entry in reversed(tail) if entry.role in SPOKEN), None),
    )


@projection.on(events.MessagePlaced)
def _placed(rows: Rows, event: events.MessagePlaced, at: Moment) -> None:
    segment = rows.get(sessions, event.subject)["segment"]
    body, placed = (event.shared, at.position) if event.shared else (at.position, 0)
    partial = int(type(event) is events.MessageAppended and event.partial)
    facts = event.revision, partial, event.role.value, at.time
    rows.append(messages, segment, event.index, body, placed, *facts)


@projection.on(events.LeadReplaced)
def _system_message_replaced(rows: Rows, event: events.LeadReplaced, at: Moment) -> None:
    rows.append(system_messages, event.subject, event.revision, at.position)


class Placed(NamedTuple):
    place: int
    body: int
    placed: int
    partial: int
    role: str
    time: int

    @property
    def id(self) -> int:
        return self.placed or self.body


def window(session: Row, lower: int = 0, upper: int | None = None) -> dict[str, int]:
    """The parameters of a query on `chain`."""
    upper = session["length"] if upper is None else upper
    return {"segment": session["segment"], "lower": lower, "upper": upper}


def as_it_began(rows: Rows, session: Row) -> Row:
    """A session's row with the transcript that it started with: for a copy, what it inherited."""
    first = rows.get(segments, session["created"])
    start = {name: first[name] for name in ("system_message", "summary")}
    return session | start | {"segment": first["id"], "length": first["base"]}


def bodies_of(rows: Rows, session: Row, lower: int = 0, upper: int | None = None) -> list[int]:
    """The positions of the bodies of a stretch of transcript, in order."""
    bounds = window(session, lower, upper)
    found = [body for _, body in sorted(rows.fetch(_BODIES, **bounds))]
    _require_all(session, len(found), bounds)
    if found and lower == 0 and session["system_message"]:
        found[0] = session["system_message"]
    return found


def entries(rows: Rows, session: Row, lower: int, upper: int | None = None) -> list[Placed]:
    bounds = window(session, lower, upper)
    found = sorted(map(Placed._make, rows.fetch(_ENTRIES, **bounds)))
    _require_all(session, len(found), bounds)
    if found and lower == 0 and session["system_message"]:
        found[0] = found[0]._replace(body=session["system_message"], placed=0)
    return found


def has_input_from(rows: Rows, session: Row, start: int) -> bool:
    return bool(rows.fetch(_ANY_INPUT, **window(session, start)))


def _require_all(session: Row, count: int, bounds: dict[str, int]) -> None:
    if count != bounds["upper"] - bounds["lower"]:
        raise damaged(f"messages of session {session['id']!r} are missing")
