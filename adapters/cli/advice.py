"""What to tell someone who names a session that cannot be read. The core advises writers."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from turnlog import Abandoned, BlockingReader, Deleted, NotFound
from turnlog.adapters.report.lineage import events_of
from turnlog.adapters.report.wording import when

_MOST_SUGGESTIONS = 5


@contextmanager
def advising(
    read: BlockingReader, session_id: str | None, moment: int | datetime | None = None
) -> Iterator[None]:
    try:
        yield
    except (NotFound, Deleted, Abandoned):
        if session_id is not None:
            _require_session(read, session_id, moment)
        raise


def _require_session(read: BlockingReader, session_id: str, moment: int | datetime | None) -> None:
    try:
        (read if moment is None else read.at(moment)).session(session_id)
    except (Deleted, Abandoned) as gone:
        raise type(gone)(_about_deleted(read, session_id)) from None
    except NotFound:
        later = None if moment is None else _about_later(read, session_id)
        raise NotFound(later or _about_unknown(read, session_id)) from None


def _about_deleted(read: BlockingReader, session_id: str) -> str:
    said = f"Session {session_id!r} was deleted"
    previous = before = None  # `before` is the last event of an earlier commit.
    advice = f"{said}."
    for event in events_of(read, session_id):
        if previous and previous.time < event.time:
            before = previous
        previous = event
        if event.name == "SessionPurged":
            return f"{said}, and its text was erased at {when(event.time)}."
        if event.name == "SessionDeleted" and before:
            advice = (
                f"{said} at {when(event.time)}. "
                f"`turnlog show` with --at {before.position} reads it as it was."
            )
    return advice


def _about_later(read: BlockingReader, session_id: str) -> str | None:
    for event in events_of(read, session_id):
        if event.name in ("SessionCreated", "SessionCopied"):
            return (
                f"Session {session_id!r} was not in the log yet. It was stored at "
                f"{when(event.time)}, position {event.position}, so give --at a later moment. "
                "An imported conversation appears when it was imported."
            )
    return None


def _about_unknown(read: BlockingReader, session_id: str) -> str:
    said = f"There is no session {session_id!r}."
    if alike := read.sessions(prefix=session_id, limit=_MOST_SUGGESTIONS + 1):
        names = ", ".join(repr(session.id) for session in alike[:_MOST_SUGGESTIONS])
        more = " and others" if len(alike) > _MOST_SUGGESTIONS else ""
        return f"{said} Give the whole id. It is the start of {names}{more}."
    return f"{said} `turnlog list LOG --all` prints every id."
