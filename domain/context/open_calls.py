"""Which tool calls of a session are still open: made in a turn, and never answered."""

from collections.abc import Sequence
from typing import NamedTuple

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.values.states import TurnStatus


class OpenCall(NamedTuple):
    """`shadowed` is 0, or the position of the later call that has taken its id."""

    call_id: str
    shadowed: int
    turn_id: str | None
    place: int  # Its index in the transcript.
    position: int


def open_calls_after(
    before: Sequence[OpenCall], event: events.SessionEvent, position: int, *, in_turn: bool
) -> list[OpenCall]:
    """A result answers the nearest earlier call with its id.

    A host that completed a turn knew how its calls went, answered or not.
    """
    match event:
        case events.MessagePlaced():
            answered, made = set(event.answers), dict.fromkeys(event.calls)
            left = [call for call in before if call.shadowed or call.call_id not in answered]
            return [
                call._replace(shadowed=call.shadowed or position) if call.call_id in made else call
                for call in left
            ] + [
                OpenCall(call_id, 0, event.turn_id, event.index, position)
                for call_id in made
                if in_turn or call_id in event.unsettled
            ]
        case events.TurnEnded(status=TurnStatus.COMPLETED):
            return [call for call in before if call.turn_id != event.turn_id]
        case events.TranscriptRewound():
            return [call for call in before if call.place < event.length]
        case events.CallDismissed():
            return [call for call in before if call.call_id != event.call_id]
    return list(before)
