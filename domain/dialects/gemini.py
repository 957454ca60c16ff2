"""Gemini contents, and the ADK events that wrap them, with snake_case or camelCase fields."""

from collections.abc import Iterator
from typing import Any

from pydantic.alias_generators import to_camel

from turnlog.domain.dialects.base import (
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    Role,
    redacted_arguments,
)
from turnlog.domain.dialects.fields import as_list, as_object, objects, scalars, string
from turnlog.domain.dialects.parts import (
    Part,
    PartKind,
    attachment_part,
    call_part,
    content_parts,
    reasoning_part,
    result_part,
)
from turnlog.domain.jsontext import JsonObject

_CAMEL_CASE = {
    name: to_camel(name)
    for name in (
        *("function_call", "function_response", "will_continue", "thought_signature"),
        *("inline_data", "file_data", "executable_code", "code_execution_result"),
        *("tool_call", "tool_response", "tool_type"),
        *("invocation_id", "long_running_tool_ids", "model_version", "error_message"),
    )
}
_NO_SIGNATURE = "skip_thought_signature_validator"  # Gemini takes it in place of a real one.


class Gemini(Dialect):
    content_field = "parts"
    gathers_results = True
    allows_late_results = True
    pairs_by_name = True

    def recognises(self, message: JsonObject) -> bool:
        parts = message.get("parts")
        if not isinstance(parts, list) or message.get("content") is not None:
            return False
        typed = any("type" in part for part in objects(parts))
        return not typed and message.get("role") in ("user", "model", "function", "tool")

    def role(self, message: JsonObject) -> Role:
        if self.answers(message):
            return Role.TOOL
        return Role.ASSISTANT if message["role"] == "model" else super().role(message)

    def calls(self, message: JsonObject) -> list[Call]:
        return [
            Call(string(call, "id"), string(call, "name"), part)
            for part in objects(self.content(message))
            if (call := as_object(_get(part, "function_call")))
        ]

    def answers(self, message: JsonObject) -> list[Answer]:
        return [
            Answer(string(r, "id"), string(r, "name"), part, final=not _get(r, "will_continue"))
            for part in objects(self.content(message))
            if (r := as_object(_get(part, "function_response")))
        ]

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject:
        response = {"id": call.id} if call.id else {}
        outcome = {"name": call.name, "response": {"error": UNKNOWN_OUTCOME}}
        field = "functionResponse" if "functionCall" in call.block else "function_response"
        return {"role": "user", "parts": [{field: response | outcome}]}

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        return {"role": "model", "parts": [{"text": text}]}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for part in self.content(message) or ():
            yield from _parts(part) if isinstance(part, dict) else content_parts(part)

    def redacted(self, message: JsonObject) -> JsonObject:
        parts = [_redacted(as_object(part)) for part in message["parts"]]
        return {"role": message["role"], "parts": parts}


class AdkEvent(Gemini):
    def recognises(self, message: JsonObject) -> bool:
        if not string(message, "author") or "role" in message:
            return False
        return "parts" in _content(message) or _get(message, "invocation_id") is not None

    def role(self, message: JsonObject) -> Role:
        if self.answers(message):
            return Role.TOOL
        if not self.content(message):  # It only changes the session's state.
            return Role.OTHER
        return Role.USER if message["author"] == "user" else Role.ASSISTANT

    def calls(self, message: JsonObject) -> list[Call]:
        long_running = as_list(_get(message, "long_running_tool_ids"))
        return [
            call._replace(kind=CallKind.BACKGROUND) if call.id in long_running else call
            for call in super().calls(message)
        ]

    def content(self, message: JsonObject) -> list[Any] | None:
        return super().content(_content(message))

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
        if error := string(message, "error_message", "errorMessage"):
            yield Part(PartKind.ERROR, error)
        elif not self.content(message) and (actions := message.get("actions")):
            yield from content_parts({"actions": actions})

    def model(self, message: JsonObject) -> str:
        return string(message, "model_version", "modelVersion")

    def redacted(self, message: JsonObject) -> JsonObject:
        kept = _envelope(message) | scalars(message, "id")
        field = _spelling(message, "long_running_tool_ids")
        if long_running := [c.id for c in self.calls(message) if c.kind is CallKind.BACKGROUND]:
            kept[field] = long_running
        if not (parts := self.content(message)):
            return kept if "parts" not in _content(message) else kept | {"content": {"parts": []}}
        parts = [_redacted(as_object(part)) for part in parts]
        return kept | {"content": scalars(_content(message), "role") | {"parts": parts}}


def _spelling(value: JsonObject, name: str) -> str:
    return _CAMEL_CASE[name] if _CAMEL_CASE[name] in value else name


def _get(value: JsonObject, name: str) -> Any:
    return value.get(_spelling(value, name))


def _content(event: JsonObject) -> JsonObject:
    return as_object(event.get("content"))


def _envelope(event: JsonObject) -> JsonObject:
    return scalars(event, "author", "branch", "timestamp", _spelling(event, "invocation_id"))


def _following(event: JsonObject, suffix: str) -> JsonObject:
    """A new event of the same agent and invocation, with no content yet."""
    return _envelope(event) | {"id": f"{string(event, 'id')}-{suffix}"}


def _parts(part: JsonObject) -> Iterator[Part]:
    if call := as_object(_get(part, "function_call") or _get(part, "tool_call")):
        name = string(call, "name", "tool_type", "toolType")
        yield call_part(name, call.get("args"), string(call, "id"))
    elif result := as_object(_get(part, "function_response") or _get(part, "tool_response")):
        response, name = result.get("response"), string(result, "name", "tool_type", "toolType")
        failed = bool(as_object(response).get("error"))
        yield result_part(response, name, string(result, "id"), failed=failed)
    elif code := as_object(_get(part, "executable_code")):
        yield call_part("code_execution", code.get("code"), string(code, "id"))
    elif run := as_object(_get(part, "code_execution_result")):
        failed = run.get("outcome") in ("OUTCOME_FAILED", "OUTCOME_DEADLINE_EXCEEDED")
        yield result_part(run.get("output"), "code_execution", string(run, "id"), failed=failed)
    elif file := as_object(_get(part, "inline_data") or _get(part, "file_data")):
        medium = string(file, "mime_type", "mimeType").partition("/")[0]
        yield attachment_part(medium if medium in ("image", "audio", "video") else "file", file)
    elif part.get("thought"):
        yield reasoning_part(string(part, "text"))
    else:
        yield from content_parts(part)


def _redacted(part: JsonObject) -> JsonObject:
    if call := as_object(_get(part, "function_call")):
        call = scalars(call, "id", "name") | {"args": redacted_arguments()}
        kept: JsonObject = {_spelling(part, "function_call"): call}
        if _get(part, "thought_signature"):
            kept[_spelling(part, "thought_signature")] = _NO_SIGNATURE
        return kept
    if result := as_object(_get(part, "function_response")):
        kept = scalars(result, "id", "name", _spelling(result, "will_continue"))
        return {_spelling(part, "function_response"): kept | {"response": {"output": REDACTED}}}
    return {"text": REDACTED}
