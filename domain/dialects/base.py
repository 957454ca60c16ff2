"""What every dialect says about a message."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from turnlog.domain.dialects.fields import string
from turnlog.domain.dialects.parts import Part, content_parts
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

UNKNOWN_OUTCOME = "The outcome of this tool call is unknown: it may or may not have run."
DENIED = "The user denied this tool call, so it did not run."
REDACTED = "[redacted]"
REDACTED_ARGUMENTS = jsontext.encode({"redacted": REDACTED})


class Role(StrEnum):
    """Who a message is from. A tool result is `tool`, whatever role its dialect gives it."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    OTHER = "other"


ROLES = {role.value: role for role in Role} | {"developer": Role.SYSTEM, "function": Role.TOOL}


class CallKind(Enum):
    TOOL = auto()  # The host runs it, and the result must come next.
    BACKGROUND = auto()  # The host runs it, and results may come in any later turn.
    APPROVAL = auto()  # Nothing has run yet. The user's decision must come next.
    SERVER = auto()  # The provider runs it, and the result comes in a later reply.


RUN_BY_HOST = (CallKind.TOOL, CallKind.BACKGROUND)


class Call(NamedTuple):
    """`block` is the object that makes the call: a part of the message, or the message itself."""

    id: str
    name: str
    block: JsonObject
    kind: CallKind = CallKind.TOOL


class Answer(NamedTuple):
    """A result, or a decision on an approval. Unless it is `final`, the call stays open."""

    id: str
    name: str
    block: JsonObject
    kind: CallKind = CallKind.TOOL
    final: bool = True


class Dialect:
    """One provider's or framework's way of writing messages.

    No method fails on a malformed message, or changes the message that it is given. This class
    is itself the dialect of messages that no other recognises.
    """

    content_field = "content"
    gathers_results = False  # All results of a reply go in one message, ahead of any text.
    allows_late_results = False  # A result may answer a call that was made long before.
    pairs_by_name = False  # A result with no id is understood, and needs a call of its name.
    sends_lone_reasoning = False  # Reasoning that led to nothing is accepted.

    def recognises(self, message: JsonObject) -> bool:
        return True

    def role(self, message: JsonObject) -> Role:
        return ROLES.get(string(message, "role"), Role.OTHER)

    def calls(self, message: JsonObject) -> list[Call]:
        """The calls that the message makes and does not itself answer."""
        return []

    def answers(self, message: JsonObject) -> list[Answer]:
        """What the message holds in answer to calls of earlier messages."""
        return []

    def caller(self, message: JsonObject) -> str:
        """The id of an earlier call that this message came from, and must be sent with."""
        return ""

    def is_item(self, message: JsonObject) -> bool:
        """Whether this is one of several messages that make up a single reply."""
        return False

    def is_reasoning(self, message: JsonObject) -> bool:
        """Whether this is reasoning in a message of its own, which stays with what it led to."""
        return False

    def is_sent(self, message: JsonObject) -> bool:
        """Whether the message belongs in a context. One that says nothing does not."""
        body = self.body(message)
        if body != [] and not (isinstance(body, str) and not body.strip()):
            return True
        return self.role(message) not in (Role.ASSISTANT, Role.USER) or self.has_more(message)

    def has_more(self, message: JsonObject) -> bool:
        """Whether the message holds something, such as calls, outside its content."""
        return any(isinstance(value, list) and value for value in message.values())

    def body(self, message: JsonObject) -> Any:
        """The message's text or its blocks."""
        return message.get(self.content_field)

    def content(self, message: JsonObject) -> list[Any] | None:
        """The message's blocks, if it has a list of them."""
        found = self.body(message)
        return found if isinstance(found, list) else None

    def with_content(self, message: JsonObject, content: list[Any]) -> JsonObject:
        return message | {self.content_field: content}

    def without(self, message: JsonObject, blocks: Iterable[JsonObject]) -> JsonObject | None:
        """The message less some of its blocks, or None if that leaves nothing."""
        gone = set(map(id, blocks))
        if not gone:
            return message
        kept = [block for block in self.content(message) or () if id(block) not in gone]
        return self.with_content(message, kept) if kept and id(message) not in gone else None

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        """A message that says nobody knows how a call went, if one can be made up."""
        return None

    def denied_result(
        self, message: JsonObject, call: Call, decisions: list[JsonObject]
    ) -> JsonObject | None:
        """A result that says so, if one of the messages after a call denies it."""
        return None

    def without_reasoning(self, message: JsonObject) -> JsonObject:
        """An item of a reply, fit to send when the reasoning that led to it is not."""
        return message

    def without_call(self, message: JsonObject, call: Call) -> JsonObject | None:
        """What to send for a message whose call has no result, when none can be made up."""
        return self.without(message, [call.block])

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject | None:
        """A reply of plain text, if the dialect does not accept it as `role` and `content`."""
        return None

    def instructions(self, message: JsonObject) -> JsonObject | None:
        """The system prompt as a message of its own, if it is part of a user's message."""
        return None

    def parts(self, message: JsonObject) -> Iterable[Part]:
        return content_parts(message)

    def model(self, message: JsonObject) -> str:
        return string(message, "model")

    def redacted(self, message: JsonObject) -> JsonObject:
        """A new message with the same role, calls and answers, and none of the text."""
        role = self.role(message)
        return {"content": REDACTED} if role is Role.OTHER else plain(role, REDACTED)


def plain(role: Role, text: str) -> JsonObject:
    return {"role": role.value, "content": text}


def redacted_arguments() -> JsonObject:
    return {"redacted": REDACTED}


def unmatched(calls: list[Call], answers: list[Answer]) -> tuple[list[Call], list[Answer]]:
    """The calls and answers of one message, less the pairs that are complete within it."""
    paired = {call.id for call in calls} & {answer.id for answer in answers}
    return [c for c in calls if c.id not in paired], [a for a in answers if a.id not in paired]
