"""Transcripts, as chains of segments.

A segment holds the messages that one session added from index `base` on, and points at the
segment that has those before. A copy, a rewind and a rewrite each start a segment and change no
row, so a prefix is shared and stays as it was.
"""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func, literal_column, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.baselines import Baseline, digest_of
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.index import Text
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import ERASED_MESSAGE, Role
from turnlog.projections.sessions import sessions, stored
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows, damaged
from turnlog.projections.storage.schema import (
    Query,
    derived,
    given,
    index,
    lesser,
    number,
    table,
    text,
)
from turnlog.projections.storage.view import View, bodies

segments = table(
    derived,
    "segments",
    number("id", key=True),  # The position of the event that started it.
    text("session_id"),
    number("parent", null=True),
    number("base"),
    number("revision"),
    number("lead", null=True),  # The session's lead and summary when the segment started.
    number("summary", null=True),
)
index("segments_session", segments.c.session_id, segments.c.revision)

messages = table(
    derived,
    "messages",
    number("segment", key=True),
    number("place", key=True),
    number("body"),
    text("role"),
    number("time"),
)

_first = select(*segments.c["id", "session_id", "parent", "base"], given("upper").label("upper"))
chain = _first.where(segments.c.id == given("segment")).cte("chain", recursive=True)
"""The segments that hold indexes `lower` to `upper`, each visible below its own `upper`."""
chain = chain.union_all(
    select(*segments.c["id", "session_id", "parent", "base"], lesser(chain.c.base, chain.c.upper))
    .join_from(chain, segments, segments.c.id == chain.c.parent)
    .where(chain.c.base > given("lower"), segments.c.id < chain.c.id)
)
_visible = chain.join(
    messages,
    (messages.c.segment == chain.c.id)
    & (messages.c.place < chain.c.upper)
    & (messages.c.place >= given("lower")),
)
_BODIES = Query(select(*messages.c["place", "body"]).select_from(_visible))
_text = select(bodies.c.json).where(bodies.c.position == messages.c.body).scalar_subquery()
_TEXTS = Query(select(messages.c.place, _text).select_from(_visible))
_ENTRIES = Query(select(*messages.c["place", "body", "role", "time"]).select_from(_visible))
_HOLDER = Query(select(chain.c.id).where(chain.c.base < chain.c.upper).order_by(chain.c.id.desc()))
_ANY_INPUT = Query(
    select(literal_column("1")).select_from(_visible).where(messages.c.role == "user").limit(1)
)
LOWEST_CUT = Query(
    select(func.min(segments.c.base)).where(
        segments.c.session_id == bindparam("id"), segments.c.revision > given("revision")
    )
)

_SPOKEN = (Role.USER, Role.ASSISTANT)
_PREVIEW_REACH = 4

projection = Projection()


@projection.on(events.SessionCreated)
def _created(rows: Rows, event: events.SessionCreated, at: Place) -> None:
    rows.append(segments, at.position, event.subject, None, 0, 0, None, None)
    rows.update(sessions, event.subject, segment=at.position)


@projection.on(events.SessionCopied)
def _copied(rows: Rows, event: events.SessionCopied, at: Place) -> None:
    _continue(rows, event.subject, rows.get(sessions, event.source_id), event.length, 0, at)


@projection.on(events.TranscriptRewound)
def _rewound(rows: Rows, event: events.TranscriptRewound, at: Place) -> None:
    row = rows.get(sessions, event.subject)
    _continue(rows, row["id"], row, event.length, event.revision, at)


def _continue(rows: Rows, session_id: str, old: Row, length: int, revision: int, at: Place) -> None:
    """Let a session go on, in a new segment, from the first `length` messages of `old`."""
    parent = rows.scalar(_HOLDER, **window(old, length - 1, length)) if length else None
    lead = old["lead"] if length else None
    summary = rows.get(sessions, session_id)["summary"]
    tail = entries(rows, old, max(length - _PREVIEW_REACH, 0), length)
    rows.append(segments, at.position, session_id, parent, length, revision, lead, summary)
    rows.update(
        sessions,
        session_id,
        segment=at.position,
        length=length,
        revision=revision,
        stamp=None,
        lead=lead,
        leading=min(old["leading"], length),
        preview=next((entry.body for entry in reversed(tail) if entry.role in _SPOKEN), None),
    )


@projection.on(events.MessagePlaced)
def _placed(rows: Rows, event: events.MessagePlaced, at: Place) -> None:
    row, body, role = rows.get(sessions, event.subject), event.shared or at.position, event.role
    rows.append(messages, row["segment"], event.index, body, role.value, at.time)
    rows.update(
        sessions,
        row["id"],
        length=event.index + 1,
        revision=event.revision,
        stamp=None,
        preview=body if role in _SPOKEN and not event.calls else row["preview"],
    )
    if role is Role.SYSTEM and row["leading"] == event.index:
        rows.update(sessions, row["id"], leading=event.index + 1)


@projection.on(events.LeadReplaced)
def _lead_replaced(rows: Rows, event: events.LeadReplaced, at: Place) -> None:
    rows.update(sessions, event.subject, lead=at.position, revision=event.revision, stamp=None)


@projection.on(events.TranscriptStamped)
def _stamped(rows: Rows, event: events.TranscriptStamped, at: Place) -> None:
    rows.update(sessions, event.subject, revision=event.revision, stamp=at.position)


class Placed(NamedTuple):
    place: int
    body: int
    role: str
    time: int


class Entry(Frozen):
    """A message with what the log knows about it. `time` is the source's own, if it had one."""

    index: int
    message: Verbatim[JsonObject]
    role: Role
    turn_id: str | None
    time: datetime


def window(session: Row, lower: int = 0, upper: int | None = None) -> dict[str, int]:
    """The parameters of a query on `chain`."""
    upper = session["length"] if upper is None else upper
    return {"segment": session["segment"], "lower": lower, "upper": upper}


def bodies_of(rows: Rows, session: Row, lower: int = 0, upper: int | None = None) -> list[int]:
    """The positions of the bodies of a stretch of transcript, in order."""
    bounds = window(session, lower, upper)
    found = [body for _, body in sorted(rows.fetch(_BODIES, **bounds))]
    _require_all(session, len(found), bounds)
    if found and lower == 0 and session["lead"]:
        found[0] = session["lead"]
    return found


def entries(rows: Rows, session: Row, lower: int, upper: int | None = None) -> list[Placed]:
    bounds = window(session, lower, upper)
    found = sorted(map(Placed._make, rows.fetch(_ENTRIES, **bounds)))
    _require_all(session, len(found), bounds)
    if found and lower == 0 and session["lead"]:
        found[0] = found[0]._replace(body=session["lead"])
    return found


def _require_all(session: Row, count: int, bounds: dict[str, int]) -> None:
    if count != bounds["upper"] - bounds["lower"]:
        raise damaged(f"messages of session {session['id']!r} are missing")


def has_input_from(rows: Rows, session: Row, start: int) -> bool:
    return bool(rows.fetch(_ANY_INPUT, **window(session, start)))


def texts_of(view: View, session: Row) -> list[Text]:
    positions = bodies_of(view.rows, session)
    texts = (body or ERASED_MESSAGE for body in view.texts(positions))
    return list(map(Text, positions, texts))


def messages_of(view: View, session: Row, lower: int, upper: int | None = None) -> list[JsonObject]:
    bounds = window(session, lower, upper)
    if view.until is None and not session["lead"]:
        # In the usual case, one query is enough. Anything amiss is left to the general way.
        found = sorted(view.rows.fetch(_TEXTS, **bounds))
        with suppress(ValueError, TypeError):
            values: list[JsonObject] = jsontext.decode_all([body for _, body in found])
            whole = len(values) == len(found) == bounds["upper"] - lower
            if whole and set(map(type, values)) <= {dict}:
                return values
    return view.values(bodies_of(view.rows, session, lower, upper), ERASED_MESSAGE)


def read_transcript(view: View, session_id: str, limit: int | None) -> list[JsonObject]:
    session = stored(view.rows, session_id)
    return messages_of(view, session, 0 if limit is None else max(session["length"] - limit, 0))


def read_baseline(view: View, session_id: str) -> Baseline:
    session = stored(view.rows, session_id)
    digest = digest_of(message.json for message in texts_of(view, session))
    return Baseline(revision=session["revision"], digest=digest, length=session["length"])
