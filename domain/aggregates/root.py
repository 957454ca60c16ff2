"""Root: what a top-level session owns beyond its transcript.

That is the scratchpads of all sessions under it and, for the first version of a conversation,
the family that its retries join.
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


class Root(Aggregate):
    stream_kind = "root"

    last_index: int = 1
    archived: bool = False

    def changes(self, event: Event) -> dict[str, Any]:
        match event:
            case FamilyExtended():
                return {"last_index": event.index}
            case FamilyArchived():
                return {"archived": True}
            case FamilyRestored():
                return {"archived": False}
        return {}
