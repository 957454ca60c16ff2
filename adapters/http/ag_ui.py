"""AG-UI's requests, its events and its messages."""

import json
from collections.abc import Iterator

from ag_ui.core import UserMessage

from turnlog.adapters.http.chats import REPLY
from turnlog.adapters.http.protocol import TOOL_FAILED, Encoder, input_from
from turnlog.adapters.http.showing import Ending, Shown
from turnlog.adapters.http.vercel import UIMessage
from turnlog.domain.dialects import PartKind
from turnlog.domain.dialects.base import DENIED
from turnlog.domain.dialects.fields import as_text, string
from turnlog.domain.dialects.files import file_in
from turnlog.domain.values.jsontext import JsonObject


def as_input(message: UserMessage) -> JsonObject:
    content = message.model_dump(mode="json", exclude_none=True)["content"]
    if isinstance(content, str):
        return input_from([content])
    return input_from(
        [string(p, "text") if p["type"] == "text" else file_in(p, p["type"]) for p in content]
    )


class AgUiEncoder(Encoder):
    """A reply is a message for each step. The first has the id that the history gives the reply."""

    def __init__(self, turn_id: str, chat_id: str, run_id: str) -> None:
        super().__init__(turn_id)
        self._run = {"threadId": chat_id, "runId": run_id}

    def start(self) -> Iterator[JsonObject]:
        yield {"type": "RUN_STARTED", **self._run}

    def begin_text(self) -> Iterator[JsonObject]:
        if self.open == "reasoning":
            yield {"type": "REASONING_START", **self._id()}
            yield {"type": "REASONING_MESSAGE_START", **self._id(), "role": "reasoning"}
        else:
            yield {"type": "TEXT_MESSAGE_START", **self._id(), "role": "assistant"}

    def end_text(self) -> Iterator[JsonObject]:
        if self.open == "reasoning":
            yield {"type": "REASONING_MESSAGE_END", **self._id()}
            yield {"type": "REASONING_END", **self._id()}
        else:
            yield {"type": "TEXT_MESSAGE_END", **self._id()}

    def piece(self, shown: Shown) -> Iterator[JsonObject]:
        kind, value, part = shown
        call = {"toolCallId": part.call_id}
        if kind in ("text", "reasoning"):
            yield {"type": f"{kind.upper()}_MESSAGE_CONTENT", **self._id(), "delta": value}
        elif kind == "call":
            named = {"toolCallName": part.name, "parentMessageId": self._id()["messageId"]}
            yield {"type": "TOOL_CALL_START", **call, **named}
            yield {"type": "TOOL_CALL_ARGS", **call, "delta": json.dumps(value)}
            yield {"type": "TOOL_CALL_END", **call}
        elif kind in ("result", "denied"):
            failed = TOOL_FAILED if part.kind is PartKind.ERROR else None
            content = DENIED if kind == "denied" else failed or part.text
            yield {
                "type": "TOOL_CALL_RESULT",
                **call,
                "messageId": f"result-{part.call_id}",
                "content": content,
            }
        elif kind == "data":
            yield {"type": "CUSTOM", "name": string(value, "type") or "delta", "value": value}

    def end(self, ending: Ending) -> Iterator[JsonObject]:
        if ending.error:
            yield {"type": "RUN_ERROR", "message": ending.error, "code": ending.status.value}
            return
        interrupts = [
            {"id": approval_id, "reason": "tool_call", "toolCallId": call_id}
            for call_id, approval_id in ending.approvals.items()
        ]
        outcome = {"outcome": {"type": "interrupt", "interrupts": interrupts}} if interrupts else {}
        yield {"type": "RUN_FINISHED", **self._run, **outcome}

    def _id(self) -> dict[str, str]:
        return {"messageId": _step_id(REPLY + self.turn_id, self.results, self.open)}


def messages_of(message: UIMessage) -> list[JsonObject]:
    """A message of the history, as an AG-UI client that had been sent its stream would hold it."""
    found: dict[str, JsonObject] = {}
    results = answered = 0
    for part in message.parts:
        kind = part["type"]
        if kind == "step-start":
            results = answered
            continue
        id = _step_id(message.id, results, kind)
        role = "reasoning" if kind == "reasoning" else message.role
        said = found.setdefault(id, {"id": id, "role": role, "content": ""})
        if "toolCallId" not in part:
            said["content"] += part.get("text") or f"[{part.get('filename', 'file')}]"
            continue
        call_id = part["toolCallId"]
        function = {"name": kind.removeprefix("tool-"), "arguments": json.dumps(part["input"])}
        said.setdefault("toolCalls", []).append(
            {"id": call_id, "type": "function", "function": function}
        )
        if part["state"].startswith("output"):
            content, answered = (
                as_text(part.get("output", part.get("errorText", DENIED))),
                answered + 1,
            )
            result = {"id": f"result-{call_id}", "role": "tool", "toolCallId": call_id}
            found[result["id"]] = result | {"content": content}
    return list(found.values())


def _step_id(reply_id: str, results: int, kind: str) -> str:
    """A step is known by how many results came before it."""
    return reply_id + (f"-{results}" if results else "") + "-reasoning" * (kind == "reasoning")
