"""Writers for OpenAI's Chat Completions and Responses."""

from collections.abc import Iterator
from itertools import groupby

from turnlog.domain.dialects import Dialect, PartKind, Role, is_plain
from turnlog.domain.dialects.fields import as_list, as_object, string
from turnlog.domain.dialects.files import File
from turnlog.domain.dialects.openai_chat import OpenAIChat
from turnlog.domain.dialects.openai_responses import OpenAIResponses
from turnlog.domain.translation.neutral import Said
from turnlog.domain.translation.writer import (
    IMAGES,
    PDF,
    Writer,
    arguments_text,
    files_of,
    only_text,
    returned,
    told,
    tool_name,
)
from turnlog.domain.values.jsontext import JsonObject

_AUDIO = {"audio/wav": "wav", "audio/x-wav": "wav", "audio/mpeg": "mp3", "audio/mp3": "mp3"}
_CHAT_BLOCKS = ("text", "image_url", "input_audio", "file", "refusal")
_OTHERS_FIELDS = {"multi_content", "stop_reason", "citations", "cache_control", "providerOptions"}
_ROLES = ("system", "developer", "user", "assistant")


class ChatWriter(Writer):
    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        if type(dialect) is not OpenAIChat or not _OTHERS_FIELDS.isdisjoint(message):
            return False
        blocks = list(map(as_object, as_list(message.get("content"))))
        return all(
            b.get("type") in _CHAT_BLOCKS and b["type"] in b and _OTHERS_FIELDS.isdisjoint(b)
            for b in blocks
        )

    def write(self, said: Said) -> Iterator[JsonObject]:
        if said.role is Role.TOOL:
            for result in said.parts:
                yield {"role": "tool", "tool_call_id": result.call_id, "content": told(result)}
            if files := files_of(said):
                yield {"role": "user", "content": list(self.blocks(files))}
        elif said.role is Role.USER:
            yield {"role": "user", "content": only_text(said) or list(self.blocks(said.parts))}
        else:
            calls = [
                {
                    "id": call.call_id,
                    "type": "function",
                    "function": {"name": tool_name(call), "arguments": arguments_text(call)},
                }
                for call in said.calls
            ]
            message = {"role": said.role.value, "content": said.text or None}
            yield {**message, "tool_calls": calls} if calls else message

    def text(self, text: str) -> JsonObject:
        return {"type": "text", "text": text}

    def file(self, file: File) -> JsonObject | None:
        if file.media_type in IMAGES:
            return {"type": "image_url", "image_url": {"url": file.address}}
        if file.data and file.media_type in _AUDIO:
            audio = {"data": file.data, "format": _AUDIO[file.media_type]}
            return {"type": "input_audio", "input_audio": audio}
        if file.data and file.media_type == PDF:
            return {"type": "file", "file": _inline(file)}
        return None


class ResponsesWriter(Writer):
    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        if is_plain(message) or isinstance(dialect, OpenAIResponses):
            return True
        if message.get("type") in ("compaction", "mcp_list_tools", "item_reference"):
            return True
        if message.keys() != {"role", "content"} or message["role"] not in _ROLES:
            return False
        kinds = [string(as_object(block), "type") for block in as_list(message["content"])]
        is_input = all(kind in ("input_text", "input_image", "input_file") for kind in kinds)
        return is_input and message["content"] is not None

    def write(self, said: Said) -> Iterator[JsonObject]:
        if said.role is Role.TOOL:
            for result in said.parts:
                has_files = any(part.kind is PartKind.ATTACHMENT for part in returned(result))
                output = list(self.blocks(returned(result))) if has_files else told(result)
                yield {"type": "function_call_output", "call_id": result.call_id, "output": output}
        elif said.role is Role.USER:
            yield {"role": "user", "content": only_text(said) or list(self.blocks(said.parts))}
        else:
            for are_calls, parts in groupby(said.parts, lambda part: part.kind is PartKind.CALL):
                if not are_calls:
                    yield {"role": said.role.value, "content": Said(said.role, list(parts)).text}
                    continue
                for call in parts:
                    named = {"call_id": call.call_id, "name": tool_name(call)}
                    yield {"type": "function_call", **named, "arguments": arguments_text(call)}

    def text(self, text: str) -> JsonObject:
        return {"type": "input_text", "text": text}

    def file(self, file: File) -> JsonObject | None:
        if file.media_type in IMAGES:
            return {"type": "input_image", "image_url": file.address, "detail": "auto"}
        if file.media_type == PDF:
            return {"type": "input_file", **({"file_url": file.url} if file.url else _inline(file))}
        return None


def _inline(file: File) -> JsonObject:
    return {"filename": file.name or "document.pdf", "file_data": file.address}
