"""The requests that a model was sent, put together again from what they refer to."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.session_events import RequestRecorded, RequestTextStored
from turnlog.domain.commands.requests import SUMMARY
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.projections.sessions.table import sessions, stored
from turnlog.projections.storage.projection import Moment, Projection, to_datetime
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, number, position, table, text, time
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.readers import at_revision, messages_of
from turnlog.projections.turns.table import turn_row

requests = table(
    derived,
    "requests",
    text("session_id", key=True),
    text("turn_id", key=True),  # Empty outside any turn.
    position("position", key=True),
    time("time"),
    number("revision"),
    text("parts"),
    position("summary", null=True),
    number("settings", null=True),
)

request_texts = table(
    derived,
    "request_texts",
    text("session_id", key=True),
    number("version", key=True),
    position("body"),
)

_of_session = select(requests).where(requests.c.session_id == bindparam("id"))
_OF_SESSION = Query(_of_session.order_by(requests.c.position))
_OF_TURN = Query(
    _of_session.where(requests.c.turn_id == bindparam("turn_id")).order_by(requests.c.position)
)

projection = Projection()


@projection.on(RequestTextStored)
def _brought(rows: Rows, event: RequestTextStored, at: Moment) -> None:
    key = {"session_id": event.subject, "version": event.originator_version}
    rows.insert(request_texts, body=at.position, **key)


@projection.on(RequestRecorded)
def _recorded(rows: Rows, event: RequestRecorded, at: Moment) -> None:
    facts = event.revision, jsontext.encode(event.parts), event.summary, event.settings
    rows.append(requests, event.subject, event.turn_id or "", at.position, at.time, *facts)


class ModelRequest(Frozen):
    """What a model was sent. It led to the replies whose entry ids come next after `position`."""

    position: int
    time: datetime
    turn_id: str | None
    messages: Verbatim[list[JsonObject]]
    settings: Verbatim[JsonObject | None]


def read_requests(view: View, session_id: str, turn_id: str | None) -> list[ModelRequest]:
    """An inherited turn has those that were recorded before the session was copied."""
    session = asked = stored(view, session_id)
    if turn_id is None:
        found = view.rows.whole(requests, _OF_SESSION, id=session_id)
    else:
        session = view.rows.get(sessions, turn_row(view.rows, asked, turn_id)["session_id"])
        found = view.rows.whole(requests, _OF_TURN, id=session["id"], turn_id=turn_id)
        found = [row for row in found if session is asked or row["position"] < asked["created"]]
    return [_request(view, session, row) for row in found]


def _request(view: View, session: Row, row: Row) -> ModelRequest:
    settings = row["settings"] and _brought_text(view, session, row["settings"], "{}")
    return ModelRequest(
        position=row["position"],
        time=to_datetime(row["time"]),
        turn_id=row["turn_id"] or None,
        messages=list(_messages(view, at_revision(view.rows, session, row["revision"]), row)),
        settings=settings,
    )


def _messages(view: View, session: Row, row: Row) -> Iterator[JsonObject]:
    for part in jsontext.decode(row["parts"]):
        if isinstance(part, list):
            yield from messages_of(view, session, *part)
        elif part == SUMMARY:
            yield view.value(row["summary"], None, ERASED_MESSAGE)
        else:
            yield _brought_text(view, session, part, ERASED_MESSAGE)


def _brought_text(view: View, session: Row, version: int, erased: str) -> JsonObject:
    body = view.rows.get(request_texts, session["id"], version)["body"]
    value: JsonObject = view.value(body, None, erased)
    return value
