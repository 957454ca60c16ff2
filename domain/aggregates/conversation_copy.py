"""ConversationCopy: how one session came from another. Its id is the target's."""

from typing import Any

from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.values.states import CopyKind


class CopyCommitted(Event):
    """The body binds the content: a retry's replacement, or what a recovery branch saved."""

    kind: CopyKind
    source_id: str
    host: str
    turn_id: str | None = None
    index: int = 1
    replaced_input: int | None = None  # For a retry, the position of the input of `turn_id`,
    repeats_input: bool | None = None  # and whether it asks that again. Format 1 did not say.
    source_version: int | None = None  # The source's last event, and that event's hash.
    source_hash: str | None = None

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return (self.replaced_input,)


class CopyKept(Event):
    """A recovery branch, or a draft that another copy rests on, is no longer provisional."""


class ConversationCopy(Aggregate):
    stream_kind = "copy"

    kind: CopyKind | None = None
    source_id: str | None = None
    turn_id: str | None = None
    replaced_input: int | None = None
    repeats_input: bool | None = None
    kept: bool = False

    def changes(self, event: Event) -> dict[str, Any]:
        match event:
            case CopyCommitted():
                return {
                    "kind": event.kind,
                    "source_id": event.source_id,
                    "turn_id": event.turn_id,
                    "replaced_input": event.replaced_input,
                    "repeats_input": event.repeats_input,
                }
            case CopyKept():
                return {"kept": True}
        return {}
