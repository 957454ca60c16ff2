"""ADK events as the messages and turns of a transcript."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from google.adk.events import Event, EventActions
from google.adk.sessions import State
from google.genai.types import Content, Part

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.domain.dialects import Role, role_of, text_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import is_id
from turnlog.domain.values.jsontext import JsonObject


def stored_state(state: Mapping[str, Any]) -> JsonObject:
    """State as ADK writes it in JSON, without the `temp:` keys."""
    kept = {key: value for key, value in state.items() if not key.startswith(State.TEMP_PREFIX)}
    actions = jsontext.decode(EventActions(state_delta=kept).model_dump_json(by_alias=True))
    return dict(actions["stateDelta"])


def message_of(event: Event) -> JsonObject:
    text = event.model_dump_json(exclude_none=True, exclude={"actions": {"state_delta"}})
    message: JsonObject = jsontext.decode(text)
    message["actions"]["state_delta"] = stored_state(event.actions.state_delta)
    return message


def event_of(entry: turnlog.Entry) -> Event:
    """A message that is not an event, such as a redaction's replacement, gives its words."""
    if "invocation_id" in entry.message or "invocationId" in entry.message:
        return Event.model_validate_json(jsontext.encode(entry.message))
    role, words = "model" if entry.role is Role.ASSISTANT else "user", text_of(entry.message)
    return Event(
        id=f"entry-{entry.id}",
        invocation_id=entry.turn_id or "",
        author=role,
        timestamp=entry.time.timestamp(),
        content=Content(role=role, parts=[Part(text=words)]) if words else None,
    )


async def add_events(log: turnlog.Log, change: Change, messages: Sequence[JsonObject]) -> None:
    """Each input opens a turn, unless one is under way. Token counts add to the turn's usage."""
    session_id = change.session_id
    running = change.session.active_turn_id if change.session else None
    turn_id, opened = running, set[str]()
    for message in messages:
        if running:
            change.batch.append(session_id, [message])
        elif role_of(message) is Role.USER:
            turn_id = message["invocation_id"]
            if not is_id(turn_id) or turn_id in opened or await _has_turn(log, session_id, turn_id):
                turn_id = f"turn-{uuid4().hex[:20]}"
            opened.add(turn_id)
            change.batch.record(session_id, [message], turn_id=turn_id)
        else:
            change.batch.record(session_id, [message])
        change.revision += 1
        if counts := message.get("usage_metadata"):
            if turn_id is None and (last := await log.read.turns(session_id, limit=1)):
                turn_id = last[0].id
            if turn_id is not None:
                change.batch.add_usage(session_id, turn_id, _usage(counts))


async def _has_turn(log: turnlog.Log, session_id: str, turn_id: str) -> bool:
    try:
        await log.read.turn(session_id, turn_id)
    except turnlog.NotFound:
        return False
    return True


def _usage(counts: JsonObject) -> JsonObject:
    def tokens(*kinds: str) -> int:
        return sum(counts.get(f"{kind}_token_count", 0) for kind in kinds)

    return {
        "requests": 1,
        "input_tokens": tokens("prompt", "tool_use_prompt"),
        "output_tokens": tokens("candidates", "thoughts"),
        "total_tokens": tokens("total"),
    }
