"""Where a graph starts in a branch or a retry, which has a transcript and no checkpoints."""

from langgraph.checkpoint.base import Checkpoint, CheckpointMetadata, empty_checkpoint
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.constants import START

import turnlog
from turnlog.adapters.frameworks.langgraph._messages import from_json

_EARLIEST_ID = "00000000-0000-6000-8000-000000000000"


async def first_checkpoint(
    log: turnlog.Log, session_id: str, serde: SerializerProtocol
) -> tuple[Checkpoint, CheckpointMetadata] | None:
    """It has the transcript as its `messages`. If a turn is under way, the graph is due to run."""
    session = await log.read.session(session_id)
    if not session.source_id or session.state is turnlog.SessionState.DRAFT:
        return None
    transcript = await log.read.transcript(session_id)
    try:
        messages = [from_json(each, serde, place) for place, each in enumerate(transcript)]
    except (ValueError, KeyError, TypeError):
        raise turnlog.Conflict(
            f"Session {session_id!r} has messages that LangChain cannot read. "
            "Run the graph through `as_agent`, which translates them."
        ) from None
    checkpoint = empty_checkpoint()
    checkpoint["id"] = _EARLIEST_ID
    values = checkpoint["channel_values"]
    values["messages"] = list({each.id or n: each for n, each in enumerate(messages)}.values())
    if session.active_turn_id:
        values[START] = {"messages": []}
    checkpoint["channel_versions"] = dict.fromkeys(values, f"{1:032}.0")
    return checkpoint, {"source": "input", "step": -1, "parents": {}}
