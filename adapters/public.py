"""The names that `turnlog` exports."""

from turnlog.adapters.actors.host import Stats
from turnlog.adapters.actors.turn_feed import Chunk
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
from turnlog.adapters.embedding.methods.privacy import Purged
from turnlog.adapters.embedding.reader import Reader
from turnlog.adapters.embedding.think_tool import ThinkTool
from turnlog.adapters.embedding.turn_block import OpenTurn
from turnlog.adapters.followers.search import SearchHit, SearchPage
from turnlog.adapters.proofs.checking import Proof, check_proof
from turnlog.adapters.proofs.signer import generate_key
from turnlog.domain.baselines import Baseline, SaveOutcome
from turnlog.domain.batches import Committed
from turnlog.domain.commands.appending import TranscriptResult
from turnlog.domain.commands.copying import Retried
from turnlog.domain.commands.creating import Reserved
from turnlog.domain.commands.deleting import Deletion, Erasure
from turnlog.domain.commands.drafts import Abandonment, AbandonOutcome
from turnlog.domain.commands.inputs import InputSaved
from turnlog.domain.commands.recovering import Recovered
from turnlog.domain.commands.redacting import Redaction
from turnlog.domain.commands.saving import Saved, Stamped
from turnlog.domain.commands.state import StatePut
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
    Held,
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
from turnlog.projections.requests import ModelRequest
from turnlog.projections.state import StateValue
from turnlog.projections.turn_readers import Entry, Turn
from turnlog.projections.usage import DailyUsage
from turnlog.projections.versions import Alternative

__all__ = [
    "AbandonOutcome",
    "Abandoned",
    "Abandonment",
    "Alternative",
    "Archived",
    "Baseline",
    "Batch",
    "BlockingInputWriter",
    "BlockingLog",
    "BlockingReader",
    "Busy",
    "CatalogItem",
    "CatalogPage",
    "Chunk",
    "Closed",
    "Committed",
    "Conflict",
    "CopyKind",
    "Creation",
    "CreationFailure",
    "CreationPhase",
    "CreationProgress",
    "DailyUsage",
    "Damaged",
    "Deleted",
    "Deletion",
    "Dequeued",
    "Entry",
    "Erasure",
    "Held",
    "InputConflict",
    "InputSaved",
    "InputWriter",
    "InternalError",
    "InvalidInput",
    "LimitExceeded",
    "Limits",
    "Log",
    "LoggedEvent",
    "ModelRequest",
    "NextAction",
    "NextTurn",
    "NotFound",
    "NotReady",
    "OpenTurn",
    "OutcomeUnknown",
    "OwnershipError",
    "Proof",
    "Purged",
    "ReadOnlyLog",
    "Reader",
    "Recovered",
    "RecoveryKind",
    "RecoveryRow",
    "Redaction",
    "Reserved",
    "Result",
    "Retried",
    "Role",
    "SaveOutcome",
    "Saved",
    "Scratchpad",
    "SearchHit",
    "SearchPage",
    "SessionInfo",
    "SessionState",
    "Stamped",
    "StatePut",
    "StateValue",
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
    "check_proof",
    "generate_key",
    "open",
    "open_blocking",
    "open_reader",
    "restore_log",
]
