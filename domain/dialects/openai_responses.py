"""OpenAI Responses items. A reply is a run of them: reasoning, messages and calls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from turnlog.domain.dialects.base import (
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    Role,
    plain,
)
from turnlog.domain.dialects.fields import as_object, blocks, first, identifier, objects, string
from turnlog.domain.dialects.openai_responses_redaction import redacted_item
from turnlog.domain.dialects.parts import (
    Part,
    PartKind,
    call_part,
    content_parts,
    flattened,
    result_part,
)
from turnlog.domain.values.jsontext import JsonObject

_TOOLS = (
    *("function", "custom_tool", "computer", "local_shell", "shell", "apply_patch"),
    *("clock", "video_metadata", "video_read"),
)
_OUTPUT_OF = {f"{tool}_call": f"{tool}_call_output" for tool in _TOOLS} | {
    "tool_search_call": "tool_search_output",
    "mcp_approval_request": "mcp_approval_response",
    "program": "program_output",
}
_CALL_OF = {output: call for call, output in _OUTPUT_OF.items()}
_ARGUMENTS = ("arguments", "input", "action", "actions", "operation", "queries", "code")
_RETURNED = ("output", "outputs", "result", "results", "tools")


class OpenAIResponses(Dialect):
    allows_late_results = True

    def recognises(self, message: JsonObject) -> bool:
        kind = string(message, "type")
        if kind == "message":
            return "role" in message and "content" in message and not blocks(message, "text")
        if kind == "reasoning":
            return any(field in message for field in ("id", "summary", "encrypted_content"))
        if kind == "program":
            return "call_id" in message and "code" in message
        return kind in _OUTPUT_OF or kind in _CALL_OF or kind.endswith(("_call", "_call_output"))

    def role(self, message: JsonObject) -> Role:
        if message["type"] == "message":
            return super().role(message)
        from_host = _is_output(message) and _kind(message) is not CallKind.SERVER
        return Role.TOOL if from_host else Role.ASSISTANT

    def calls(self, message: JsonObject) -> list[Call]:
        kind = message["type"]
        if kind not in _OUTPUT_OF or not (_call_id(message) or kind == "tool_search_call"):
            return []
        return [Call(_call_id(message), _name(message), message, _kind(message))]

    def answers(self, message: JsonObject) -> list[Answer]:
        if message["type"] not in _CALL_OF:
            return []
        return [Answer(_call_id(message), _name(message), message, _kind(message))]

    def caller(self, message: JsonObject) -> str:
        if message["type"] == "mcp_call":
            return string(message, "approval_request_id")
        return string(as_object(message.get("caller")), "caller_id")

    def is_item(self, message: JsonObject) -> bool:
        return True

    def is_reasoning(self, message: JsonObject) -> bool:
        return bool(message["type"] == "reasoning")

    def is_sent(self, message: JsonObject) -> bool:
        """OpenAI would look redacted reasoning up by its id, and find the original or nothing."""
        if self.is_reasoning(message):
            return message.get("summary") != [{"type": "summary_text", "text": REDACTED}]
        return message["type"] != "message" or super().is_sent(message)

    def without_reasoning(self, message: JsonObject) -> JsonObject:
        """An item's id ties it to its reasoning."""
        if message["type"] == "message":
            return plain(Role.ASSISTANT, flattened(content_parts(message)))
        if message["type"] in ("function_call", "custom_tool_call"):
            return {name: value for name, value in message.items() if name != "id"}
        return message

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        """There is none where it would have to be a screenshot, a time or a user's decision."""
        fields = _unknown_outcome(message, call.id)
        if fields is None:
            return None
        caller = {"caller": message["caller"]} if message.get("caller") else {}
        return {"type": _OUTPUT_OF[message["type"]], "call_id": call.id} | fields | caller

    def parts(self, message: JsonObject) -> Iterator[Part]:
        kind, call_id = message["type"], _call_id(message) or string(message, "id")
        if kind in ("message", "reasoning"):
            yield from content_parts(message)
        elif kind == "mcp_approval_response":
            decision = "approved" if message.get("approve") else "refused"
            found = result_part([decision, string(message, "reason")], call_id=call_id)
            yield replace(found, approval={"id": call_id, "approved": bool(message.get("approve"))})
        elif _is_output(message):
            yield _result(message, string(message, "name"), call_id)
        else:
            name = string(message, "name") or kind.removesuffix("_call")
            call = call_part(name, first(message, *_ARGUMENTS, "revised_prompt"), call_id)
            asked = call_id if kind == "mcp_approval_request" else self.caller(message)
            yield replace(call, approval={"id": asked}) if asked and "mcp" in kind else call
            if kind == "image_generation_call" and message.get("result"):
                yield Part(
                    PartKind.ATTACHMENT, string(message, "output_format"), "image", "", message
                )
            elif first(message, *_RETURNED) or _failed(message):  # The provider ran it.
                yield _result(message, name, call_id)

    def redacted(self, message: JsonObject) -> JsonObject:
        return redacted_item(message) or super().redacted(message)


def _is_output(item: JsonObject) -> bool:
    return item["type"] in _CALL_OF or bool(item["type"].endswith("_call_output"))


def _kind(item: JsonObject) -> CallKind:
    kind = _CALL_OF.get(item["type"], item["type"])
    if kind == "mcp_approval_request":
        return CallKind.APPROVAL
    if kind in ("program", "clock_call") or item.get("execution") == "server":
        return CallKind.SERVER
    # One that was cut short was never started, so no result will come.
    started = item.get("async") is True and item.get("status") in (None, "completed")
    return CallKind.BACKGROUND if started else CallKind.TOOL


def _call_id(item: JsonObject) -> str:
    match item["type"]:
        case "mcp_approval_request":
            return identifier(item, "id")
        case "mcp_approval_response":
            return identifier(item, "approval_request_id")
        case "local_shell_call_output":
            return identifier(item, "call_id") or identifier(item, "id")
    return identifier(item, "call_id")


def _name(item: JsonObject) -> str:
    return "tool_search" if item["type"].startswith("tool_search") else string(item, "name")


def _unknown_outcome(item: JsonObject, call_id: str) -> JsonObject | None:
    match item["type"]:
        case "function_call" | "custom_tool_call":
            return {"output": UNKNOWN_OUTCOME}
        case "local_shell_call":  # OpenAI's types pair it by `id`, and its Agents SDK by `call_id`.
            return {"id": call_id, "output": UNKNOWN_OUTCOME}
        case "apply_patch_call":
            return {"output": UNKNOWN_OUTCOME, "status": "failed"}
        case "shell_call":
            output = {"stdout": "", "stderr": UNKNOWN_OUTCOME, "outcome": {"type": "timeout"}}
            return {"output": [output]}
        case "program":
            output_id = f"{string(item, 'id') or call_id}_output"
            return {"id": output_id, "result": UNKNOWN_OUTCOME, "status": "incomplete"}
    return None


def _failed(item: JsonObject) -> bool:
    return item.get("status") == "failed" or bool(item.get("error"))


def _result(item: JsonObject, name: str, call_id: str) -> Part:
    returned: Any = item.get("error") or first(item, *_RETURNED)
    if item["type"] == "shell_call_output" and (runs := objects(returned)):
        returned = [string(run, stream) for run in runs for stream in ("stdout", "stderr")]
    return result_part(returned, name, call_id, failed=_failed(item))
