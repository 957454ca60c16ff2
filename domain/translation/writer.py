"""What the writers of all dialects share."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from turnlog.domain.dialects import Dialect, Part, PartKind, Role, dialect_of
from turnlog.domain.dialects.fields import as_list
from turnlog.domain.dialects.files import File, file_in
from turnlog.domain.translation.neutral import Said
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
PDF = "application/pdf"
NO_OUTPUT = "(no output)"
_STRICT = json.JSONEncoder(allow_nan=False)


class Writer(ABC):
    """Writes the neutral form in one dialect."""

    takes_instructions_apart = False
    gathers_results = False  # Whether all the results of a reply go in one message.
    content = "content"  # The field that has a message's blocks.

    @abstractmethod
    def owns(self, message: JsonObject, dialect: Dialect) -> bool:
        """Whether a message of some dialect can be sent as it is."""

    @abstractmethod
    def write(self, said: Said) -> Iterable[JsonObject]:
        """The messages for what one speaker said, or for the results of one reply."""

    @abstractmethod
    def text(self, text: str) -> Any: ...

    @abstractmethod
    def file(self, file: File) -> Any | None:
        """None if the provider takes no such file."""

    def is_native(self, message: JsonObject) -> bool:
        return self.owns(message, dialect_of(message))

    def system(self, instructions: list[str]) -> Any:
        return "\n\n".join(instructions)

    def plain(self, message: JsonObject) -> JsonObject:
        """What `write` comes to for a message that is only a role and text."""
        return message

    def write_all(self, said: list[Said]) -> list[JsonObject]:
        found: list[JsonObject] = []
        for before, each in zip([None, *said], said, strict=False):
            for message in [each.native] if each.native else self.write(each):
                if self.gathers_results and before and before.role is each.role is Role.TOOL:
                    both = [*as_list(found.pop()[self.content]), *as_list(message[self.content])]
                    message = message | {self.content: both}
                found.append(message)
        return found

    def blocks(self, parts: Iterable[Part], role: Role = Role.USER) -> Iterator[Any]:
        """Text and files. A file of text goes as text, and one that cannot go as its name."""
        for part in parts:
            if part.kind is PartKind.ATTACHMENT:
                file = file_in(part.value or {}, part.name)
                name = f"{part.name} {file.name or file.url or part.text}".rstrip()
                if file.is_text and file.held and not file.url:
                    yield self.text(f"[{name}]\n{file.text()}")
                else:
                    block = (
                        self.file(file) if role is Role.USER and (file.data or file.url) else None
                    )
                    yield block or self.text(f"[{name}]")
            elif part.kind is not PartKind.CALL and part.text.strip():
                yield self.text(part.text)


def tool_name(call: Part) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "tool"


def parsed(text: str) -> Any:
    """The value of a JSON text, or else the text. No client can send NaN or a lone surrogate."""
    with suppress(ValueError):
        _STRICT.encode(value := from_json(text))
        return value
    return text


def arguments(call: Part) -> JsonObject:
    """As an object. Arguments that are none, such as a custom tool's text, are wrapped in one."""
    given = call.value
    if isinstance(given, str):
        given = parsed(given) if given.strip() else None
    return given if isinstance(given, dict) else {} if given is None else {"input": given}


def arguments_text(call: Part) -> str:
    found = arguments(call)
    is_text = isinstance(call.value, str) and call.value.lstrip().startswith("{")
    return call.text if is_text and found != {"input": call.value} else jsontext.encode(found)


def returned(result: Part) -> list[Part]:
    return result.value or [Part(PartKind.WORDS, result.text)]


def files_of(results: Said) -> list[Part]:
    """For a provider whose results are only text, and which is sent their files afterwards."""
    return [p for each in results.parts for p in returned(each) if p.kind is PartKind.ATTACHMENT]


def told(result: Part) -> str:
    """A result's text, for a provider with no field that says a call failed."""
    return f"Error: {result.text}" if result.kind is PartKind.ERROR else result.text


def only_text(said: Said) -> str | None:
    is_simple = len(said.parts) == 1 and said.parts[0].kind is PartKind.WORDS
    return said.parts[0].text if is_simple else None
