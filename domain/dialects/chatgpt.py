"""Messages of a ChatGPT export. An imported one is a chat message with the original in `source`."""

from collections.abc import Iterator

from turnlog.domain.dialects.base import Dialect, Role
from turnlog.domain.dialects.fields import as_object, objects, string
from turnlog.domain.dialects.openai_chat import OpenAIChat
from turnlog.domain.dialects.parts import (
    Part,
    PartKind,
    attachment_part,
    call_part,
    content_parts,
    flattened,
    result_part,
)
from turnlog.domain.values.jsontext import JsonObject


class ChatGPTExport(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        return "role" in as_object(message.get("author")) and "role" not in message

    def role(self, message: JsonObject) -> Role:
        return super().role(message["author"])

    def parts(self, message: JsonObject) -> Iterator[Part]:
        recipient = string(message, "recipient")
        if self.role(message) is Role.ASSISTANT and recipient not in ("", "all"):
            yield call_part(recipient, flattened(content_parts(message.get("content"))))
        else:
            yield from _parts(message, self.role(message), as_object(message.get("content")), "")

    def model(self, message: JsonObject) -> str:
        return _model(message)


class ChatGPTImport(OpenAIChat):
    def recognises(self, message: JsonObject) -> bool:
        return "author" in as_object(message.get("source")) and super().recognises(message)

    def parts(self, message: JsonObject) -> Iterator[Part]:
        if "tool_calls" in message:
            return super().parts(message)
        source = message["source"]
        content = {"parts": [message.get("content")]} | as_object(source.get("content"))
        return _parts(source, self.role(message), content, string(message, "tool_call_id"))

    def model(self, message: JsonObject) -> str:
        return _model(message["source"])


def _parts(original: JsonObject, role: Role, content: JsonObject, call_id: str) -> Iterator[Part]:
    kind = content.get("content_type")
    if role is Role.TOOL or kind == "execution_output":
        tool = string(as_object(original.get("author")), "name")
        yield result_part(flattened(content_parts(content)), tool, call_id)
        return
    if kind == "user_editable_context":
        fields = [content.get("user_profile"), content.get("user_instructions")]
        yield Part(PartKind.INSTRUCTIONS, flattened(content_parts(fields)))
    else:
        yield from content_parts(content or original.get("content"))
    for file in objects(as_object(original.get("metadata")).get("attachments")):
        yield attachment_part("file", file)


def _model(original: JsonObject) -> str:
    return string(as_object(original.get("metadata")), "model_slug")
