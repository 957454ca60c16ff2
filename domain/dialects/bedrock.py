"""Amazon Bedrock Converse messages. A content block has one field, which names its type."""

from collections.abc import Iterator
from typing import Any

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
from turnlog.domain.dialects.parts import (
    Part,
    PartKind,
    attachment_part,
    call_part,
    content_parts,
    flattened,
    reasoning_part,
)
from turnlog.domain.values.jsontext import JsonObject

_MEDIA = ("image", "document", "video", "audio")
_TEXTS = ("text", "guardContent", "citationsContent", "searchResult")
_BLOCKS = {*_MEDIA, *_TEXTS, "toolUse", "toolResult", "reasoningContent", "cachePoint"}


class Bedrock(Dialect):
    gathers_results = True

    def recognises(self, message: JsonObject) -> bool:
        if message.get("role") not in ("user", "assistant", "system") or message.get("tool_calls"):
            return False
        return any(len(b) == 1 and b.keys() <= _BLOCKS for b in objects(message.get("content")))

    def role(self, message: JsonObject) -> Role:
        if message["role"] == "user" and _answers(message):
            return Role.TOOL
        return super().role(message)

    def calls(self, message: JsonObject) -> list[Call]:
        return unmatched(_calls(message), _answers(message))[0]

    def answers(self, message: JsonObject) -> list[Answer]:
        return unmatched(_calls(message), _answers(message))[1]

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if call.kind is CallKind.SERVER:
            return None
        # It has no `status`, which only some of Bedrock's models accept.
        result = {"toolUseId": call.id, "content": [{"text": UNKNOWN_OUTCOME}]}
        return {"role": "user", "content": [{"toolResult": result}]}

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        return {"role": "assistant", "content": [{"text": text}]}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for block in message["content"]:
            if use := as_object(as_object(block).get("toolUse")):
                yield call_part(string(use, "name"), use.get("input"), string(use, "toolUseId"))
            elif result := as_object(as_object(block).get("toolResult")):
                inner = [p for b in as_list(result.get("content")) for p in _parts(b)]
                kind = PartKind.ERROR if result.get("status") == "error" else PartKind.RESULT
                yield Part(kind, flattened(inner), "", string(result, "toolUseId"), inner)
            else:
                yield from _parts(block)

    def redacted(self, message: JsonObject) -> JsonObject:
        content = [_redacted(as_object(block)) for block in message["content"]]
        return {"role": message["role"], "content": content}


def _calls(message: JsonObject) -> list[Call]:
    found = []
    for block in objects(message["content"]) if message["role"] == "assistant" else ():
        use = as_object(block.get("toolUse"))
        if call_id := string(use, "toolUseId"):
            kind = CallKind.SERVER if use.get("type") == "server_tool_use" else CallKind.TOOL
            found.append(Call(call_id, string(use, "name"), block, kind))
    return found


def _answers(message: JsonObject) -> list[Answer]:
    kind = CallKind.TOOL if message["role"] == "user" else CallKind.SERVER
    return [
        Answer(string(result, "toolUseId"), "", block, kind)
        for block in objects(message["content"])
        if (result := as_object(block.get("toolResult")))
    ]


def _parts(block: Any) -> Iterator[Part]:
    kind, value = next(iter(as_object(block).items()), ("", block))
    if kind in _TEXTS:
        yield from content_parts(value)
    elif kind in _MEDIA:
        yield attachment_part(kind, as_object(value))
    elif kind == "reasoningContent":
        yield reasoning_part(string(as_object(as_object(value).get("reasoningText")), "text"))
    elif kind != "cachePoint":
        yield Part(PartKind.DATA, as_text(value if kind == "json" else block))


def _redacted(block: JsonObject) -> JsonObject:
    if use := as_object(block.get("toolUse")):
        kept = scalars(use, "toolUseId", "name", "type")
        return {"toolUse": kept | {"input": redacted_arguments()}}
    if result := as_object(block.get("toolResult")):
        kept = scalars(result, "toolUseId", "status", "type")
        return {"toolResult": kept | {"content": [{"text": REDACTED}]}}
    return {"text": REDACTED}
