"""Unsent input, and the submissions that send it.

Only the submissions are a projection. The slots are written by commands directly: they are not
history, so no event holds their text, and a rebuild leaves them alone.
"""

from sqlalchemy import bindparam, literal_column, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates.session_events import SubmissionBegun, SubmissionSettled
from turnlog.domain.commands.inputs import CONFLICT, CURRENT, SENDING, needs_review
from turnlog.domain.errors import InvalidInput
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.index import Slot
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.states import SubmissionStatus
from turnlog.projections.sessions import stored
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Query, derived, index, number, primary, table, text
from turnlog.projections.storage.view import View

slots = table(
    primary,
    "inputs",
    text("session_id", key=True),
    text("name", key=True),
    number("revision"),
    text("content", null=True),
    number("seen"),
    text("recent"),
)
_is_conflict = slots.c.name < literal_column(f"'{CURRENT}'")  # "conflict-…" sorts first.
index("inputs_conflicts", slots.c.name, slots.c.session_id, where=_is_conflict)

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

CONFLICTS = Query(select(*slots.c["session_id", "name"]).where(_is_conflict).order_by(slots.c.name))
_SLOTS = Query(select(slots).where(slots.c.session_id == bindparam("id")).order_by(slots.c.name))
_PENDING = Query(
    select(submissions).where(submissions.c.session_id == bindparam("id"), _is_pending)
)

projection = Projection()


@projection.on(SubmissionBegun)
def _begun(rows: Rows, event: SubmissionBegun, _: Place) -> None:
    rows.insert(
        submissions,
        session_id=event.subject,
        id=event.submission_id,
        revision=event.revision,
        status=SubmissionStatus.PENDING.value,
        host=event.host,
    )


@projection.on(SubmissionSettled)
def _settled(rows: Rows, event: SubmissionSettled, _: Place) -> None:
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


def slots_of(rows: Rows, session_id: str) -> list[Slot]:
    return list(map(Slot._make, rows.fetch(_SLOTS, id=session_id)))


def read_input(view: View, session_id: str) -> UnsentInput:
    if view.until is not None:
        raise InvalidInput("Unsent input has no history. Read it from the present log.")
    heard = stored(view.rows, session_id)["heard"]
    found = {slot.name: slot for slot in slots_of(view.log, session_id)}
    current = found.get(CURRENT, Slot(session_id, CURRENT))
    return UnsentInput(
        content=_content(current),
        revision=current.revision,
        needs_review=needs_review(current, heard),
        conflicts=[
            InputConflict(id=slot.name, revision=slot.revision, content=_content(slot))
            for slot in sorted(found.values(), key=lambda slot: slot.revision)
            if slot.name.startswith(CONFLICT)
        ],
        submission=_unsettled(view, found.get(SENDING, Slot(session_id, SENDING))),
    )


def _unsettled(view: View, sent: Slot) -> Submission | None:
    pending = view.rows.whole(submissions, _PENDING, id=sent.session_id)
    if not pending:
        return None
    row = pending[0]
    return Submission(
        id=row["id"],
        status=SubmissionStatus.PENDING if view.is_alive(row["host"]) else SubmissionStatus.UNKNOWN,
        revision=row["revision"],
        content=_content(sent),
        digest=jsontext.fingerprint(sent.content or "null"),
    )


def _content(slot: Slot) -> JsonObject | None:
    try:
        content: JsonObject | None = jsontext.decode(slot.content or "null")
    except ValueError:
        raise damaged(f"the unsent input of {slot.session_id!r} is unreadable") from None
    return content
