"""All that is still stored of one owner, as JSON Lines that a person can read.

After a header come each session, its events with their text, its unsent input and its deltas.
"""

from collections.abc import Iterator
from typing import BinaryIO

from sqlalchemy import bindparam, select

from turnlog.adapters.audit.export import check_file, flush, write
from turnlog.adapters.audit.feed import logged, records_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections import inputs
from turnlog.projections.sessions.creations import creations_of
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View
from turnlog.projections.turns.deltas import deltas

_SESSIONS = Query(
    select(sessions)
    .where(sessions.c.owner == bindparam("owner"), sessions.c.id > bindparam("after"))
    .order_by(sessions.c.id)
    .limit(200)
)
_SHOWN = ("id", "presence", "family_id", "root_id", "parent_id", "agent", "origin", "workspace")
_BODIES_AT_A_TIME = 16  # Each can be as large as a message.


def export_owner(view: View, owner: str, file: BinaryIO) -> int:
    check_file(file)
    count = 0
    for line in _lines(view, owner):
        write(file, jsontext.encode(line).encode() + b"\n")
        count += 1
    flush(file)
    return count


def _lines(view: View, owner: str) -> Iterator[JsonObject]:
    yield {"type": "owner", "owner": owner}
    for operation_id in creations_of(view, owner):
        yield from _events(view, f"creation:{operation_id}")
    after = ""
    while page := view.rows.whole(sessions, _SESSIONS, owner=owner, after=after):
        for session in page:
            yield from _session(view, session)
        after = page[-1]["id"]


def _session(view: View, session: Row) -> Iterator[JsonObject]:
    session_id = session["id"]
    yield {"type": "session", "purged": bool(session["purged"])} | {n: session[n] for n in _SHOWN}
    for kind in ("session", "copy", "root"):
        yield from _events(view, f"{kind}:{session_id}")
    unsent = inputs.stored_input(view, session_id)
    for name, typed in {
        "current": unsent.current,
        "sending": unsent.sending,
        **unsent.conflicts,
    }.items():
        if typed is not None and typed.content is not None:
            content = jsontext.decode(typed.content)
            yield {"type": "input", "session_id": session_id, "name": name, "content": content}
    emitted = [] if view.format == 1 else view.log.group(deltas, session_id)
    for row in sorted(emitted, key=lambda row: (row["before"], row["number"])):
        about = {"type": "delta", "session_id": session_id, "turn_id": row["turn_id"]}
        yield about | {"delta": jsontext.decode(row["json"])}


def _events(view: View, stream: str) -> Iterator[JsonObject]:
    for page in records_of(view.log, stream, step=_BODIES_AT_A_TIME):
        for event in logged(view, page, with_bodies=True):
            time = (event.source_time or event.time).isoformat()
            about = {"type": "event", "name": event.name, "session_id": event.session_id}
            yield about | {
                "position": event.position,
                "time": time,
                "data": event.data,
                "body": event.body,
            }
