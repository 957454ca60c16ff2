"""What a message says, as plain text for a person to read."""

from typing import Any

from turnlog.domain.jsontext import JsonObject


def text_of(message: JsonObject) -> str:
    """The words of a message, without its tool calls or attachments."""
    return "\n".join(_words(message))


def _words(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value] if value else []
    if isinstance(value, list):
        return [words for item in value for words in _words(item)]
    if isinstance(value, dict):
        for field in ("text", "content", "parts", "output", "message"):
            if found := _words(value.get(field)):
                return found
    return []
