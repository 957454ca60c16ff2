"""Every error a caller can meet. Each has a stable `code` and says what to do next."""

from typing import ClassVar


class TurnlogError(Exception):
    """The base of every turnlog error."""

    code: ClassVar[str] = "error"


class InvalidInput(TurnlogError):
    """An argument is malformed. The message names the field."""

    code = "invalid_input"


class LimitExceeded(TurnlogError):
    """An argument is past one of the `Limits`. The message names the limit."""

    code = "limit_exceeded"


class NotFound(TurnlogError):
    """Nothing has that id, or it belongs to another owner or origin."""

    code = "not_found"


class Conflict(TurnlogError):
    """The command contradicts what is stored. Repeating it will not help."""

    code = "conflict"


class Archived(Conflict):
    """The session is archived, so it takes no new turn."""

    code = "archived"


class Held(Conflict):
    """The text belongs to a conversation that is on hold. Release that first."""

    code = "held"


class Busy(TurnlogError):
    """A turn or a submission is under way. The command may succeed once that ends."""

    code = "busy"


class NotReady(TurnlogError):
    """The session's creation has not finished, so it takes no turn yet."""

    code = "not_ready"


class Deleted(TurnlogError):
    """The session was deleted. Its id is never used again."""

    code = "deleted"


class Abandoned(Deleted):
    """The draft was abandoned. A new attempt needs a new target id."""

    code = "abandoned"


class OwnershipError(TurnlogError):
    """The session does not belong, or cannot belong, to that root."""

    code = "ownership"


class OutcomeUnknown(TurnlogError):
    """The commit may or may not have landed. Repeat the command with `key` to settle it."""

    code = "outcome_unknown"

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


class Unavailable(TurnlogError):
    """The database cannot be reached or written. The command had no effect."""

    code = "unavailable"


class Closed(TurnlogError):
    """The log was used after it was closed."""

    code = "closed"


class Damaged(TurnlogError):
    """Stored data is missing, altered or unreadable."""

    code = "damaged"


class UnsupportedFormat(TurnlogError):
    """The database is another program's, or a newer turnlog wrote it."""

    code = "unsupported_format"


class ToolError(TurnlogError):
    """The think tool could not store a thought. Report it to the model as a tool error."""

    code = "tool_error"


class InternalError(TurnlogError):
    """A bug in turnlog stopped the command, which had no effect."""

    code = "internal"
