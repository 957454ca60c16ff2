"""The events of Google's Agent Development Kit, which wrap Gemini contents."""

from collections.abc import Iterator
from typing import Any

from turnlog.domain.dialects.base import REDACTED, Answer, Call, CallKind, Role
from turnlog.domain.dialects.fields import as_list, as_object, as_text, scalars, string
from turnlog.domain.dialects.gemini import Gemini, field_of, redacted_part, spelling
from turnlog.domain.dialects.parts import Part, PartKind, content_parts, flattened
from turnlog.domain.values.jsontext import JsonObject

_TRANSCRIPTIONS = ("input_transcription", "output_transcription")
_REWIND = "rewind_before_invocation_id"
_CONFIRMATIONS = "requested_tool_confirmations"


class AdkEvent(Gemini):
    def recognises(self, message: JsonObject) -> bool:
        if not string(message, "author") or "role" in message:
            return False
        return "parts" in _content(message) or field_of(message, "invocation_id") is not None

    def role(self, message: JsonObject) -> Role:
        if self.answers(message):
            return Role.TOOL
        if not (self.content(message) or _speech(message)):  # It only acts on the session.
            return Role.OTHER
        return Role.USER if message["author"] == "user" else Role.ASSISTANT

    def calls(self, message: JsonObject) -> list[Call]:
        long_running = as_list(field_of(message, "long_running_tool_ids"))
        return [
            call._replace(kind=CallKind.BACKGROUND) if call.id in long_running else call
            for call in super().calls(message)
        ]

    def answers(self, message: JsonObject) -> list[Answer]:
        """A tool that asks for confirmation or credentials answers again once it has them."""
        actions = _object(message, "actions")
        waiting = _object(actions, _CONFIRMATIONS) | _object(actions, "requested_auth_configs")
        return [
            answer._replace(final=False) if answer.id in waiting else answer
            for answer in super().answers(message)
        ]

    def is_sent(self, message: JsonObject) -> bool:
        """ADK sends no event that only acts on the session, or tells of an error."""
        return bool(self.content(message) or _speech(message) or compacted_range(message))

    def body(self, message: JsonObject) -> Any:
        return _content(message).get("parts")

    def with_content(self, message: JsonObject, content: list[Any]) -> JsonObject:
        return message | {"content": super().with_content(_content(message), content)}

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject:
        event = _following(message, f"{call.id or call.name}-result")
        return event | {"content": super().unknown_result(message, call)}

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        author = "model" if previous["author"] == "user" else previous["author"]
        content = super().text_reply(text, previous)
        return _following(previous, "reply") | {"author": author, "content": content}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        yield from super().parts(message)
        if error := string(message, "error_message", "errorMessage", "error_code", "errorCode"):
            yield Part(PartKind.ERROR, error)
        elif not self.content(message):
            yield from content_parts(list(_speech(message).values()))
            yield from _action_parts(_object(message, "actions"))
            if message.get("output") is not None:  # A workflow node's.
                yield Part(PartKind.DATA, as_text({"output": message["output"]}))

    def model(self, message: JsonObject) -> str:
        return string(message, "model_version", "modelVersion")

    def redacted(self, message: JsonObject) -> JsonObject:
        kept = _envelope(message) | scalars(message, "id")
        kept |= {name: {"text": REDACTED} for name in _speech(message)}
        if long_running := [c.id for c in self.calls(message) if c.kind is CallKind.BACKGROUND]:
            kept[spelling(message, "long_running_tool_ids")] = long_running
        if node := _scalars(_object(message, "node_info"), "path"):
            kept[spelling(message, "node_info")] = node
        if actions := _redacted_actions(_object(message, "actions")):
            kept["actions"] = actions
        if not (parts := self.content(message)):
            return kept if "parts" not in _content(message) else kept | {"content": {"parts": []}}
        parts = [redacted_part(as_object(part)) for part in parts]
        return kept | {"content": scalars(_content(message), "role") | {"parts": parts}}


def invocation_of(message: JsonObject) -> str:
    return string(message, "invocation_id", "invocationId") if "author" in message else ""


def rewinds_to(message: JsonObject) -> str:
    """The invocation that an event undoes, with all that followed it."""
    actions = _object(message, "actions")
    return string(actions, spelling(actions, _REWIND)) if "author" in message else ""


def compacted_range(message: JsonObject) -> tuple[float, float] | None:
    """The first and the last time of the events that an event summarises."""
    compaction = _object(_object(message, "actions"), "compaction")
    start, end = (field_of(compaction, f"{edge}_timestamp") for edge in ("start", "end"))
    is_range = isinstance(start, int | float) and isinstance(end, int | float)
    return (start, end) if is_range and "author" in message else None


def state_delta_of(message: JsonObject) -> JsonObject:
    return _object(_object(message, "actions"), "state_delta")


def spoken(message: JsonObject) -> str:
    """The text of an event or of a Gemini content, as an agent's `output_key` takes it."""
    parts = map(as_object, as_list((_content(message) or message).get("parts")))
    return "".join(string(part, "text") for part in parts if not part.get("thought"))


def _object(value: JsonObject, name: str) -> JsonObject:
    return as_object(field_of(value, name))


def _scalars(value: JsonObject, *names: str) -> JsonObject:
    return scalars(value, *(spelling(value, name) for name in names))


def _content(event: JsonObject) -> JsonObject:
    return as_object(event.get("content"))


def _speech(event: JsonObject) -> dict[str, str]:
    """What was said aloud in a live run, by the field that holds it."""
    said = {spelling(event, name): string(_object(event, name), "text") for name in _TRANSCRIPTIONS}
    return {name: text for name, text in said.items() if text}


def _envelope(event: JsonObject) -> JsonObject:
    return _scalars(event, "author", "branch", "isolation_scope", "timestamp", "invocation_id")


def _following(event: JsonObject, suffix: str) -> JsonObject:
    """A new event of the same agent and invocation, with no content yet."""
    return _envelope(event) | {"id": f"{string(event, 'id')}-{suffix}"}


def _action_parts(actions: JsonObject) -> Iterator[Part]:
    """A rewind and a compaction in words, and any other action that is set as data."""
    rest = {name: value for name, value in actions.items() if value not in (None, {}, [])}
    if invocation := rest.pop(spelling(actions, _REWIND), None):
        yield Part(PartKind.WORDS, f"Rewound to before {as_text(invocation)}.")
    if compaction := as_object(rest.pop("compaction", None)):
        summary = flattened(Gemini().parts(_object(compaction, "compacted_content")))
        yield Part(PartKind.WORDS, f"Summary of earlier events: {summary}")
    if rest:
        yield Part(PartKind.DATA, as_text(rest))


def _redacted_actions(actions: JsonObject) -> JsonObject:
    """What steers a run stays. Without its rewind, say, undone turns would reach the model."""
    kept = _scalars(
        actions, _REWIND, "transfer_to_agent", "escalate", "end_of_agent", "skip_summarization"
    )
    if asked := _object(actions, _CONFIRMATIONS):
        kept[spelling(actions, _CONFIRMATIONS)] = {call_id: {} for call_id in asked}
    if compaction := _object(actions, "compaction"):
        summary = {"role": "model", "parts": [{"text": REDACTED}]}
        kept["compaction"] = _scalars(compaction, "start_timestamp", "end_timestamp") | {
            spelling(compaction, "compacted_content"): summary
        }
    return kept
