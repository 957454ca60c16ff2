"""The Vercel AI SDK's model messages, and the UI messages that its chat hooks keep."""

from collections.abc import Iterator
from dataclasses import replace

from turnlog.domain.dialects.base import (
    DENIED,
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    redacted_arguments,
    unmatched,
)
from turnlog.domain.dialects.fields import (
    as_object,
    as_text,
    blocks,
    first,
    objects,
    scalars,
    string,
)
from turnlog.domain.dialects.parts import Part, PartKind, call_part, content_parts, result_part
from turnlog.domain.values.jsontext import JsonObject

_TOOL_PARTS = ("tool-call", "tool-result", "tool-approval-request", "tool-approval-response")
_KEPT = ("type", "toolCallId", "toolName", "providerExecuted", "approvalId", "approved")
_FINISHED = ("output-available", "output-error", "output-denied")


class VercelModel(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        if message.get("role") not in ("assistant", "tool") or message.get("tool_call_id"):
            return False
        return any(part.get("type") in _TOOL_PARTS for part in objects(message.get("content")))

    def calls(self, message: JsonObject) -> list[Call]:
        return unmatched(_calls(message), _answers(message))[0]

    def answers(self, message: JsonObject) -> list[Answer]:
        return unmatched(_calls(message), _answers(message))[1]

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if call.kind is not CallKind.TOOL:
            return None
        part: JsonObject = {"type": "tool-result", "toolCallId": call.id, "toolName": call.name}
        if "args" in call.block:  # Version 4 of the SDK.
            part |= {"result": UNKNOWN_OUTCOME, "isError": True}
        else:
            part["output"] = {"type": "error-text", "value": UNKNOWN_OUTCOME}
        return {"role": "tool", "content": [part]}

    def denied_result(
        self, message: JsonObject, call: Call, decisions: list[JsonObject]
    ) -> JsonObject | None:
        requests = blocks(message, "tool-approval-request")
        asked = [part.get("approvalId") for part in requests if part.get("toolCallId") == call.id]
        for part in (p for each in decisions for p in blocks(each, "tool-approval-response")):
            if part.get("approvalId") in asked and part.get("approved") is False:
                output = {"type": "execution-denied", "reason": string(part, "reason") or DENIED}
                result = {"type": "tool-result", "toolCallId": call.id, "toolName": call.name}
                return {"role": "tool", "content": [result | {"output": output}]}
        return None

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for part in message["content"]:
            fields = as_object(part)
            name, call_id = string(fields, "toolName"), string(fields, "toolCallId")
            match fields.get("type"):
                case "tool-call":
                    yield call_part(name, first(part, "input", "args"), call_id)
                case "tool-result":
                    output = as_object(part.get("output"))
                    failed = string(output, "type").startswith(("error", "execution-denied"))
                    returned = first(output, "value", "reason") if output else part.get("result")
                    failed = failed or part.get("isError") is True
                    found = result_part(returned, name, call_id, failed=failed)
                    denied = output.get("type") == "execution-denied"
                    yield replace(found, approval={"approved": False}) if denied else found
                case "tool-approval-request":
                    asked = {"id": string(part, "approvalId")}
                    yield Part(PartKind.DATA, as_text(part), call_id=call_id, approval=asked)
                case "tool-approval-response":
                    decision = "approved" if part.get("approved") else "refused"
                    found = result_part([decision, string(part, "reason")])
                    decided = {"id": string(part, "approvalId")} | scalars(part, "reason")
                    yield replace(found, approval=decided | {"approved": decision == "approved"})
                case _:
                    yield from content_parts(part)

    def redacted(self, message: JsonObject) -> JsonObject:
        content = [_redacted(part) for part in objects(message["content"])]
        return {"role": message["role"], "content": content}


class VercelUI(Dialect):
    """One part holds both a call and its result, so a call is closed where it stands."""

    content_field = "parts"

    def recognises(self, message: JsonObject) -> bool:
        if message.get("role") not in ("system", "user", "assistant") or "content" in message:
            return False
        return any("type" in part for part in objects(message.get("parts")))

    def calls(self, message: JsonObject) -> list[Call]:
        return [
            Call(part["toolCallId"], _tool_name(part), part, _kind(part))
            for part in objects(message["parts"])
            if _is_invocation(part) and part.get("state") not in _FINISHED
        ]

    def without_call(self, message: JsonObject, call: Call) -> JsonObject:
        closed = call.block | {"state": "output-error", "errorText": UNKNOWN_OUTCOME}
        approved = as_object(closed.get("approval")).get("approved")
        if approved is False:
            closed = call.block | {"state": "output-denied"}
        elif not approved:
            closed.pop("approval", None)
        closed.setdefault("input", {})
        parts = [closed if part is call.block else part for part in message["parts"]]
        return self.with_content(message, parts)

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        reply_id = f"{string(previous, 'id')}-reply"
        return {"id": reply_id, "role": "assistant", "parts": [{"type": "text", "text": text}]}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for part in objects(message["parts"]):
            if _is_invocation(part):
                name, call_id, state = _tool_name(part), part["toolCallId"], part.get("state")
                call = call_part(name, first(part, "input", "rawInput"), call_id)
                denied = {"approved": False} if state == "output-denied" else {}
                yield replace(call, approval=as_object(part.get("approval")) | denied or None)
                if state in _FINISHED:
                    returned = first(part, "output", "errorText")
                    yield result_part(returned, name, call_id, failed=state != "output-available")
            elif part.get("type") != "step-start":
                yield from content_parts(part)

    def redacted(self, message: JsonObject) -> JsonObject:
        parts = [_redacted_in_ui(part) for part in objects(message["parts"])]
        return scalars(message, "id", "role") | {"parts": parts}


def _kind(part: JsonObject) -> CallKind:
    return CallKind.SERVER if part.get("providerExecuted") is True else CallKind.TOOL


def _calls(message: JsonObject) -> list[Call]:
    found = []
    for part in objects(message["content"]) if message["role"] == "assistant" else ():
        if part.get("type") == "tool-call":
            call_id, name = string(part, "toolCallId"), string(part, "toolName")
            found.append(Call(call_id, name, part, _kind(part)))
        elif part.get("type") == "tool-approval-request":
            found.append(Call(string(part, "approvalId"), "", part, CallKind.APPROVAL))
    return [call for call in found if call.id]


def _answers(message: JsonObject) -> list[Answer]:
    kind = CallKind.TOOL if message["role"] == "tool" else CallKind.SERVER
    found = []
    for part in objects(message["content"]):
        if part.get("type") == "tool-result":
            found.append(Answer(string(part, "toolCallId"), string(part, "toolName"), part, kind))
        elif part.get("type") == "tool-approval-response":
            found.append(Answer(string(part, "approvalId"), "", part, CallKind.APPROVAL))
    return found


def _redacted(part: JsonObject) -> JsonObject:
    if part.get("type") not in _TOOL_PARTS:
        return {"type": "text", "text": REDACTED}
    kept = scalars(part, *_KEPT)
    if part["type"] == "tool-call":
        kept["args" if "args" in part else "input"] = redacted_arguments()
    elif "result" in part:
        kept["result"] = REDACTED
    elif part["type"] == "tool-result":
        kept["output"] = {"type": "text", "value": REDACTED}
    return kept


def _is_invocation(part: JsonObject) -> bool:
    kind = string(part, "type")
    return (kind == "dynamic-tool" or kind.startswith("tool-")) and bool(string(part, "toolCallId"))


def _tool_name(part: JsonObject) -> str:
    return string(part, "toolName") or string(part, "type").removeprefix("tool-")


def _redacted_in_ui(part: JsonObject) -> JsonObject:
    if part.get("type") == "step-start":
        return {"type": "step-start"}
    if not _is_invocation(part):
        return {"type": "text", "text": REDACTED}
    kept = scalars(part, *_KEPT, "state") | {"input": redacted_arguments()}
    if approval := scalars(as_object(part.get("approval")), "id", "approved"):
        kept["approval"] = approval
    return kept | {field: REDACTED for field in ("output", "errorText") if field in part}
