"""turnlog: an event-sourced conversation core for Python agent products.

The names listed here are the public surface, with the modules of `turnlog.adapters.frameworks`.
Everything else may change in any release.
"""

from turnlog.adapters.actors.host import Stats
from turnlog.adapters.audit.feed import LoggedEvent
from turnlog.adapters.audit.restore import restore_log
from turnlog.adapters.audit.verification import Verification
from turnlog.adapters.embedding.batch import Batch
from turnlog.adapters.embedding.blocking import (
    BlockingLog,
    BlockingReader,
    ReadOnlyLog,
    open_blocking,
    open_reader,
)
from turnlog.adapters.embedding.input_writer import BlockingInputWriter, InputWriter
from turnlog.adapters.embedding.log import Log, open
from turnlog.adapters.embedding.methods.turns import OpenTurn
from turnlog.adapters.embedding.reader import Reader
from turnlog.adapters.embedding.think_tool import ThinkTool
from turnlog.domain.baselines import Baseline, SaveOutcome
from turnlog.domain.commands.appending import TranscriptResult
from turnlog.domain.commands.copying import Retried
from turnlog.domain.commands.creating import Reserved
from turnlog.domain.commands.deleting import Deletion, Erasure
from turnlog.domain.commands.drafts import Abandonment, AbandonOutcome
from turnlog.domain.commands.inputs import InputSaved
from turnlog.domain.commands.recovering import Recovered
from turnlog.domain.commands.saving import Saved, Stamped
from turnlog.domain.commands.submissions import Submitted
from turnlog.domain.commands.thinking import Scratchpad, Thought
from turnlog.domain.commands.turns import Dequeued, NextTurn, TurnResult
from turnlog.domain.decision import Result
from turnlog.domain.errors import (
    Abandoned,
    Archived,
    Busy,
    Closed,
    Conflict,
    Damaged,
    Deleted,
    InternalError,
    InvalidInput,
    LimitExceeded,
    NotFound,
    NotReady,
    OutcomeUnknown,
    OwnershipError,
    ToolError,
    TurnlogError,
    Unavailable,
    UnsupportedFormat,
)
from turnlog.domain.limits import Limits
from turnlog.domain.messages import Role
from turnlog.domain.states import (
    CopyKind,
    CreationFailure,
    CreationPhase,
    CreationProgress,
    NextAction,
    RecoveryKind,
    SessionState,
    SubmissionStatus,
    TurnStatus,
)
from turnlog.projections.catalog import CatalogItem, CatalogPage
from turnlog.projections.creations import Creation
from turnlog.projections.inputs import InputConflict, Submission, UnsentInput
from turnlog.projections.recovery import RecoveryRow
from turnlog.projections.relatives import SessionInfo
from turnlog.projections.transcripts import Entry
from turnlog.projections.turn_readers import Turn

__all__ = [
    "AbandonOutcome",
    "Abandoned",
    "Abandonment",
    "Archived",
    "Baseline",
    "Batch",
    "BlockingInputWriter",
    "BlockingLog",
    "BlockingReader",
    "Busy",
    "CatalogItem",
    "CatalogPage",
    "Closed",
    "Conflict",
    "CopyKind",
    "Creation",
    "CreationFailure",
    "CreationPhase",
    "CreationProgress",
    "Damaged",
    "Deleted",
    "Deletion",
    "Dequeued",
    "Entry",
    "Erasure",
    "InputConflict",
    "InputSaved",
    "InputWriter",
    "InternalError",
    "InvalidInput",
    "LimitExceeded",
    "Limits",
    "Log",
    "LoggedEvent",
    "NextAction",
    "NextTurn",
    "NotFound",
    "NotReady",
    "OpenTurn",
    "OutcomeUnknown",
    "OwnershipError",
    "ReadOnlyLog",
    "Reader",
    "Recovered",
    "RecoveryKind",
    "RecoveryRow",
    "Reserved",
    "Result",
    "Retried",
    "Role",
    "SaveOutcome",
    "Saved",
    "Scratchpad",
    "SessionInfo",
    "SessionState",
    "Stamped",
    "Stats",
    "Submission",
    "SubmissionStatus",
    "Submitted",
    "ThinkTool",
    "Thought",
    "ToolError",
    "TranscriptResult",
    "Turn",
    "TurnResult",
    "TurnStatus",
    "TurnlogError",
    "Unavailable",
    "UnsentInput",
    "UnsupportedFormat",
    "Verification",
    "open",
    "open_blocking",
    "open_reader",
    "restore_log",
]
