"""The states and kinds that events record and readers report."""

from enum import StrEnum


class TurnStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"

    @property
    def ended(self) -> bool:
        return self not in (TurnStatus.QUEUED, TurnStatus.RUNNING, TurnStatus.WAITING)


class Presence(StrEnum):
    """How far a session id has come."""

    ABSENT = "absent"
    BOUND = "bound"  # Not stored, but it has thoughts under a root.
    DRAFT = "draft"
    STORED = "stored"
    DELETED = "deleted"
    ABANDONED = "abandoned"

    @property
    def gone(self) -> bool:
        return self in (Presence.DELETED, Presence.ABANDONED)


class CopyKind(StrEnum):
    BRANCH = "branch"
    RETRY = "retry"
    RECOVERY = "recovery"


class CreationPhase(StrEnum):
    RESERVED = "reserved"
    STARTING = "starting"
    READY = "ready"
    FAILED = "failed"


class CreationFailure(StrEnum):
    WORKSPACE_REMOVED = "workspace_removed"
    CREATION_CANCELLED = "creation_cancelled"
    START_FAILED = "start_failed"


class SubmissionStatus(StrEnum):
    PENDING = "pending"
    UNKNOWN = "unknown"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class RecoveryKind(StrEnum):
    ORPHANED_TURN = "orphaned_turn"
    UNKNOWN_TOOL_CALL = "unknown_tool_call"
    STALLED_QUEUE = "stalled_queue"
    DRAFT_COPY = "draft_copy"
    RECOVERY_BRANCH = "recovery_branch"
    UNFINISHED_CREATION = "unfinished_creation"
    FAILED_CREATION = "failed_creation"
    UNKNOWN_SUBMISSION = "unknown_submission"
    INPUT_CONFLICT = "input_conflict"


class SessionState(StrEnum):
    IDLE = "idle"
    RUNNING = "running"
    WAITING = "waiting"
    STARTING = "starting"
    DRAFT = "draft"


class CreationProgress(StrEnum):
    WAITING_WORKSPACE = "waiting_workspace"
    STARTING = "starting"


class NextAction(StrEnum):
    """What settles a row of the recovery table. Each is the name of a method of the log."""

    RECOVER = "recover"
    DISMISS_CALL = "dismiss_call"
    START_QUEUED_TURN = "start_queued_turn"
    ABANDON_COPY = "abandon_copy"
    KEEP_BRANCH = "keep_branch"
    RUN_CREATION = "run_creation"
    RETRY_CREATION = "retry_creation"
    REGISTER_WORKSPACE = "register_workspace"
    DISMISS_CREATION = "dismiss_creation"
    SETTLE_SUBMISSION = "settle_submission"
    RESTORE_INPUT = "restore_input"
