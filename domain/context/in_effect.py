"""ADK records a rewind or a compaction as one more event, which acts on those before it."""

from collections.abc import Sequence

from turnlog.domain.dialects import Role, role_of
from turnlog.domain.dialects.adk import compacted_range, invocation_of, rewinds_to
from turnlog.domain.values.jsontext import JsonObject


def acts_on_earlier(message: JsonObject) -> bool:
    return "actions" in message and bool(rewinds_to(message) or compacted_range(message))


def in_effect(messages: Sequence[JsonObject], start: int, complete: bool) -> dict[int, JsonObject]:
    """By index, those of a stretch from `start` on that are neither undone nor summarised.

    A summary takes the place of the last message that it covers.
    """
    if not any(map(acts_on_earlier, messages)):
        return dict(enumerate(messages, start))
    kept, end = {}, len(messages)
    while end:
        end -= 1
        if invocation := rewinds_to(messages[end]):
            end = _first_of(invocation, messages[:end], is_start=not start, complete=complete)
        else:
            kept[start + end] = messages[end]
    return dict(sorted(_summarised(kept, complete).items()))


def _first_of(
    invocation: str, before: Sequence[JsonObject], *, is_start: bool, complete: bool
) -> int:
    """Where an invocation began. If that may be ahead of the stretch, all of it is undone."""
    first = next((n for n, each in enumerate(before) if invocation_of(each) == invocation), None)
    if first is None:
        return len(before) if is_start else 0
    if role_of(before[first]) is Role.USER:
        return first
    if first and not invocation_of(before[first - 1]) and role_of(before[first - 1]) is Role.USER:
        return first - 1  # A redaction's replacement for its input.
    return first if complete else 0


def _summarised(messages: dict[int, JsonObject], complete: bool) -> dict[int, JsonObject]:
    """`messages` come latest first. A summary that a later one includes is left out."""
    ranges: list[tuple[float, float]] = []
    unplaced: dict[tuple[float, float], tuple[int, JsonObject]] = {}
    kept = {}
    for index, message in messages.items():
        if own := compacted_range(message):
            if not any(low <= own[0] and own[1] <= high for low, high in ranges):
                ranges.append(own)
                unplaced[own] = index, message
            continue
        time = message.get("timestamp")
        times = ranges if isinstance(time, int | float) else ()
        if not (covering := [each for each in times if each[0] <= time <= each[1]]):  # type: ignore[operator]
            kept[index] = message
        elif first := next((each for each in covering if each in unplaced), None):
            kept[index] = unplaced.pop(first)[1]
    return kept | dict(unplaced.values()) if complete else kept
