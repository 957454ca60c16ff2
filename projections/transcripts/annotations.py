"""What belongs to a message wherever it is shared: its notes, and its replacement if redacted."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select

from turnlog.domain.aggregates.session_events import MessageRedacted, NotesMerged
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Among, Query, derived, position, table, text
from turnlog.projections.storage.view import View

annotations = table(
    derived,
    "annotations",
    position("body", key=True),  # The message's.
    position("position", key=True),
    text("kind"),
)
NOTES, REPLACEMENT = "notes", "replacement"

_OF_MESSAGES = Query(select(annotations).where(Among(annotations.c.body, "bodies")))

projection = Projection()


@projection.on(NotesMerged)
def _noted(rows: Rows, event: NotesMerged, at: Moment) -> None:
    rows.append(annotations, event.message or at.position - 1, at.position, NOTES)


@projection.on(MessageRedacted)
def _redacted(rows: Rows, event: MessageRedacted, at: Moment) -> None:
    for body in event.messages:
        rows.append(annotations, body, at.position, REPLACEMENT)


def annotations_of(rows: Rows, messages: Collection[int]) -> list[tuple[int, int, str]]:
    """Each one's message, position and kind, in order."""
    return sorted(rows.fetch(_OF_MESSAGES, bodies=jsontext.encode(list(messages))))


def notes_of(view: View, messages: Collection[int]) -> dict[int, JsonObject]:
    """The notes of these messages, merged in the order given. A null removes a key."""
    found = [(body, at) for body, at, kind in annotations_of(view.rows, messages) if kind == NOTES]
    notes: defaultdict[int, JsonObject] = defaultdict(dict)
    for (body, _), merged in zip(found, view.values([at for _, at in found], "{}"), strict=True):
        every = notes[body] | merged
        notes[body] = {name: value for name, value in every.items() if value is not None}
    return notes
