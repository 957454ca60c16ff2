"""Pydantic AI's requests and responses, as `ModelMessagesTypeAdapter` writes them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnlog.domain.dialects.base import (
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    Role,
    redacted_arguments,
    unmatched,
)
from turnlog.domain.dialects.fields import as_list, as_object, as_text, objects, scalars, string
from turnlog.domain.dialects.parts import Part, PartKind, call_part, content_parts, result_part
from turnlog.domain.values.jsontext import JsonObject

_CALLS = {"tool-call": CallKind.TOOL, "builtin-tool-call": CallKind.SERVER}
_RESULTS = {
    "tool-return": CallKind.TOOL,
    "retry-prompt": CallKind.TOOL,
    "builtin-tool-return": CallKind.SERVER,
}
_RETRIES = ("retry-prompt", "retry-feedback")
_FAILURES = ("failed", "denied", "interrupted", "retried")
_TOOL_FIELDS = ("part_kind", "tool_name", "tool_call_id", "provider_name", "outcome", "timestamp")


class PydanticAI(Dialect):
    content_field = "parts"
    gathers_results = True

    def recognises(self, message: JsonObject) -> bool:
        has_parts = isinstance(message.get("parts"), list)
        return has_parts and message.get("kind") in ("request", "response")

    def role(self, message: JsonObject) -> Role:
        if message["kind"] == "response":
            return Role.ASSISTANT
        kinds = {_kind(part) for part in objects(message["parts"])}
        if not kinds.isdisjoint(("tool-return", *_RETRIES)):
            return Role.TOOL
        return Role.SYSTEM if kinds == {"system-prompt"} else Role.USER

    def calls(self, message: JsonObject) -> list[Call]:
        return unmatched(_calls(message), _answers(message))[0]

    def answers(self, message: JsonObject) -> list[Answer]:
        return unmatched(_calls(message), _answers(message))[1]

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if call.kind is CallKind.SERVER:
            return None
        part = {"part_kind": "tool-return", "tool_name": call.name, "tool_call_id": call.id}
        part |= {"content": UNKNOWN_OUTCOME, "outcome": "interrupted"}
        return {"kind": "request", "parts": [part | scalars(message, "timestamp")]}

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        return {"kind": "response", "parts": [{"part_kind": "text", "content": text}]}

    def instructions(self, message: JsonObject) -> JsonObject | None:
        prompts = [part for part in objects(message["parts"]) if _kind(part) == "system-prompt"]
        return {"kind": "request", "parts": prompts} if prompts else None

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for part in message["parts"]:
            fields = as_object(part)
            kind, name = _kind(fields), string(fields, "tool_name")
            call_id = string(fields, "tool_call_id")
            if kind in _CALLS:
                yield call_part(name, part.get("args"), call_id)
            elif kind in _RESULTS or kind in _RETRIES:
                failed = kind in _RETRIES or part.get("outcome") in _FAILURES
                found = result_part(part.get("content"), name, call_id, failed=failed)
                denied = part.get("outcome") == "denied"
                yield replace(found, approval={"approved": False}) if denied else found
            elif kind in ("system-prompt", "instruction"):
                yield Part(PartKind.INSTRUCTIONS, as_text(part.get("content")))
            else:
                yield from content_parts(string(fields, "transcript") or part)

    def model(self, message: JsonObject) -> str:
        return string(message, "model_name")

    def redacted(self, message: JsonObject) -> JsonObject:
        text = "text" if message["kind"] == "response" else "user-prompt"
        parts = [_redacted(part, text) for part in objects(message["parts"])]
        kept = scalars(message, "kind", "timestamp", "run_id", "conversation_id", "state")
        if entry := as_object(message.get("entry")):  # How a stored history links its messages.
            kept["entry"] = {"parent_id": None} | scalars(entry, "id", "parent_id")
        return kept | {"parts": parts}


def noted_prompts(notes: Iterable[JsonObject]) -> Iterator[JsonObject]:
    """The system prompt that a run added to a stored input is kept in that input's notes."""
    for each in notes:
        request = {"parts": as_object(each.get("pydantic_ai")).get("parts")}
        if prompt := PydanticAI().instructions(request):
            yield prompt


def _kind(part: JsonObject) -> str:
    return string(part, "part_kind")


def _calls(message: JsonObject) -> list[Call]:
    return [
        Call(call_id, string(part, "tool_name"), part, _CALLS[_kind(part)])
        for part in objects(message["parts"])
        if _kind(part) in _CALLS and (call_id := string(part, "tool_call_id"))
    ]


def _answers(message: JsonObject) -> list[Answer]:
    """A retry that names no tool asks for another reply, and answers no call."""
    return [
        Answer(string(part, "tool_call_id"), name, part, _RESULTS[_kind(part)])
        for part in objects(message["parts"])
        if _kind(part) in _RESULTS and (name := string(part, "tool_name"))
    ]


def _redacted(part: JsonObject, text: str) -> JsonObject:
    kind = _kind(part)
    if kind in _CALLS:
        return scalars(part, *_TOOL_FIELDS) | {"args": redacted_arguments()}
    if kind in _RESULTS:
        return scalars(part, *_TOOL_FIELDS) | {"content": REDACTED}
    if kind == "tool-availability-delta":  # It names tools, and holds none of the conversation.
        names = [name for name in as_list(part.get("tools_added")) if isinstance(name, str)]
        return scalars(part, "part_kind", "tool_call_id") | {"tools_added": names}
    kind = {"system-prompt": kind, "instruction": kind, "retry-feedback": "retry-prompt"}.get(
        kind, text
    )
    return {"part_kind": kind, "content": REDACTED} | scalars(part, "timestamp")
