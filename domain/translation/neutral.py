"""The neutral form: who said which parts, with every call followed by its result."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import groupby

from turnlog.domain.dialects import (
    Dialect,
    Part,
    PartKind,
    Role,
    calls_in,
    dialect_of,
    display_in,
    is_plain,
)
from turnlog.domain.dialects.parts import flattened
from turnlog.domain.values.jsontext import JsonObject

Owns = Callable[[JsonObject, Dialect], bool]
RESULTS = (PartKind.RESULT, PartKind.ERROR)
_LONGEST_MARKER = 2000
_VALID_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")  # What every provider takes.
_ENCRYPTED = re.compile(r'(?<="encrypted_content":")[^"]*')


@dataclass(slots=True)
class Said:
    """`native` is the stored message, if it is in the wanted dialect already."""

    role: Role
    parts: list[Part]
    native: JsonObject | None = None
    stored: JsonObject = field(default_factory=dict)

    @classmethod
    def words(cls, role: Role, text: str) -> "Said":
        return cls(role, [Part(PartKind.WORDS, text)])

    @property
    def text(self) -> str:
        return flattened(part for part in self.parts if part.kind is not PartKind.CALL)

    @property
    def calls(self) -> list[Part]:
        return [part for part in self.parts if part.kind is PartKind.CALL]


def neutral(messages: list[JsonObject], owns: Owns) -> list[Said]:
    """A call or a result that has no partner beside it is told in words instead."""
    rounds: list[list[Said]] = []
    for said in (each for message in messages for each in _split(message, owns)):
        last = rounds[-1][-1].role if rounds else None
        if last in (Role.ASSISTANT, Role.TOOL) and said.role in (last, Role.TOOL):
            rounds[-1].append(said)
        else:
            rounds.append([said])
    own = (each for said in rounds for each in said if each.native)
    pairing = _Pairing({part.call_id for each in own for part in each.parts})
    return [said for each in rounds for said in pairing.round(each, is_last=each is rounds[-1])]


def _split(message: JsonObject, owns: Owns) -> Iterator[Said]:
    """One message of some dialects holds what several speakers say."""
    is_native = owns(message, dialect := dialect_of(message))
    if is_plain(message):
        said = Said.words(Role(message["role"]), message["content"])
        said.native = message if is_native else None
        yield said
        return
    speaker, parts = display_in(dialect, message)
    if is_native:
        yield Said(Role.ASSISTANT if speaker is Role.OTHER else speaker, list(parts), message)
        return

    def role_of(part: Part) -> Role:
        if part.kind in RESULTS:
            return Role.TOOL
        if part.kind is PartKind.CALL:
            return Role.ASSISTANT
        if part.kind is PartKind.INSTRUCTIONS:
            return Role.SYSTEM
        return speaker if speaker in (Role.SYSTEM, Role.ASSISTANT) else Role.USER

    for role, run in groupby(filter(_is_portable, parts), role_of):
        yield Said(role, list(map(_as_words, run)), stored=message)


def _is_portable(part: Part) -> bool:
    """Reasoning is its provider's alone, and an approval is settled by the result that follows."""
    if (
        part.approval
        and "id" in part.approval
        and not (part.call_id and part.kind != PartKind.DATA)
    ):
        return False
    is_blank = part.kind is PartKind.WORDS and not part.text.strip()
    return part.kind is not PartKind.REASONING and not is_blank


def _as_words(part: Part) -> Part:
    if part.kind is PartKind.DATA:
        text = _ENCRYPTED.sub("", part.text)
        shortened = text[:_LONGEST_MARKER] + "…" * (len(text) > _LONGEST_MARKER)
        return Part(PartKind.WORDS, f"[data: {shortened}]")
    return Part(PartKind.WORDS, part.text) if part.kind is PartKind.INSTRUCTIONS else part


class _Pairing:
    """Gives each call a valid and unique id, and its result that id and the tool's name."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._times = taken, Counter[str]()

    def round(self, said: list[Said], *, is_last: bool) -> list[Said]:
        """One reply with the results that follow it, or any other message alone."""
        if said[0].role in (Role.USER, Role.SYSTEM):
            return said
        replies = [each for each in said if each.role is Role.ASSISTANT]
        own = [each for each in said if each.role is Role.TOOL and each.native]
        waiting = [(part, each) for each in said if each.role is Role.TOOL for part in each.parts]
        waiting = [(part, each) for part, each in waiting if part.kind in RESULTS]
        results: list[Part] = []
        for reply in replies:
            for n, call in enumerate(reply.parts):
                if call.kind is not PartKind.CALL:
                    continue
                at = next((i for i, (part, _) in enumerate(waiting) if _answers(part, call)), None)
                result, holder = (None, None) if at is None else waiting.pop(at)
                is_fixed = reply.native or (holder and holder.native)
                if not is_fixed and (result or (is_last and calls_in(reply.stored))):
                    reply.parts[n] = call = replace(call, call_id=self._new_id(call))
                elif not is_fixed:
                    reply.parts[n] = Part(PartKind.WORDS, f"[Called {call.name}: {call.text}]")
                if result and holder and not holder.native:
                    results.append(replace(result, call_id=call.call_id, name=call.name))
        late = [_told(part) for part, holder in waiting if not holder.native]
        found = [*_merged(replies), *([Said(Role.TOOL, results)] if results else []), *own]
        return found + ([Said(Role.USER, late)] if late else [])

    def _new_id(self, call: Part) -> str:
        given = call.call_id or f"call_{digest(call.name + call.text)}"
        while True:
            self._times[given] += 1
            name = given if self._times[given] == 1 else f"{given}_{self._times[given]}"
            name = name if _VALID_ID.fullmatch(name) else f"call_{digest(name)}"
            if name not in self._taken:
                self._taken.add(name)
                return name


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _answers(result: Part, call: Part) -> bool:
    if result.call_id and call.call_id:
        return result.call_id == call.call_id
    return result.name in ("", call.name)


def _told(result: Part) -> Part:
    return Part(PartKind.WORDS, f"[Result of {result.name or 'an earlier call'}: {result.text}]")


def _merged(replies: list[Said]) -> list[Said]:
    """The items of a reply that makes calls become one message, which its results can follow."""
    if not any(reply.calls for reply in replies):
        return replies
    found: list[Said] = []
    for reply in replies:
        is_own = reply.native and not (is_plain(reply.native) and found and found[-1].calls)
        if found and not (found[-1].native or is_own):
            found[-1].parts += reply.parts
        else:
            found.append(reply)
    return found
