"""Unsent input, and the submissions that send it.

Only the submissions are a projection. Commands write the input directly: it is not history, so no
event holds its text, and a rebuild leaves it alone.
"""

from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import bindparam, literal_column, select

from turnlog.domain.aggregates.session_events import SubmissionBegun, SubmissionSettled
from turnlog.domain.commands.submissions import status_of
from turnlog.domain.deciding.index import KnownSubmission
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.states import SubmissionStatus
from turnlog.domain.values.unsent import Typed, Unsent
from turnlog.projections import format_1_inputs
from turnlog.projections.sessions.table import stored
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows, damaged
from turnlog.projections.storage.schema import (
    Query,
    derived,
    index,
    number,
    primary,
    table,
    text,
    time,
)
from turnlog.projections.storage.view import View

unsent = table(
    primary,
    "unsent",
    text("session_id", key=True),
    number("version"),
    number("conflicts"),
    text("padding"),
    text("document"),
)
_has_conflicts = unsent.c.conflicts > literal_column("0")
index("unsent_conflicts", unsent.c.session_id, where=_has_conflicts)

typed_times = table(primary, "typed_times", text("session_id", key=True), time("saved_at"))

_PADDING = " " * 1002
"""SQLite can leave copies behind when it moves a row between pages, but it moves only the first
1,002 bytes. The rest lies in overflow pages, which it zeroes when the row is replaced. With the
text out there, erasing one input needs no rewriting of the others."""

submissions = table(
    derived,
    "submissions",
    text("session_id", key=True),
    text("id", key=True),
    number("revision"),
    text("status"),
    text("host"),
)
_is_pending = submissions.c.status == literal_column(f"'{SubmissionStatus.PENDING}'")
index("submissions_pending", submissions.c.session_id, where=_is_pending)

_WITH_CONFLICTS = Query(select(unsent).where(_has_conflicts))
_PENDING = Query(
    select(submissions).where(submissions.c.session_id == bindparam("id"), _is_pending)
)

projection = Projection()


@projection.on(SubmissionBegun)
def _begun(rows: Rows, event: SubmissionBegun, _: Moment) -> None:
    rows.insert(
        submissions,
        session_id=event.subject,
        id=event.submission_id,
        revision=event.revision,
        status=SubmissionStatus.PENDING.value,
        host=event.host,
    )


@projection.on(SubmissionSettled)
def _settled(rows: Rows, event: SubmissionSettled, _: Moment) -> None:
    status = SubmissionStatus.ACCEPTED if event.accepted else SubmissionStatus.REJECTED
    rows.update(submissions, event.subject, event.submission_id, status=status.value)


class InputConflict(Frozen):
    """Text that was saved from `revision`, which another save had already replaced."""

    id: str
    revision: int
    content: Verbatim[JsonObject | None]


class Submission(Frozen):
    """A send that is not settled, with the content that it was for."""

    id: str
    status: SubmissionStatus
    revision: int
    digest: str
    content: Verbatim[JsonObject | None]


class UnsentInput(Frozen):
    """What a person has typed and not sent. `content` is None if there is nothing."""

    content: Verbatim[JsonObject | None]
    revision: int
    needs_review: bool
    conflicts: list[InputConflict]
    submission: Submission | None


def store(rows: Rows, session_id: str, value: Unsent | None) -> None:
    rows.delete(unsent, session_id)
    if value is not None:
        facts = {"version": value.version, "conflicts": len(value.conflicts), "padding": _PADDING}
        rows.insert(unsent, session_id=session_id, document=document_of(value), **facts)


def document_of(value: Unsent) -> str:
    return jsontext.encode(value._replace(version=1))  # Only hosts need the real one.


def unsent_of(rows: Rows, session_id: str) -> Unsent:
    row = rows.find(unsent, session_id)
    return Unsent() if row is None else from_row(row)


def from_row(row: Row) -> Unsent:
    try:
        return parse(row["document"])._replace(version=int(row["version"]))
    except (ValueError, TypeError):
        raise damaged(unreadable(row["session_id"])) from None


def unreadable(session_id: object) -> str:
    return f"the unsent input of session {session_id!r} is unreadable"


def parse(document: str) -> Unsent:
    """Raises `ValueError` or `TypeError` unless it has the form that `store` gives it."""
    value = _document().validate_json(document, strict=True)
    for typed in filter(None, (value.current, value.sending, *value.conflicts.values())):
        if typed.content is not None and not isinstance(jsontext.decode(typed.content), dict):
            raise ValueError("An input is a JSON object.")
    return value


@cache
def _document() -> TypeAdapter[Unsent]:
    return TypeAdapter(Unsent)


def all_conflicts(view: View) -> list[tuple[str, str]]:
    """The session and id of every conflict copy."""
    if view.format == 1:
        return format_1_inputs.all_conflicts(view.log)
    found = view.log.whole(unsent, _WITH_CONFLICTS)
    pairs = [(row["session_id"], name) for row in found for name in from_row(row).conflicts]
    return sorted(pairs, key=lambda pair: pair[1])


def stored_input(view: View, session_id: str) -> Unsent:
    read = format_1_inputs.unsent_of if view.format == 1 else unsent_of
    return read(view.log, session_id)


def read_input(view: View, session_id: str) -> UnsentInput:
    if view.until is not None:
        raise InvalidInput("Unsent input has no history. Read it from the present log.")
    user_activity = stored(view, session_id)["user_activity"]
    found = stored_input(view, session_id)
    conflicts = sorted(found.conflicts.items(), key=lambda item: (item[1].revision, item[0]))
    return UnsentInput(
        content=_content(found.current),
        revision=found.current.revision,
        needs_review=found.current.needs_review(user_activity),
        conflicts=[
            InputConflict(id=name, revision=typed.revision, content=_content(typed))
            for name, typed in conflicts
        ],
        submission=_unsettled(view, session_id, found.sending or Typed()),
    )


def known_submission(row: Row) -> KnownSubmission:
    return KnownSubmission(row["revision"], SubmissionStatus(row["status"]), row["host"])


def _unsettled(view: View, session_id: str, sent: Typed) -> Submission | None:
    pending = view.rows.whole(submissions, _PENDING, id=session_id)
    if not pending:
        return None
    return Submission(
        id=pending[0]["id"],
        status=status_of(known_submission(pending[0]), view.is_alive),
        revision=pending[0]["revision"],
        content=_content(sent),
        digest=jsontext.fingerprint(sent.content or "null"),
    )


def _content(typed: Typed) -> JsonObject | None:
    content: JsonObject | None = jsontext.decode(typed.content or "null")
    return content
