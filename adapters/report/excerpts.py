"""How much of a log a report holds, and messages cut to fit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from turnlog import Role
from turnlog.adapters.report.wording import clipped
from turnlog.domain.dialects import Part, PartKind, display_of
from turnlog.domain.values.jsontext import JsonObject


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
    """A message, or a request's settings, as a report shows it. `cut` says some is left out."""

    speaker: Role | Literal["settings"]
    parts: tuple[Part, ...]
    cut: bool

    @property
    def size(self) -> int:
        return MARKUP + sum(MARKUP + len(part.text) for part in self.parts)


def excerpts_of(messages: Iterable[JsonObject], bounds: Bounds) -> Iterator[Excerpt]:
    """A result is named after the nearest earlier call with its id."""
    tools: dict[str, str] = {}
    for message in messages:
        speaker, parts = display_of(message)
        tools |= {p.call_id: p.name for p in parts if p.kind is PartKind.CALL and p.call_id}
        named = [replace(part, name=part.name or tools.get(part.call_id, "")) for part in parts]
        yield excerpt_of(speaker, named, bounds)


def excerpt_of(speaker: Role | Literal["settings"], parts: list[Part], bounds: Bounds) -> Excerpt:
    kept = [
        Part(
            p.kind,
            clipped(p.text, bounds.characters),
            p.name[:_LONGEST_NAME],
            p.call_id[:_LONGEST_NAME],
            approval=p.approval,
        )
        for p in parts[: bounds.parts]
    ]
    if left_out := len(parts) - len(kept):
        kept.append(Part(PartKind.WORDS, f"… [{left_out:,} more parts left out]"))
    cut = bool(left_out) or any(len(part.text) > bounds.characters for part in parts)
    return Excerpt(speaker, tuple(kept), cut)
