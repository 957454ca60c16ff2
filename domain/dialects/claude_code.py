"""Claude Code's entries, each of which wraps an Anthropic message.

They are given back to Claude Code and never to a model, so their calls are not paired.
"""

import re

from turnlog.domain.dialects.anthropic import Anthropic
from turnlog.domain.dialects.base import REDACTED, ROLES, Dialect, Role
from turnlog.domain.dialects.fields import blocks, scalars, string
from turnlog.domain.dialects.parts import PartKind, content_parts
from turnlog.domain.values.jsontext import JsonObject

_INJECTED = re.compile(
    r"\s*(<(command-|local-command-|bash-(input|stdout|stderr)|task-notification|user-memory-input)"
    r"|\[Request interrupted by user|Caveat: The messages below were generated)"
)
_REMINDER = re.compile(r"<(system-reminder|ide_\w+)>.*?(</\1>|\Z)", re.DOTALL)
_KEPT = ("type", "uuid", "parentUuid", "sessionId", "timestamp", "isSidechain", "isMeta")
_ANTHROPIC = Anthropic()


class ClaudeCode(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        wraps = isinstance(message.get("message"), dict) and "role" not in message
        return wraps and message.get("type") in ("user", "assistant")

    def role(self, message: JsonObject) -> Role:
        return Role.TOOL if blocks(message["message"], "tool_result") else ROLES[message["type"]]

    def model(self, message: JsonObject) -> str:
        return string(message["message"], "model")

    def redacted(self, message: JsonObject) -> JsonObject:
        inner = message["message"] | {"role": message["type"], "tool_calls": None}
        if _ANTHROPIC.recognises(inner):
            inner = _ANTHROPIC.redacted(inner)
        else:
            inner = {"role": message["type"], "content": [{"type": "text", "text": REDACTED}]}
        kept = scalars(message, *_KEPT)
        if message.get("parentUuid", "") is None:  # Null marks the start of a conversation.
            kept["parentUuid"] = None
        return kept | {"message": scalars(message["message"], "id") | inner}


def is_prompt(entry: JsonObject) -> bool:
    """Whether someone typed a Claude Code entry. Results and the program's notes are "user" too."""
    message = entry.get("message")
    if entry.get("type") != "user" or not isinstance(message, dict):
        return False
    if entry.get("isMeta") or entry.get("isCompactSummary") or blocks(message, "tool_result"):
        return False
    typed = typed_text(message)
    return not (_INJECTED.match(typed) or (_words(message).strip() and not typed))


def typed_text(message: JsonObject) -> str:
    """The words of a Claude Code prompt, less the reminders that the program adds to them."""
    return _REMINDER.sub("", _words(message)).strip()


def _words(message: JsonObject) -> str:
    return "\n".join(part.text for part in content_parts(message) if part.kind is PartKind.WORDS)
