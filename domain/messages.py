"""A message as the log holds it: its text, and the structure that outlives erasure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from turnlog.domain import jsontext
from turnlog.domain.dialects import answers_in, calls_in
from turnlog.domain.errors import InvalidInput
from turnlog.domain.ids import derive_id, is_id
from turnlog.domain.jsontext import JsonMapping
from turnlog.domain.limits import Limits, exceeded

ERASED = "[erased]"
ERASED_MESSAGE = jsontext.encode({"role": "user", "content": ERASED, "erased": True})


class Role(StrEnum):
    """Who a message is from. A tool result is `tool`, whatever role its dialect gives it."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    OTHER = "other"


_ROLES = {role.value: role for role in Role} | {"developer": Role.SYSTEM, "function": Role.TOOL}


@dataclass(slots=True)
class Message:
    text: str
    role: Role
    calls: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    shared: int | None = None  # The position of a stored body that already holds this text.

    @classmethod
    def stored(cls, text: str, position: int | None = None) -> "Message":
        return cls.of(jsontext.decode(text), text, position)

    @classmethod
    def of(cls, value: JsonMapping, text: str, shared: int | None = None) -> "Message":
        if len(value) == 2 and value.get("role") in ("user", "assistant"):
            if isinstance(value.get("content"), str):  # Plain text, as most messages are.
                return cls(text, _ROLES[value["role"]], shared=shared)
        calls = tuple(_call_id(call.id) for call in calls_in(value))
        answers = tuple(map(_call_id, answers_in(value)))
        return cls(text, Role.TOOL if answers else role_of(value), calls, answers, shared)


def role_of(message: JsonMapping) -> Role:
    role = message.get("role")
    if isinstance(role, str):
        return _ROLES.get(role, Role.OTHER)
    kind = message.get("type")
    if isinstance(kind, str) and (kind == "reasoning" or kind.endswith("_call")):
        return Role.ASSISTANT
    if kind in ("user", "assistant") and isinstance(inner := message.get("message"), dict):
        return Role.TOOL if answers_in(inner) else _ROLES[kind]  # A Claude Code entry.
    if isinstance(parts := message.get("parts"), list):
        return _pydantic_ai_role(message.get("kind"), parts)
    return Role.OTHER


def _pydantic_ai_role(kind: object, parts: list[object]) -> Role:
    if kind != "request":
        return Role.ASSISTANT if kind == "response" else Role.OTHER
    kinds = [part.get("part_kind") for part in parts if isinstance(part, dict)]
    return Role.TOOL if "tool-return" in kinds or "retry-prompt" in kinds else Role.USER


def check_message(value: JsonMapping, field: str, limits: Limits) -> Message:
    return Message.of(value, jsontext.check_object(value, field, limits))


def check_messages(values: Sequence[JsonMapping], limits: Limits) -> list[Message]:
    if not isinstance(values, (list, tuple)):
        raise InvalidInput(f"messages must be a list of messages, not {type(values).__name__}.")
    if len(values) * len("{}") > limits.command_bytes:
        raise exceeded(limits, "command_bytes", "messages")
    messages, size = [], 0
    for number, value in enumerate(values):
        text = jsontext.check_object(value, f"messages[{number}]", limits)
        size += jsontext.byte_size(text)
        if size > limits.command_bytes:
            raise exceeded(limits, "command_bytes", "messages")
        messages.append(Message.of(value, text))
    return messages


def _call_id(given: str) -> str:
    return given if is_id(given) else derive_id("call", given)
