"""Writers for Anthropic, Bedrock and Gemini, which take their instructions apart."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from turnlog.domain.dialects import Dialect, Part, PartKind, Role, is_plain
from turnlog.domain.dialects.anthropic import Anthropic
from turnlog.domain.dialects.bedrock import Bedrock
from turnlog.domain.dialects.fields import as_list, as_object, objects
from turnlog.domain.dialects.files import File
from turnlog.domain.dialects.gemini import NO_SIGNATURE, Gemini
from turnlog.domain.translation.neutral import Said, digest
from turnlog.domain.translation.writer import (
    IMAGES,
    NO_OUTPUT,
    PDF,
    Writer,
    arguments,
    files_of,
    parsed,
    returned,
    tool_name,
)
from turnlog.domain.values.jsontext import JsonObject

_ANTHROPIC_FIELDS = {"text": "text", "thinking": "signature", "redacted_thinking": "data"}
_ANTHROPIC_FIELDS |= dict.fromkeys(("image", "document", "search_result"), "source")


class _InBlocks(Writer):
    """Calls and results are blocks among the others, and the user sends the results."""

    takes_instructions_apart = gathers_results = True
    assistant = "assistant"

    @abstractmethod
    def call(self, call: Part) -> JsonObject: ...

    @abstractmethod
    def result(self, result: Part) -> JsonObject: ...

    def write(self, said: Said) -> Iterator[JsonObject]:
        blocks = []
        for part in said.parts:
            if said.role is Role.TOOL:
                blocks.append(self.result(part))
            elif part.kind is PartKind.CALL:
                blocks.append(self.call(part))
            else:
                blocks += self.blocks([part], said.role)
        role = self.assistant if said.role is Role.ASSISTANT else "user"
        yield {"role": role, self.content: blocks}


class AnthropicWriter(_InBlocks):
    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        if is_plain(message) or isinstance(dialect, Anthropic):
            return True
        blocks = list(map(as_object, as_list(message.get("content"))))
        if (
            not blocks
            or message.get("role") not in ("user", "assistant")
            or "tool_calls" in message
        ):
            return False
        return all(map(_is_anthropic, blocks))

    def write_all(self, said: list[Said]) -> list[JsonObject]:
        """A reply that was stored whole has its id and usage too, which no request may hold."""
        return [{"role": m["role"], "content": m["content"]} for m in super().write_all(said)]

    def call(self, call: Part) -> JsonObject:
        named = {"id": call.call_id, "name": tool_name(call)}
        return {"type": "tool_use", **named, "input": arguments(call)}

    def result(self, result: Part) -> JsonObject:
        content = list(self.blocks(returned(result))) or [self.text(NO_OUTPUT)]
        block = {"type": "tool_result", "tool_use_id": result.call_id, "content": content}
        return {**block, "is_error": True} if result.kind is PartKind.ERROR else block

    def text(self, text: str) -> JsonObject:
        return {"type": "text", "text": text}

    def file(self, file: File) -> JsonObject | None:
        if file.media_type not in (*IMAGES, PDF) or not (file.data or file.url.startswith("http")):
            return None
        inline = {"type": "base64", "media_type": file.media_type, "data": file.data}
        source = {"type": "url", "url": file.url} if file.url else inline
        return {"type": "document" if file.media_type == PDF else "image", "source": source}


def _is_anthropic(block: JsonObject) -> bool:
    if "providerOptions" in block:  # Vercel's.
        return False
    field = _ANTHROPIC_FIELDS.get(str(block.get("type")))
    return field in block and "value" not in as_object(block.get("source"))  # That is AG-UI's.


class _Blob(str):
    """Base64, as the API's JSON has it. boto3 encodes a string's bytes, so it gets the file's."""

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return File("", data=str(self)).content()


def _with_blobs(value: Any) -> Any:
    match value:
        case {"source": {"bytes": str(data)}, "format": _}:
            return value | {"source": {"bytes": _Blob(data)}}
        case dict():
            return {k: v if k in ("json", "input") else _with_blobs(v) for k, v in value.items()}
    return list(map(_with_blobs, value)) if isinstance(value, list) else value


class BedrockWriter(_InBlocks):
    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        return isinstance(dialect, Bedrock)

    def plain(self, message: JsonObject) -> JsonObject:
        return {"role": message["role"], "content": [{"text": message["content"]}]}

    def write_all(self, said: list[Said]) -> list[JsonObject]:
        for each in said:
            each.native = each.native and _with_blobs(each.native)
        return super().write_all(said)

    def system(self, instructions: list[str]) -> list[JsonObject]:
        return [self.text(text) for text in instructions if text.strip()]

    def call(self, call: Part) -> JsonObject:
        named = {"toolUseId": call.call_id, "name": tool_name(call)}
        return {"toolUse": {**named, "input": arguments(call)}}

    def result(self, result: Part) -> JsonObject:
        content = list(self.blocks(returned(result))) or [self.text(NO_OUTPUT)]
        status = {"status": "error"} if result.kind is PartKind.ERROR else {}
        return {"toolResult": {"toolUseId": result.call_id, "content": content, **status}}

    def write(self, said: Said) -> Iterator[JsonObject]:
        """A document needs some text beside it."""
        for message in super().write(said):
            kinds = {kind for block in message["content"] for kind in block}
            if "document" in kinds and "text" not in kinds:
                message["content"].append(self.text("[document]"))
            yield message

    def text(self, text: str) -> JsonObject:
        return {"text": text}

    def file(self, file: File) -> JsonObject | None:
        if not (file.data or file.url.startswith("s3://")):
            return None
        source = {"s3Location": {"uri": file.url}} if file.url else {"bytes": _Blob(file.data)}
        if file.media_type in IMAGES:
            return {"image": {"format": file.media_type.partition("/")[2], "source": source}}
        if file.media_type == PDF:  # Its name must be plain, and unlike any other file's.
            name = " ".join([*re.findall("[A-Za-z0-9]+", file.name), digest(file.held)[:8]])
            return {"document": {"format": "pdf", "name": name, "source": source}}
        return None


class GeminiWriter(_InBlocks):
    assistant, content = "model", "parts"

    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        return type(dialect) is Gemini

    def plain(self, message: JsonObject) -> JsonObject:
        role = "user" if message["role"] == "user" else self.assistant
        return {"role": role, "parts": [{"text": message["content"]}]}

    def system(self, instructions: list[str]) -> str | None:
        return super().system(instructions) or None

    def call(self, call: Part) -> JsonObject:
        named = {"id": call.call_id, "name": tool_name(call)}
        return {"function_call": {**named, "args": arguments(call)}}

    def result(self, result: Part) -> JsonObject:
        response: Any = {"error" if result.kind is PartKind.ERROR else "output": result.text}
        if result.kind is PartKind.RESULT and result.text.startswith("{"):
            response = as_object(parsed(result.text)) or response
        named = {"id": result.call_id} if result.call_id else {}
        return {"function_response": {**named, "name": tool_name(result), "response": response}}

    def write(self, said: Said) -> Iterator[JsonObject]:
        for message in super().write(said):
            message["parts"] += self.blocks(files_of(said)) if said.role is Role.TOOL else ()
            yield message

    def write_all(self, said: list[Said]) -> list[JsonObject]:
        """In the turn under way, a reply's first call must be signed, or marked as unsigned."""
        start = max((n for n, each in enumerate(said) if each.role is Role.USER), default=0)
        if said and said[-1].role is Role.TOOL:
            for each in said[start:]:
                if each.calls and not each.native:
                    [each.native] = self.write(each)
                    first = next(p for p in objects(each.native["parts"]) if "function_call" in p)
                    first["thought_signature"] = NO_SIGNATURE
        return super().write_all(said)

    def text(self, text: str) -> JsonObject:
        return {"text": text}

    def file(self, file: File) -> JsonObject | None:
        if file.medium not in ("image", "audio", "video") and file.media_type != PDF:
            return None
        if file.url:
            return {"file_data": {"mime_type": file.media_type, "file_uri": file.url}}
        return {"inline_data": {"mime_type": file.media_type, "data": file.data}}
