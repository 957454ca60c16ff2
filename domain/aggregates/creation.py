"""Creation: one "new conversation" operation, from the click to a session that takes turns."""

from typing import Any

from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.values.states import CreationFailure, CreationPhase


class CreationEvent(Event):
    pass


class CreationReserved(CreationEvent):
    """The body holds the frozen title and settings."""

    session_id: str
    topic_id: str
    directory: str
    host: str
    owner: str | None = None


class CreationStarted(CreationEvent):
    host: str


class CreationReleased(CreationEvent):
    """Its host stopped working on it, so another may resume it."""


class CreationPublished(CreationEvent):
    pass


class CreationFailed(CreationEvent):
    """The body, if any, holds details for diagnosis."""

    failure: CreationFailure


class CreationDismissed(CreationEvent):
    pass


class Creation(Aggregate):
    stream_kind = "creation"

    phase: CreationPhase | None = None
    session_id: str = ""
    directory: str = ""
    owner: str | None = None
    host: str | None = None
    failure: CreationFailure | None = None
    dismissed: bool = False

    def changes(self, event: Event) -> dict[str, Any]:
        match event:
            case CreationReserved():
                return {
                    "phase": CreationPhase.RESERVED,
                    "session_id": event.session_id,
                    "directory": event.directory,
                    "owner": event.owner,
                    "host": event.host,
                }
            case CreationStarted():
                started = {"phase": CreationPhase.STARTING, "host": event.host}
                return started | {"failure": None, "dismissed": False}
            case CreationReleased():
                return {"host": None}
            case CreationPublished():
                return {"phase": CreationPhase.READY, "host": None}
            case CreationFailed():
                failed = {"phase": CreationPhase.FAILED, "failure": event.failure}
                return failed | {"host": None, "dismissed": False}
            case CreationDismissed():
                return {"dismissed": True}
        return {}
