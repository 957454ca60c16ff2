"""Choose what a model is sent, within a number of messages or of tokens.

The transcript is read back from its end in ever longer stretches, until more could not change
the choice. So the work follows the size of the context, and not that of the transcript.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from turnlog.domain.context import tokens
from turnlog.domain.context.estimating import estimate
from turnlog.domain.context.in_effect import acts_on_earlier
from turnlog.domain.context.steps import Step, steps_of
from turnlog.domain.context.tidying import joined
from turnlog.domain.context.tokens import Count
from turnlog.domain.dialects import Role, dialect_of, is_plain, role_of
from turnlog.domain.errors import InvalidInput, LimitExceeded
from turnlog.domain.values.ids import check_optional_count
from turnlog.domain.values.jsontext import SURROGATE, JsonObject

_MARGIN = 8


@dataclass(frozen=True, slots=True)
class Transcript:
    """What a context is made from.

    `read(lower, upper)` gives the messages between two indexes. `turns(lower)` gives the indexes
    of each recorded turn that has a message at `lower` or later.
    """

    length: int
    read: Callable[[int, int], list[JsonObject]]
    turns: Callable[[int], Sequence[range]]
    leading: int = 0  # How many system messages it was recorded to start with.
    summary: JsonObject | None = None
    covers: int = 0  # How many messages the summary stands in for.
    running_from: int | None = None  # Where the turn under way starts.


def first_stretch(limit: int | None, budget: int | None) -> int | None:
    """How many of the last messages are read first. None means all of them."""
    sizes = [] if limit is None else [limit]
    sizes += [] if budget is None else [min(budget // 100, 500)]
    return min(sizes) + _MARGIN if sizes else None


def context_of(
    transcript: Transcript,
    limit: int | None = None,
    budget: int | None = None,
    count: Count | None = None,
) -> list[JsonObject]:
    """The leading system messages, the summary, and as much of the rest as fits."""
    check_optional_count(budget, "budget")
    if count is not None and (budget is None or not callable(count)):
        raise InvalidInput("count must be a function of one message, and needs a budget.")
    stretch = _Stretch(transcript, first_stretch(limit, budget))
    if budget is None and (plain := _plain_context(stretch, limit)) is not None:
        return plain
    counter = tokens.checked(count) if count else len if budget is None else estimate
    while True:
        try:
            return joined(_within(stretch, limit, budget, counter))
        except _TooShort:
            stretch.extend()


def room_after(
    message: JsonObject, limit: int | None, budget: int | None, count: Count | None
) -> tuple[int | None, int | None]:
    """The limit and the budget that are left once a message is put ahead of a context."""
    counter = tokens.checked(count) if count else estimate
    return limit and limit - 1, budget and max(budget - counter(message), 0)


def without_surrogates(value: Any) -> Any:
    """A JSON value that can be written as UTF-8."""
    if isinstance(value, str):
        if value.isascii() or not SURROGATE.search(value):
            return value
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, list):
        return list(map(without_surrogates, value))
    if isinstance(value, dict):
        keys, items = map(without_surrogates, value), map(without_surrogates, value.values())
        return dict(zip(keys, items, strict=True))
    return value


class _TooShort(Exception):
    """The choice depends on messages before the stretch."""


class _Stretch:
    """The head of a context, and the messages from index `lower` to the end of the transcript."""

    def __init__(self, transcript: Transcript, size: int | None) -> None:
        self.transcript = transcript
        self.system = self.read(0, transcript.leading)
        self.instructions: JsonObject | None = None  # Those inside the first user message.
        self.lower = self.first if size is None else max(self.first, transcript.length - size)
        found = (
            transcript.read(self.lower, transcript.length) if self.lower < transcript.length else []
        )
        self.is_plain = is_plain(*found)  # As it was first read.
        is_ascii = self.is_plain and all(map(str.isascii, map(itemgetter("content"), found)))
        self.messages = found if is_ascii else list(map(_sendable, found))
        if not self.messages or not (self.is_plain or all("role" in m for m in self.messages)):
            self._find_system_messages()

    @property
    def first(self) -> int:
        return max(len(self.system), self.transcript.covers)

    @property
    def complete(self) -> bool:
        return self.lower == self.first

    def head(self, *, instructions: bool = False) -> list[JsonObject]:
        """The first message's instructions are added if asked for, or if it is summarised."""
        head = list(self.system)
        if self.instructions and (instructions or self.first > len(self.system)):
            head.append(self.instructions)
        if self.transcript.summary is not None:
            head.append(_sendable(self.transcript.summary))
        return head

    def read(self, lower: int, upper: int) -> list[JsonObject]:
        found = self.transcript.read(lower, upper) if lower < upper else []
        return list(map(_sendable, found))

    def extend(self) -> None:
        lower = max(self.first, self.lower - len(self.messages))
        self.messages = self.read(lower, self.lower) + self.messages
        self.lower = lower

    def steps(self) -> list[Step]:
        running_from = self.transcript.running_from
        return steps_of(
            self.messages, start=self.lower, running_from=running_from, complete=self.complete
        )

    def _find_system_messages(self) -> None:
        """Format 1 did not know the system messages of dialects that have no `role` field."""
        while (index := len(self.system)) < self.transcript.length:
            held = index >= self.lower
            [message] = [self.messages[index - self.lower]] if held else self.read(index, index + 1)
            if role_of(message) is not Role.SYSTEM:
                self.instructions = dialect_of(message).instructions(message)
                break
            self.system.append(message)
        self.messages = self.messages[max(self.first - self.lower, 0) :]
        self.lower = max(self.lower, self.first)


class _Choice:
    """The steps chosen so far, and the room that they leave.

    A step is added on trial, with the earlier steps that it needs, and counts once it is kept.
    """

    def __init__(self, limit: int | None, budget: int | None = None, count: Count = len) -> None:
        self.messages = math.inf if limit is None else limit
        self.tokens = math.inf if budget is None else budget
        self._count = count
        self._added: dict[Step, int] = {}
        self._kept = 0

    @property
    def fits(self) -> bool:
        return self.messages >= 0 and self.tokens >= 0

    def charge(self, messages: Sequence[JsonObject]) -> None:
        self.messages -= len(messages)
        self.tokens -= sum(map(self._count, messages))

    def add(self, step: Step) -> bool:
        pending = [step]
        while pending:
            if (step := pending.pop()) not in self._added:
                if not step.certain:
                    raise _TooShort
                self._added[step] = len(self._added)
                self.charge(step.messages)
                pending += step.needs
        return self.fits

    def keep(self, count: int | None = None) -> int:
        """Keep the steps added so far, or only so many of them. Returns how many."""
        self._kept = len(self._added) if count is None else count
        return self._kept

    def kept(self, steps: Iterable[Step]) -> list[Step]:
        return [step for step in steps if self._added.get(step, self._kept) < self._kept]


def _sendable(message: JsonObject) -> JsonObject:
    if is_plain(message) and message["content"].isascii():
        return message
    found: JsonObject = without_surrogates(message)
    return found


def _plain_context(stretch: _Stretch, limit: int | None) -> list[JsonObject] | None:
    """The context, if the stretch is all plain text and so needs no repair."""
    if not (stretch.is_plain and all(map(str.strip, map(itemgetter("content"), stretch.messages)))):
        return None
    head, messages = stretch.head()[:limit], stretch.messages
    if limit is None or (stretch.complete and len(head) + len(messages) <= limit):
        return head + messages
    for start in range(max(len(messages) + len(head) - limit, 0), len(messages)):
        if messages[start]["role"] == "user":
            return head + messages[start:]
    return None


def _within(
    stretch: _Stretch, limit: int | None, budget: int | None, count: Count
) -> list[JsonObject]:
    if budget is None and limit is None:
        return stretch.head() + _messages(stretch.steps())
    steps, inputs = _steps_and_inputs(stretch)
    head = stretch.head()
    kept = _fit(stretch, head, steps, inputs, limit, budget, count)
    if stretch.instructions and not (kept and len(stretch.system) in kept[0].indexes):
        head = stretch.head(instructions=True)
        kept = _fit(stretch, head, steps, inputs, limit, budget, count)
    return head[:limit] + _messages(kept)


def _steps_and_inputs(stretch: _Stretch) -> tuple[list[Step], list[Step]]:
    """The steps, and those of them that open a turn. The latest turn's input is always there.

    A recorded turn that starts with a result opens nothing, since it goes on with the one before.
    Outside recorded turns, each message from the user opens one.
    """
    steps, turns = stretch.steps(), stretch.transcript.turns(stretch.lower)
    starts = {turn.start for turn in turns}
    recorded = {i for turn in turns for i in range(max(turn.start, stretch.lower), turn.stop)}

    def opens(index: int) -> bool:
        if index in recorded and index not in starts:
            return False
        role = role_of(stretch.messages[index - stretch.lower])
        return role is not Role.TOOL if index in starts else role is Role.USER

    inputs = [step for step in steps if any(map(opens, step.indexes))]
    if not inputs and not stretch.complete:
        # The turn is longer than the stretch, so its input is read on its own.
        start = min(starts, default=stretch.lower)
        _require(start < stretch.lower and not any(map(acts_on_earlier, stretch.messages)))
        if start >= stretch.first:
            [message] = stretch.read(start, start + 1)
            _require(role_of(message) in (Role.USER, Role.OTHER))
            inputs = [Step([message], [start], [])]
            steps = inputs + steps
    _tie_to_inputs(steps, inputs, stretch.complete)
    return steps, inputs


def _tie_to_inputs(steps: list[Step], inputs: list[Step], complete: bool) -> None:
    """A call that is kept only for its late result comes with the input that led to it."""
    needed, opening = {earlier for step in steps for earlier in step.needs}, set(inputs)
    latest = None
    for step in steps:
        if step in opening:
            latest = step
        elif step in needed and latest:
            step.needs.append(latest)
        elif step in needed and inputs and not complete:
            step.certain = False


def _fit(
    stretch: _Stretch,
    head: list[JsonObject],
    steps: list[Step],
    inputs: list[Step],
    limit: int | None,
    budget: int | None,
    count: Count,
) -> list[Step]:
    """The latest input, then its turn's newest steps, then whole earlier turns.

    Past the budget, it starts at the stillest of the turns that leave at most a third unused.
    """
    if inputs and inputs[-1].indexes[0] >= stretch.lower:  # A later step may join it to others.
        _require(all(step.certain for step in steps[steps.index(inputs[-1]) :]))
    choice = _Choice(limit, budget, count)
    choice.charge(head)
    running_from = stretch.transcript.running_from
    for step in inputs[-1:] + [step for step in steps if running_from in step.indexes]:
        choice.add(step)
    if not choice.fits:
        if budget is None:
            return []
        raise _too_small(choice, limit, budget)
    choice.keep()
    opening, in_latest_turn = set(inputs), True
    stillest, later = (0, 0), stretch.transcript.length
    for step in reversed(steps):
        _require(step.indexes[0] >= stretch.lower)
        if not choice.add(step):
            if choice.tokens < 0 and stillest[0]:
                choice.keep(stillest[1])
            return choice.kept(steps)
        if in_latest_turn or step in opening:
            kept = choice.keep()
        if step in opening:
            if budget is not None and choice.tokens * 3 <= budget:
                stillest = max(stillest, (_stillness(step.indexes[0], later), kept))
            later = step.indexes[0]
        in_latest_turn = in_latest_turn and step not in opening
    _require(stretch.complete)
    choice.keep()
    return choice.kept(steps)


def _stillness(start: int, end: int) -> int:
    """The highest power of two of which a turn spans a multiple. Later turns do not change it."""
    return (start ^ end).bit_length()


def _too_small(choice: _Choice, limit: int | None, budget: int) -> LimitExceeded:
    held = "The system messages, the summary and the latest turn's input"
    if limit is not None and choice.messages < 0:
        needed = limit - choice.messages
        return LimitExceeded(f"{held} are {needed} messages, past limit={limit}. Raise the limit.")
    return LimitExceeded(
        f"{held} take {budget - choice.tokens} tokens, past budget={budget}. "
        "Raise the budget, or shorten them."
    )


def _require(known: bool) -> None:
    if not known:
        raise _TooShort


def _messages(steps: Iterable[Step]) -> list[JsonObject]:
    return [message for step in steps for message in step.messages]
