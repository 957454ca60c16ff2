"""The ways in which providers and frameworks write messages, behind one interface.

Each message is recognised on its own, so a transcript may mix dialects. To add one, subclass
`Dialect` in a module here and list it in `_DIALECTS`.
"""

from typing import NamedTuple

from turnlog.domain.dialects.adk import AdkEvent
from turnlog.domain.dialects.ag_ui import AgUi
from turnlog.domain.dialects.anthropic import Anthropic
from turnlog.domain.dialects.aside import ASIDE, Aside
from turnlog.domain.dialects.base import (
    REDACTED,
    ROLES,
    RUN_BY_HOST,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    Role,
)
from turnlog.domain.dialects.bedrock import Bedrock
from turnlog.domain.dialects.chatgpt import ChatGPTExport, ChatGPTImport
from turnlog.domain.dialects.claude_code import ClaudeCode, is_prompt, typed_text
from turnlog.domain.dialects.fields import blocks, string
from turnlog.domain.dialects.gemini import Gemini
from turnlog.domain.dialects.langchain import LangChain
from turnlog.domain.dialects.openai_chat import OpenAIChat
from turnlog.domain.dialects.openai_responses import OpenAIResponses
from turnlog.domain.dialects.parts import UNDISCLOSED, Part, PartKind, is_blank
from turnlog.domain.dialects.pydantic_ai import PydanticAI
from turnlog.domain.dialects.vercel import VercelModel, VercelUI
from turnlog.domain.values.jsontext import JsonMapping, JsonObject

__all__ = [
    "ASIDE",
    "REDACTED",
    "UNKNOWN_OUTCOME",
    "Answer",
    "Call",
    "CallKind",
    "Dialect",
    "Display",
    "Part",
    "PartKind",
    "Role",
    "answers_in",
    "blocks",
    "calls_in",
    "dialect_of",
    "display_in",
    "display_of",
    "is_marker",
    "is_plain",
    "is_prompt",
    "model_of",
    "redacted",
    "role_of",
    "searchable_text",
    "text_of",
    "typed_text",
]

_CHAT = OpenAIChat()
_DIALECTS = (  # The first that recognises a message has it, so the least particular come last.
    Aside(),
    ChatGPTImport(),
    Anthropic(),
    Bedrock(),
    VercelModel(),
    OpenAIResponses(),
    LangChain(),
    PydanticAI(),
    Gemini(),
    AdkEvent(),
    VercelUI(),
    ClaudeCode(),
    ChatGPTExport(),
    AgUi(),
    _CHAT,
    Dialect(),
)


class Display(NamedTuple):
    """A message for a person to read."""

    speaker: Role
    parts: tuple[Part, ...]


def is_plain(*messages: JsonMapping) -> bool:
    """Whether each message is only a user's or an assistant's text, as most are."""
    for message in messages:
        is_text = len(message) == 2 and isinstance(message.get("content"), str)
        if not is_text or message.get("role") not in ("user", "assistant"):
            return False
    return True


def dialect_of(message: JsonObject) -> Dialect:
    if is_plain(message):
        return _CHAT
    return next(dialect for dialect in _DIALECTS if dialect.recognises(message))


def role_of(message: JsonObject) -> Role:
    return dialect_of(message).role(message)


def calls_in(message: JsonObject) -> list[Call]:
    """The calls of a message that the host must run."""
    return [call for call in dialect_of(message).calls(message) if call.kind in RUN_BY_HOST]


def answers_in(message: JsonObject) -> list[str]:
    """The ids of the host's calls that a message answers. A tool's name stands in for no id."""
    answers = dialect_of(message).answers(message)
    return [answer.id or answer.name for answer in answers if answer.kind in RUN_BY_HOST]


def display_of(message: JsonObject) -> Display:
    """Who speaks, and what they say. It never fails, whatever the object holds."""
    return display_in(dialect_of(message), message)


def display_in(dialect: Dialect, message: JsonObject) -> Display:
    layers = [message]
    while isinstance(layers[-1].get("message"), dict) and not layers[-1].get("content"):
        layers.append(layers[-1]["message"])
    inner = layers[-1]
    dialect = dialect if inner is message else dialect_of(inner)
    own = dialect.role(inner)
    roles = (
        r
        for m in reversed(layers)
        for r in (own if m is inner else role_of(m), ROLES.get(string(m, "type")))
    )
    speaker = next((role for role in roles if role and role is not Role.OTHER), Role.OTHER)
    if len(layers) > 1 and "content" in inner and own is Role.OTHER:
        inner = {"role": "user" if speaker is Role.TOOL else speaker.value} | inner
        dialect = dialect_of(inner)
    parts = tuple(part for part in dialect.parts(inner) if not is_blank(part))
    kinds = {part.kind for part in parts}
    if kinds and kinds <= {PartKind.RESULT, PartKind.ERROR}:
        speaker = Role.TOOL
    elif kinds == {PartKind.INSTRUCTIONS}:
        speaker = Role.SYSTEM
    return Display(speaker, parts)


def text_of(message: JsonObject) -> str:
    """The words of a message, without its reasoning, tool calls, results or attachments."""
    if is_plain(message):
        return string(message, "content")
    return "\n".join(p.text for p in display_of(message).parts if p.kind is PartKind.WORDS)


def searchable_text(message: JsonObject) -> str:
    """All the text of a message: words, reasoning, calls, results and the names of attachments."""
    if is_plain(message):
        return string(message, "content")
    found = []
    for part in display_of(message).parts:
        if part.kind is PartKind.CALL:
            found.append(part.name)
        if part != Part(PartKind.REASONING, UNDISCLOSED):
            found.append(part.text)
    return "\n".join(filter(None, found))


def model_of(message: JsonObject) -> str | None:
    """The name of the model that wrote a reply, if the reply holds it."""
    dialect = dialect_of(message)
    return (dialect.model(message) or None) if dialect.role(message) is Role.ASSISTANT else None


def redacted(message: JsonObject) -> JsonObject:
    """The message with a marker in place of each text, argument, result and attachment.

    It keeps its role, calls and answers, and what else its provider needs to accept it.
    """
    return dialect_of(message).redacted(message)


def is_marker(message: JsonObject) -> bool:
    """Whether a redaction would leave the message as it is, since it says nothing."""
    return redacted(message) == message
