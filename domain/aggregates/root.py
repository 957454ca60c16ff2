"""Root: what a top-level session owns beyond its transcript.

That is the scratchpads of all sessions under it and, for the first version of a conversation,
the family that its retries join, with that family's tags and hold.
"""

from typing import Any

from turnlog.domain.aggregates.aggregate import Aggregate, Event


class ThoughtAppended(Event):
    """The body is the thought."""

    session_id: str
    agent: str
    toolset: str
    number: int


class FamilyExtended(Event):
    member_id: str
    index: int


class FamilyArchived(Event):
    pass


class FamilyRestored(Event):
    pass


class FamilyTagged(Event):
    """These tags take the place of the earlier ones."""

    tags: tuple[str, ...]


class VersionSelected(Event):
    """The catalog shows this version, until another is active."""

    member_id: str


class FamilyHeld(Event):
    pass


class FamilyReleased(Event):
    pass


class Root(Aggregate):
    stream_kind = "root"

    last_index: int = 1
    archived: bool = False
    held: bool = False
    tags: tuple[str, ...] = ()

    def changes(self, event: Event) -> dict[str, Any]:
        match event:
            case FamilyExtended():
                return {"last_index": event.index}
            case FamilyArchived():
                return {"archived": True}
            case FamilyRestored():
                return {"archived": False}
            case FamilyTagged():
                return {"tags": event.tags}
            case FamilyHeld() | FamilyReleased():
                return {"held": isinstance(event, FamilyHeld)}
        return {}
