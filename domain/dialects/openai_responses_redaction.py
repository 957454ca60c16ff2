"""What is left of each type of OpenAI Responses item when its text is redacted."""

from copy import deepcopy

from turnlog.domain.dialects.base import REDACTED, REDACTED_ARGUMENTS, ROLES
from turnlog.domain.dialects.fields import as_object, objects, scalars, string
from turnlog.domain.values.jsontext import JsonObject

_KEPT = (
    *("type", "id", "call_id", "name", "namespace", "status", "async", "execution", "phase"),
    *("server_label", "approval_request_id", "approve", "container_id"),
    *("start_seconds", "end_seconds"),
)
_BLANK_IMAGE = (  # One transparent pixel, since a screenshot cannot be text.
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="
)
_OUTPUT = {"output": REDACTED}
_REQUIRED: dict[str, JsonObject] = {
    "reasoning": {"summary": [{"type": "summary_text", "text": REDACTED}]},
    "function_call": {"arguments": REDACTED_ARGUMENTS},
    "function_call_output": _OUTPUT,
    "custom_tool_call": {"input": REDACTED},
    "custom_tool_call_output": _OUTPUT,
    "computer_call": {"action": {"type": "type", "text": REDACTED}, "pending_safety_checks": []},
    "computer_call_output": {"output": {"type": "computer_screenshot", "image_url": _BLANK_IMAGE}},
    "local_shell_call": {"action": {"type": "exec", "command": [REDACTED], "env": {}}},
    "local_shell_call_output": _OUTPUT,
    "shell_call": {"action": {"commands": [REDACTED]}},
    "shell_call_output": {
        "output": [{"stdout": REDACTED, "stderr": "", "outcome": {"type": "exit", "exit_code": 0}}]
    },
    "apply_patch_call": {"operation": {"type": "update_file", "path": REDACTED, "diff": REDACTED}},
    "apply_patch_call_output": _OUTPUT,
    "tool_search_call": {"arguments": {"redacted": REDACTED}},
    "tool_search_output": {"tools": []},
    "mcp_approval_request": {"arguments": REDACTED_ARGUMENTS},
    "mcp_approval_response": {},
    "mcp_call": {"arguments": REDACTED_ARGUMENTS, "output": REDACTED},
    "program": {"code": REDACTED, "fingerprint": REDACTED},
    "program_output": {"result": REDACTED},
    "web_search_call": {"action": {"type": "search", "query": REDACTED}},
    "file_search_call": {"queries": [REDACTED]},
    "code_interpreter_call": {"code": REDACTED, "outputs": None},
    "image_generation_call": {"result": None},
    "clock_call": {},
    "clock_call_output": {"output": "1970-01-01T00:00:00Z"},
    "video_metadata_call": {"video_id": REDACTED},
    "video_metadata_call_output": {
        "output": {"duration_seconds": 0, "has_audio": False, "height": 0, "width": 0}
    },
    "video_read_call": {"video_id": REDACTED, "modalities": ["frames"]},
    "video_read_call_output": _OUTPUT,
}


def redacted_item(item: JsonObject) -> JsonObject | None:
    """None if the item's type is not known."""
    kept = scalars(item, *_KEPT)
    if item["type"] == "message":
        return _message(item)
    if item["type"] not in _REQUIRED:
        return None
    if caller := scalars(as_object(item.get("caller")), "type", "caller_id"):
        kept["caller"] = caller
    return kept | deepcopy(_REQUIRED[item["type"]])


def _message(item: JsonObject) -> JsonObject | None:
    if string(item, "role") not in ROLES:
        return None
    kept = scalars(item, "type", "id", "role", "status", "phase")
    if not objects(item["content"]):
        return kept | {"content": REDACTED}
    if item["role"] == "assistant":
        return kept | {"content": [{"type": "output_text", "text": REDACTED, "annotations": []}]}
    return kept | {"content": [{"type": "input_text", "text": REDACTED}]}
