"""How much of a log a report holds, and messages cut to fit."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnlog import Role
from turnlog.domain.gist import Kind, Part, gist_of
from turnlog.domain.jsontext import JsonObject


class Bounds(NamedTuple):
    conversations: int = 1000  # Rows of the catalog, and of the recovery table.
    sessions: int = 500
    relatives: int = 200  # Rows of one tree.
    messages: int = 200  # Of one transcript, and thoughts of one session.
    context: int = 100  # Messages of one context.
    parts: int = 50  # Of one message.
    characters: int = 4000  # Of one part.
    size: int = 6_000_000  # Roughly, the characters of all transcripts with their markup.
    context_messages: int = 100_000  # Of all contexts together.


WHOLE_LOG = Bounds()
ONE_SESSION = Bounds(messages=2000, parts=500, characters=50_000)
MARKUP = 250
_LONGEST_NAME = 200


class Excerpt(NamedTuple):
    """A message as a report shows it. `cut` is whether some of it is left out."""

    speaker: Role
    parts: tuple[Part, ...]
    cut: bool

    @property
    def size(self) -> int:
        return MARKUP + sum(MARKUP + len(part.text) for part in self.parts)


def clipped(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length]}… [{len(text) - length:,} more characters left out]"


def excerpts_of(messages: Iterable[JsonObject], bounds: Bounds) -> Iterator[Excerpt]:
    """A result is named after the nearest earlier call with its id."""
    tools: dict[str, str] = {}
    for message in messages:
        speaker, parts = gist_of(message)
        kept = []
        for part in parts[: bounds.parts]:
            if part.kind is Kind.CALL and part.call_id:
                tools[part.call_id] = part.name
            name = (part.name or tools.get(part.call_id, ""))[:_LONGEST_NAME]
            text = clipped(part.text, bounds.characters)
            kept.append(Part(part.kind, text, name, part.call_id[:_LONGEST_NAME]))
        if left_out := len(parts) - len(kept):
            kept.append(Part(Kind.WORDS, f"… [{left_out:,} more parts left out]"))
        cut = bool(left_out) or any(len(part.text) > bounds.characters for part in parts)
        yield Excerpt(speaker, tuple(kept), cut)
