"""Writers for the messages of Pydantic AI and of LangChain."""

from collections.abc import Iterator

from turnlog.domain.dialects import Dialect, PartKind, Role
from turnlog.domain.dialects.files import File
from turnlog.domain.dialects.langchain import LangChain
from turnlog.domain.dialects.pydantic_ai import PydanticAI
from turnlog.domain.translation.neutral import Said
from turnlog.domain.translation.writer import (
    Writer,
    arguments,
    files_of,
    only_text,
    told,
    tool_name,
)
from turnlog.domain.values.jsontext import JsonObject

_MEDIA = ("image", "audio", "video")


class PydanticAIWriter(Writer):
    gathers_results, content = True, "parts"

    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        return isinstance(dialect, PydanticAI)

    def plain(self, message: JsonObject) -> JsonObject:
        kind, part = (
            ("request", "user-prompt") if message["role"] == "user" else ("response", "text")
        )
        return {"kind": kind, "parts": [{"part_kind": part, "content": message["content"]}]}

    def write(self, said: Said) -> Iterator[JsonObject]:
        parts: list[JsonObject] = []
        if said.role is Role.ASSISTANT:
            for part in said.parts:
                if part.kind is PartKind.CALL:
                    named = {"tool_name": tool_name(part), "tool_call_id": part.call_id}
                    parts.append({"part_kind": "tool-call", **named, "args": arguments(part)})
                else:
                    texts = self.blocks([part], said.role)
                    parts += [{"part_kind": "text", "content": text} for text in texts]
        elif said.role is Role.SYSTEM:
            parts.append({"part_kind": "system-prompt", "content": said.text})
        elif said.role is Role.USER:
            content = only_text(said) or list(self.blocks(said.parts))
            parts.append({"part_kind": "user-prompt", "content": content})
        else:
            for result in said.parts:
                named = {"tool_name": tool_name(result), "tool_call_id": result.call_id}
                parts.append({"part_kind": "tool-return", **named, "content": told(result)})
            if files := files_of(said):
                parts.append({"part_kind": "user-prompt", "content": list(self.blocks(files))})
        yield {"kind": "response" if said.role is Role.ASSISTANT else "request", "parts": parts}

    def text(self, text: str) -> str:
        return text

    def file(self, file: File) -> JsonObject:
        if file.data:
            return {"kind": "binary", "data": file.data, "media_type": file.media_type}
        medium = file.medium if file.medium in _MEDIA else "document"
        return {"kind": f"{medium}-url", "url": file.url, "media_type": file.media_type}


class LangChainWriter(Writer):
    """It writes what `model_dump` gives, which `convert_to_messages` reads."""

    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        return isinstance(dialect, LangChain)

    def plain(self, message: JsonObject) -> JsonObject:
        if message["role"] == "user":
            return {"type": "human", "content": message["content"]}
        return {"type": "ai", "content": message["content"], "tool_calls": []}

    def write(self, said: Said) -> Iterator[JsonObject]:
        if said.role is Role.TOOL:
            for result in said.parts:
                named = {"name": tool_name(result), "tool_call_id": result.call_id}
                status = "error" if result.kind is PartKind.ERROR else "success"
                yield {"type": "tool", **named, "content": result.text, "status": status}
            if files := files_of(said):
                yield {"type": "human", "content": list(self.blocks(files))}
        elif said.role is Role.USER:
            yield {"type": "human", "content": only_text(said) or list(self.blocks(said.parts))}
        elif said.role is Role.SYSTEM:
            yield {"type": "system", "content": said.text}
        else:
            calls = [
                {"type": "tool_call", "id": c.call_id, "name": tool_name(c), "args": arguments(c)}
                for c in said.calls
            ]
            yield {"type": "ai", "content": said.text, "tool_calls": calls}

    def text(self, text: str) -> JsonObject:
        return {"type": "text", "text": text}

    def file(self, file: File) -> JsonObject:
        source = {"url": file.url} if file.url else {"base64": file.data}
        medium = file.medium if file.medium in _MEDIA else "file"
        return {"type": medium, **source, "mime_type": file.media_type}
