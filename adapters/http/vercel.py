"""The Vercel AI SDK's requests, its stream of chunks, and its `UIMessage`s."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from pydantic import BaseModel, Field

import turnlog
from turnlog.adapters.http.chats import REPLY
from turnlog.adapters.http.protocol import RESULTS, TOOL_FAILED, Encoder, input_from
from turnlog.adapters.http.showing import Ending, Shown
from turnlog.domain.dialects import Part, PartKind
from turnlog.domain.dialects.fields import as_object, string
from turnlog.domain.dialects.files import file_in
from turnlog.domain.values.jsontext import JsonObject


class UIMessage(BaseModel):
    id: str
    role: Literal["system", "user", "assistant"]
    parts: list[dict[str, Any]]
    metadata: Any = None

    def as_input(self) -> JsonObject:
        return input_from(
            [
                string(part, "text") if part["type"] == "text" else file_in(part, "file")
                for part in self.parts
                if part.get("type") in ("text", "file")
            ]
        )

    def approvals(self) -> dict[str, bool]:
        """The decisions that it holds, by the id of each request for one."""
        given = [
            as_object(p.get("approval"))
            for p in self.parts
            if p.get("state") == "approval-responded"
        ]
        return {string(each, "id"): each.get("approved") is True for each in given}

    def results(self) -> JsonObject:
        return {
            string(part, "toolCallId"): part.get("output", {"error": part.get("errorText")})
            for part in self.parts
            if part.get("state") in ("output-available", "output-error")
        }


class ChatRequest(BaseModel):
    id: str
    messages: list[UIMessage] = Field(min_length=1)
    trigger: Literal["submit-message", "regenerate-message"] = "submit-message"
    message_id: str | None = Field(None, alias="messageId")


class VercelEncoder(Encoder):
    headers = {"x-vercel-ai-ui-message-stream": "v1"}  # noqa: RUF012
    last_line = "[DONE]"
    _has_results = False

    def start(self) -> Iterator[JsonObject]:
        yield {"type": "start", "messageId": REPLY + self.turn_id}
        yield {"type": "start-step"}

    def events(self, shown: Shown | Ending) -> Iterator[JsonObject]:
        """A new step follows results, since a client sends again if the last step has them."""
        kind = shown.kind if isinstance(shown, Shown) else "end"
        if self._has_results and kind not in (*RESULTS, "data"):
            if not (isinstance(shown, Ending) and shown.status is turnlog.TurnStatus.WAITING):
                yield from [{"type": "finish-step"}, {"type": "start-step"}]
        self._has_results = kind in RESULTS or (self._has_results and kind == "data")
        yield from super().events(shown)

    def begin_text(self) -> Iterator[JsonObject]:
        yield {"type": f"{self.open}-start", "id": self.open}

    def end_text(self) -> Iterator[JsonObject]:
        yield {"type": f"{self.open}-end", "id": self.open}

    def piece(self, shown: Shown) -> Iterator[JsonObject]:
        kind, value, part = shown
        call = {"toolCallId": part.call_id}
        if kind in ("text", "reasoning"):
            yield {"type": f"{kind}-delta", "id": kind, "delta": value}
        elif kind == "call":
            yield {"type": "tool-input-available", **call, "toolName": part.name, "input": value}
        elif kind == "denied":
            yield {"type": "tool-output-denied", **call}
        elif kind == "result" and part.kind is PartKind.ERROR:
            yield {"type": "tool-output-error", **call, "errorText": TOOL_FAILED}
        elif kind == "result":
            yield {"type": "tool-output-available", **call, "output": value}
        elif kind == "file":
            yield from (
                {k: v for k, v in each.items() if k != "filename"} for each in file_part(part)
            )
        else:
            name = string(value, "type").removeprefix("data-") or "delta"
            yield {"type": f"data-{name}", "data": value}

    def end(self, ending: Ending) -> Iterator[JsonObject]:
        for call_id, approval_id in ending.approvals.items():
            yield {
                "type": "tool-approval-request",
                "approvalId": approval_id,
                "toolCallId": call_id,
            }
        if ending.error:
            yield {"type": "error", "errorText": ending.error}
        elif ending.status is turnlog.TurnStatus.CANCELLED:
            yield {"type": "abort"}
        else:
            yield from [{"type": "finish-step"}, {"type": "finish"}]


def file_part(part: Part) -> Iterator[JsonObject]:
    file = file_in(part.value or {}, part.name)
    if file.data or file.url:
        named = {"filename": file.name} if file.name else {}
        yield {"type": "file", "mediaType": file.media_type, "url": file.address, **named}


def parts_of(shown: Iterable[Shown], approvals: dict[str, str]) -> list[JsonObject]:
    """A message's parts, as a client that had been sent its stream would hold them."""
    parts: list[JsonObject] = []
    calls: dict[str, JsonObject] = {}
    for kind, value, part in shown:
        if kind in RESULTS:
            call = calls[part.call_id]
            call.pop("approval", None)
            if kind == "denied":
                call |= {
                    "state": "output-denied",
                    "approval": {"id": part.call_id, "approved": False},
                }
            elif part.kind is PartKind.ERROR:
                call |= {"state": "output-error", "errorText": TOOL_FAILED}
            else:
                call |= {"state": "output-available", "output": value}
            continue
        if parts and str(parts[-1].get("state")).startswith("output"):
            parts.append({"type": "step-start"})
        if kind == "call":
            call = {"type": f"tool-{part.name}", "toolCallId": part.call_id, "input": value}
            call["state"] = "input-available"
            if part.call_id in approvals:
                call |= {"state": "approval-requested", "approval": {"id": approvals[part.call_id]}}
            parts.append(call)
            calls[part.call_id] = call
        else:
            parts += file_part(part) if kind == "file" else [{"type": kind, "text": value}]
    return parts
