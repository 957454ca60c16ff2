"""The names that `turnlog` exports."""

from turnlog.adapters.actors.host import Stats
from turnlog.adapters.api.batch import Batch
from turnlog.adapters.api.blocking import (
    BlockingLog,
    BlockingReader,
    ReadOnlyLog,
    open_blocking,
    open_reader,
)
from turnlog.adapters.api.input_writer import BlockingInputWriter, InputWriter
from turnlog.adapters.api.log import Log, open
from turnlog.adapters.api.methods.privacy import Purged
from turnlog.adapters.api.reader import Reader
from turnlog.adapters.api.think_tool import ThinkTool
from turnlog.adapters.api.turn_block import OpenTurn
from turnlog.adapters.audit.feed import LoggedEvent
from turnlog.adapters.audit.restore import restore_log
from turnlog.adapters.audit.verification import Verification
from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.encryption.upkeep import encrypt_log, rotate_master_key
from turnlog.adapters.followers.search import SearchHit, SearchPage
from turnlog.adapters.proofs.checking import Proof, check_proof
from turnlog.adapters.proofs.signer import generate_key
from turnlog.adapters.runner.runner import Runner
from turnlog.adapters.runner.turn import AgentTurn
from turnlog.adapters.streaming.turn_feed import Chunk
from turnlog.domain.commands.appending import TranscriptResult
from turnlog.domain.commands.copying import Retried
from turnlog.domain.commands.creating import Reserved
from turnlog.domain.commands.deleting import Deletion, Erasure
from turnlog.domain.commands.drafts import Abandonment, AbandonOutcome
from turnlog.domain.commands.inputs import InputSaved
from turnlog.domain.commands.recovering import Recovered
from turnlog.domain.commands.redacting import Redaction
from turnlog.domain.commands.saving import Saved, Stamped
from turnlog.domain.commands.scrubbing import TextRedaction
from turnlog.domain.commands.state import StatePut
from turnlog.domain.commands.submissions import Submitted
from turnlog.domain.commands.thinking import Scratchpad, Thought
from turnlog.domain.commands.turns import Dequeued, NextTurn, TurnResult
from turnlog.domain.deciding.batches import Committed
from turnlog.domain.deciding.decision import Result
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
from turnlog.domain.translation import Context
from turnlog.domain.values.baselines import Baseline, SaveOutcome
from turnlog.domain.values.limits import Limits
from turnlog.domain.values.messages import Role
from turnlog.domain.values.states import (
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
from turnlog.projections.families.catalog import CatalogItem, CatalogPage
from turnlog.projections.families.versions import Alternative
from turnlog.projections.inputs import InputConflict, Submission, UnsentInput
from turnlog.projections.recovery import RecoveryRow
from turnlog.projections.sessions.creations import Creation
from turnlog.projections.sessions.relatives import SessionInfo
from turnlog.projections.sessions.state import StateValue
from turnlog.projections.transcripts.requests import ModelRequest
from turnlog.projections.turns.readers import Entry, Turn
from turnlog.projections.turns.usage import DailyUsage

__all__ = [
    "AbandonOutcome",
    "Abandoned",
    "Abandonment",
    "AgentTurn",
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
    "Context",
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
    "Encryption",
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
    "Runner",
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
    "TextRedaction",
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
    "encrypt_log",
    "generate_key",
    "open",
    "open_blocking",
    "open_reader",
    "restore_log",
    "rotate_master_key",
]
