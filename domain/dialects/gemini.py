"""Gemini contents, with snake_case or camelCase fields."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic.alias_generators import to_camel

from turnlog.domain.dialects.base import (
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    Dialect,
    Role,
    redacted_arguments,
)
from turnlog.domain.dialects.fields import as_object, objects, scalars, string
from turnlog.domain.dialects.parts import (
    Part,
    attachment_part,
    call_part,
    content_parts,
    reasoning_part,
    result_part,
)
from turnlog.domain.values.jsontext import JsonObject

_camel_case = cache(to_camel)
NO_SIGNATURE = "skip_thought_signature_validator"  # Gemini takes it in place of a real one.


class Gemini(Dialect):
    content_field = "parts"
    gathers_results = True
    allows_late_results = True
    pairs_by_name = True

    def recognises(self, message: JsonObject) -> bool:
        parts = message.get("parts")
        if message.get("content") is not None or "kind" in message:
            return False
        if not isinstance(parts, list):  # A reply that was blocked or cut off has none.
            is_bare = parts is None and message.keys() <= {"role", "parts"}
            return is_bare and "parts" in message and message.get("role") == "model"
        if message.get("role") is None:  # It is the user's.
            return message.keys() <= {"role", "parts"} and any(map(_is_part, objects(parts)))
        typed = any("type" in part for part in objects(parts))
        return not typed and message.get("role") in ("user", "model", "function", "tool")

    def role(self, message: JsonObject) -> Role:
        if self.answers(message):
            return Role.TOOL
        if message.get("role") == "model":
            return Role.ASSISTANT
        return super().role(message) if message.get("role") else Role.USER

    def body(self, message: JsonObject) -> Any:
        return message.get("parts") or []

    def calls(self, message: JsonObject) -> list[Call]:
        return [
            Call(string(call, "id"), string(call, "name"), part)
            for part in objects(self.content(message))
            if (call := as_object(field_of(part, "function_call")))
        ]

    def answers(self, message: JsonObject) -> list[Answer]:
        return [
            Answer(string(r, "id"), string(r, "name"), part, final=not field_of(r, "will_continue"))
            for part in objects(self.content(message))
            if (r := as_object(field_of(part, "function_response")))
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
        parts = [redacted_part(as_object(part)) for part in self.body(message)]
        return scalars(message, "role") | {"parts": parts}


def spelling(value: JsonObject, name: str) -> str:
    """A field's name as this object writes it."""
    return _camel_case(name) if _camel_case(name) in value else name


def field_of(value: JsonObject, name: str) -> Any:
    return value.get(spelling(value, name))


def _is_part(part: JsonObject) -> bool:
    fields = ("text", "inline_data", "file_data", "function_response")
    return "type" not in part and any(field_of(part, name) is not None for name in fields)


def _parts(part: JsonObject) -> Iterator[Part]:
    if call := as_object(field_of(part, "function_call") or field_of(part, "tool_call")):
        name = string(call, "name", "tool_type", "toolType")
        yield call_part(name, call.get("args"), string(call, "id"))
    elif result := as_object(
        field_of(part, "function_response") or field_of(part, "tool_response")
    ):
        response, name = result.get("response"), string(result, "name", "tool_type", "toolType")
        failed = bool(as_object(response).get("error"))
        found = result_part(response, name, string(result, "id"), failed=failed)
        files = [file for each in objects(result.get("parts")) for file in _parts(each)]
        yield replace(found, value=[*found.value, *files])
    elif code := as_object(field_of(part, "executable_code")):
        yield call_part("code_execution", code.get("code"), string(code, "id"))
    elif run := as_object(field_of(part, "code_execution_result")):
        failed = run.get("outcome") in ("OUTCOME_FAILED", "OUTCOME_DEADLINE_EXCEEDED")
        yield result_part(run.get("output"), "code_execution", string(run, "id"), failed=failed)
    elif file := as_object(field_of(part, "inline_data") or field_of(part, "file_data")):
        medium = string(file, "mime_type", "mimeType").partition("/")[0]
        yield attachment_part(medium if medium in ("image", "audio", "video") else "file", file)
    elif part.get("thought"):
        yield reasoning_part(string(part, "text"))
    elif heard := string(as_object(field_of(part, "audio_transcription")), "text"):
        yield from content_parts(string(part, "text") or heard)
    elif part.keys() != {spelling(part, "thought_signature")}:
        yield from content_parts(part)


def redacted_part(part: JsonObject) -> JsonObject:
    if call := as_object(field_of(part, "function_call")):
        call = scalars(call, "id", "name") | {"args": redacted_arguments()}
        kept: JsonObject = {spelling(part, "function_call"): call}
        if field_of(part, "thought_signature"):
            kept[spelling(part, "thought_signature")] = NO_SIGNATURE
        return kept
    if result := as_object(field_of(part, "function_response")):
        kept = scalars(result, "id", "name", spelling(result, "will_continue"))
        return {spelling(part, "function_response"): kept | {"response": {"output": REDACTED}}}
    return {"text": REDACTED}
