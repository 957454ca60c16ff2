"""Which recorded request led to which reply."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from turnlog import BlockingReader, Deleted, LoggedEvent, ModelRequest, NotFound, Role, Turn
from turnlog.adapters.report.lineage import events_of
from turnlog.adapters.report.wording import clipped, counted
from turnlog.domain.dialects import Part, PartKind


class _Placed(NamedTuple):
    """A request, or the first message of a reply."""

    position: int
    turn_id: str | None


class Requests:
    """Requests repeat the transcript, so only one turn's are held at a time."""

    def __init__(self, read: BlockingReader) -> None:
        self._read = read
        self._paired: dict[str, dict[int, _Placed]] = {}
        self._held_for: tuple[str, str | None] | None = None
        self._held: dict[int, ModelRequest] = {}

    def has_one(self, session_id: str, turn: Turn | None, entry_id: int) -> bool:
        return entry_id in self._pairs_in(turn.session_id if turn else session_id)

    def behind(self, session_id: str, turn: Turn | None, entry_id: int) -> ModelRequest | None:
        """The request that an entry answers. Of a reply in several messages, the first has it."""
        ran_in = turn.session_id if turn else session_id
        if (placed := self._pairs_in(ran_in).get(entry_id)) is None:
            return None
        wanted = session_id if placed.turn_id else ran_in, placed.turn_id
        if wanted != self._held_for:
            self._held_for, self._held = wanted, {}
            with suppress(Deleted, NotFound):  # Of a deleted source, a copy has only its turns'.
                found = self._read.requests(wanted[0], turn_id=wanted[1])
                self._held = {request.position: request for request in found}
        return self._held.get(placed.position)

    def _pairs_in(self, session_id: str) -> dict[int, _Placed]:
        if session_id not in self._paired:
            self._paired[session_id] = dict(_pairs(events_of(self._read, session_id)))
        return self._paired[session_id]


def summary_of(request: ModelRequest) -> str:
    model = (request.settings or {}).get("model")
    to = f" to {clipped(model, 100)}" if isinstance(model, str) and model else ""
    return f"{counted(len(request.messages), 'message')}{to}, at position {request.position}"


def settings_of(request: ModelRequest) -> list[Part]:
    """Each setting as a part that bears its name."""
    return [
        Part(PartKind.DATA, _as_text(value), name)
        for name, value in (request.settings or {}).items()
    ]


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _pairs(events: Iterable[LoggedEvent]) -> Iterator[tuple[int, _Placed]]:
    """Each reply's entry id, with its request. A reply is a run of assistant messages."""
    requests: list[_Placed] = []
    replies: list[_Placed] = []
    in_reply, sent = False, None
    for event in events:
        placed = _Placed(event.position, event.data.get("turn_id"))
        if event.name == "RequestRecorded":
            if replies:
                yield from _matched(requests, replies)
                requests, replies = [], []
            if requests and event.data["parts"] == sent:  # The same again, so the first failed.
                requests.pop()
            requests.append(placed)
            in_reply, sent = False, event.data["parts"]
        elif event.name == "TurnEnded":
            yield from _matched(requests, replies)
            requests, replies = [], []
        elif role := event.data.get("role"):
            if role == Role.ASSISTANT and requests and not in_reply:
                replies.append(placed)
            in_reply = role == Role.ASSISTANT
    yield from _matched(requests, replies)


def _matched(requests: list[_Placed], replies: list[_Placed]) -> Iterator[tuple[int, _Placed]]:
    """A host may store several replies after all their requests, which then pair up in order.

    Where requests outnumber replies, the first ones were tried again.
    """
    answered = requests[max(len(requests) - len(replies), 0) :]
    for request, reply in zip(answered, replies, strict=False):
        if request.turn_id in (None, reply.turn_id):
            yield reply.position, request
