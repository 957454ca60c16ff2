"""Session: one conversation, with the end of its transcript and the turn under way."""

from typing import Any

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.errors import Abandoned, Conflict, Deleted, NotFound
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.messages import Role
from turnlog.domain.values.states import Presence


class ActiveTurn(Frozen):
    id: str
    start: int
    host: str | None  # Nobody holds a turn that is waiting.
    pauses: int = 0
    deadline: float | None = None
    assigned: Assignment | None = None
    attempt: int = 1
    client_calls: tuple[str, ...] = ()
    fenced: tuple[str, ...] = ()  # The hosts that it was taken from.

    @property
    def may_go_on(self) -> bool:
        """Whether a runner is to run it again if its host is lost."""
        return self.assigned is not None and self.attempt < self.assigned.attempts


class Session(Aggregate):
    stream_kind = "session"

    presence: Presence = Presence.ABSENT
    root_id: str = ""
    family_id: str = ""
    parent_id: str | None = None
    copied: bool = False
    ready: bool = True
    purged: bool = False

    length: int = 0
    revision: int = 0

    active: ActiveTurn | None = None
    queue: tuple[str, ...] = ()
    sent: dict[str, Assignment] = {}  # Of the queued turns, those for runners.  # noqa: RUF012
    last_turn_id: str | None = None
    turns: int = 0
    extensible: bool = False  # The last turn was inferred, so later messages may extend it.

    replied: int = 0  # The version of its last assistant message that was not merely moved.

    user_activity: int = 0  # How often the user's messages or receipts have changed.
    submission_id: str | None = None

    def changes(self, event: Event) -> dict[str, Any]:
        if isinstance(event, events.MessagePlaced):
            changes = {"length": event.index + 1, "revision": event.revision}
            if event.role is Role.ASSISTANT and event.shared is None:
                changes["replied"] = event.originator_version
            if type(event) is not events.MessageAppended:
                changes |= self._turn(event)
        else:
            changes = self._turn(event) or self._life(event) or self._content(event)
        if isinstance(event, events.SessionEvent):
            if event.is_user_activity:
                changes["user_activity"] = self.user_activity + 1
            if presence := event.presence:
                return changes | {"presence": presence}
        return changes

    def _life(self, event: Event) -> dict[str, Any]:
        match event:
            case events.SessionCreated():
                return _take(event, "root_id", "family_id", "parent_id", "ready")
            case events.SessionCopied():
                kept = _take(event, "family_id", "length", "last_turn_id", "turns", "extensible")
                return kept | {"root_id": self.id, "copied": True}
            case events.SessionBound():
                return _take(event, "root_id", "family_id")
            case events.SessionReadied():
                return {"ready": True}
            case events.SessionDeleted():
                return {"submission_id": None}
            case events.SessionPurged():
                return {"purged": True}
        return {}

    def _turn(self, event: Event) -> dict[str, Any]:
        match event:
            case events.TurnAdmitted():
                active = ActiveTurn(
                    id=event.turn_id,
                    start=event.index,
                    **_take(event, "host", "deadline", "assigned"),
                )
                left = self._queue_less(event.turn_id) if self.queue else {}
                return _opened(event) | {"active": active} | left
            case events.TurnInferred():
                return _opened(event)
            case events.TurnEnded():
                return {"active": None}
            case events.TurnQueued():
                sent = {event.turn_id: event.assigned} if event.assigned else {}
                return {"queue": (*self.queue, event.turn_id), "sent": self.sent | sent}
            case events.TurnRetracted():
                return self._queue_less(event.turn_id)
            case events.TurnPaused() if self.active:
                paused = {
                    "host": None,
                    "pauses": self.active.pauses + 1,
                    **_take(event, "client_calls"),
                }
                return {"active": self.active.model_copy(update=paused)}
            case events.TurnResumed() if self.active:
                resumed = _take(event, "host", "deadline")
                if event.assigned:
                    resumed["attempt"] = event.attempt
                if taken_from := self.active.host:
                    resumed["fenced"] = (*self.active.fenced, taken_from)
                return {"active": self.active.model_copy(update=resumed)}
        return {}

    def _content(self, event: Event) -> dict[str, Any]:
        match event:
            case events.TranscriptRewound():
                return _take(event, "length", "revision", "last_turn_id", "turns", "extensible")
            case events.LeadReplaced() | events.TranscriptStamped():
                return {"revision": event.revision}
            case events.SubmissionBegun():
                return {"submission_id": event.submission_id}
            case events.SubmissionSettled():
                return {"submission_id": None}
        return {}

    def _queue_less(self, turn_id: str) -> dict[str, Any]:
        queue = tuple(queued for queued in self.queue if queued != turn_id)
        return {"queue": queue, "sent": {id: each for id, each in self.sent.items() if id in queue}}


def _take(event: Event, *fields: str) -> dict[str, Any]:
    return {field: getattr(event, field) for field in fields}


def _opened(event: events.TurnOpened) -> dict[str, Any]:
    return {
        "last_turn_id": event.turn_id,
        "turns": event.number,
        "extensible": isinstance(event, events.TurnInferred),
    }


def refuse_gone(session_id: str, presence: Presence) -> None:
    if presence is Presence.ABANDONED:
        raise Abandoned(f"The draft {session_id!r} was abandoned. Retry with a new target id.")
    if presence is Presence.DELETED:
        raise Deleted(f"Session {session_id!r} was deleted. Use a new id.")


def require_stored(session_id: str, presence: Presence) -> None:
    """Pass for a session that can be read: a stored one, or a draft."""
    refuse_gone(session_id, presence)
    if presence in (Presence.ABSENT, Presence.BOUND):
        raise no_such_session(session_id)


def require_writable(session_id: str, presence: Presence) -> None:
    require_stored(session_id, presence)
    if presence is Presence.DRAFT:
        raise Conflict(f"Session {session_id!r} is a draft. Admit its first turn, or abandon it.")


def no_such_session(session_id: str) -> NotFound:
    return NotFound(f"There is no session {session_id!r}. Check the id, or create it first.")
