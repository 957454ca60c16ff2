"""A message as the log holds it: its text, and the structure that outlives erasure."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnlog.domain.dialects import Answer, Call, dialect_of, is_plain, text_of
from turnlog.domain.dialects import Role as Role
from turnlog.domain.dialects import role_of as role_of
from turnlog.domain.dialects.base import ROLES, RUN_BY_HOST
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id, is_id
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.limits import Limits, exceeded

ERASED = "[erased]"
ERASED_MESSAGE = jsontext.encode({"role": "user", "content": ERASED, "erased": True})


@dataclass(slots=True)
class Message:
    text: str
    role: Role
    calls: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    shared: int | None = None  # The position of a stored body that already holds this text.

    @property
    def has_words(self) -> bool:
        return bool(text_of(jsontext.decode(self.text)).strip())

    @classmethod
    def stored(cls, text: str, position: int | None = None) -> "Message":
        return cls.of(jsontext.decode(text), text, position)

    @classmethod
    def of(cls, value: JsonMapping, text: str, shared: int | None = None) -> "Message":
        if is_plain(value):
            return cls(text, ROLES[value["role"]], shared=shared)
        message = value if isinstance(value, dict) else dict(value)
        dialect = dialect_of(message)
        calls, answers = _ids(dialect.calls(message)), _ids(dialect.answers(message))
        return cls(text, dialect.role(message), calls, answers, shared)


def check_message(value: JsonMapping, field: str, limits: Limits) -> Message:
    return Message.of(value, jsontext.check_object(value, field, limits))


def check_messages(values: Sequence[JsonMapping], limits: Limits) -> list[Message]:
    if not isinstance(values, (list, tuple)):
        raise InvalidInput(f"messages must be a list of messages, not {type(values).__name__}.")
    if len(values) > limits.command_messages:
        raise exceeded(limits, "command_messages", "messages")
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


def _ids(found: Sequence[Call | Answer]) -> tuple[str, ...]:
    """What recovery pairs the host's calls by: their ids, or else their tools' names."""
    given = (each.id or each.name for each in found if each.kind in RUN_BY_HOST)
    return tuple(each if is_id(each) else derive_id("call", each) for each in given if each)
