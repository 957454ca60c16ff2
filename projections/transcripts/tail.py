"""The end of a transcript, as a reader found it and as later messages have extended it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.session_events import MessagePlaced, TurnOpened
from turnlog.domain.context.fitting import Transcript
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.storage.rows import Row

_SESSION_BYTES, _MESSAGE_BYTES = 3000, 250  # What each takes in memory, besides its text.
_KEPT_BY_APPENDS = itemgetter("presence", "segment", "system_message", "summary")


class NotInTail(Exception):
    """The reader needs more than the tail holds."""


class Turns(NamedTuple):
    """The indexes of each turn that has a message at `lower` or later."""

    lower: int
    spans: list[range]


@dataclass(slots=True)
class Tail:
    """It holds JSON text, so that no caller can change it. Once it is shared, it stays as it is.

    `texts` has messages by index. As messages arrive, it keeps the leading ones and the last
    `reach`. `size` is about how many bytes it takes.
    """

    session: Row
    reach: int
    texts: dict[int, bytes]
    size: int = _SESSION_BYTES
    summary: tuple[str, int] | None = None  # Its text, and how many messages it covers.
    turns: Turns | None = None

    def messages(self, lower: int, upper: int) -> list[JsonObject]:
        try:
            texts = list(map(self.texts.__getitem__, range(lower, upper)))
        except KeyError:
            raise NotInTail from None
        found: list[JsonObject] = jsontext.decode(f"[{b','.join(texts).decode()}]")
        return found

    def turns_from(self, lower: int) -> list[range]:
        if self.turns is None or lower < self.turns.lower:
            raise NotInTail
        return [span for span in self.turns.spans if span.stop > lower]

    def summary_and_covers(self) -> tuple[JsonObject | None, int]:
        if not self.session["summary"]:
            return None, 0
        if self.summary is None:
            raise NotInTail
        return jsontext.decode(self.summary[0]), self.summary[1]

    def after(self, session: Row, events: Sequence[Event]) -> "Tail | None":
        """The tail once these events have left the session's row so, if they only add to it."""
        before = self.session
        if _KEPT_BY_APPENDS(before) != _KEPT_BY_APPENDS(session):
            return None
        tail = Tail(session, self.reach, self.texts.copy(), self.size, self.summary, self.turns)
        last_turn_id = before["span_turn_id"]
        for event in events:
            if isinstance(event, MessagePlaced):
                if event.shared or event.body is None:
                    return None
                tail._keep(event.index, event.body)
                if (old := event.index - self.reach) > session["system_count"]:
                    tail._forget(old)
                if tail.turns and event.turn_id:
                    tail.turns = _extended(tail.turns, event, last_turn_id, old)
                    last_turn_id = event.turn_id
        return tail

    def _keep(self, index: int, text: str) -> None:
        if index not in self.texts:
            self.texts[index] = encoded = text.encode()
            self.size += len(encoded) + _MESSAGE_BYTES

    def _forget(self, index: int) -> None:
        if text := self.texts.pop(index, None):
            self.size -= len(text) + _MESSAGE_BYTES


class Recorder:
    """Makes a tail of what a reader is given by the database, up to `room` bytes."""

    def __init__(self, room: int, earlier: Tail | None) -> None:
        self._room, self._earlier = room, earlier
        self.tail: Tail | None = None

    def begin(self, session: Row, reach: int) -> None:
        earlier = self._earlier
        if earlier is not None and earlier.session == session:
            self.tail = replace(earlier, reach=max(reach, earlier.reach), texts={**earlier.texts})
        else:
            self.tail = Tail(session, reach, {})

    def note(self, lower: int, messages: list[JsonObject]) -> list[JsonObject]:
        if (tail := self.tail) is not None:
            for index, message in enumerate(messages, lower):
                tail._keep(index, jsontext.encode(message))
                if tail.size > self._room:
                    self.tail = None
                    break
            if len(messages) > 1 and lower + len(messages) > tail.session["system_count"]:
                tail.reach = max(tail.reach, tail.session["length"] - lower)
        return messages

    def watching(self, transcript: Transcript) -> Transcript:
        """The same transcript, noting all that is read from it."""

        def turns(lower: int) -> Sequence[range]:
            found = transcript.turns(lower)
            if (tail := self.tail) and (tail.turns is None or lower < tail.turns.lower):
                tail.turns = Turns(lower, sorted(found, key=lambda span: span.start))
            return found

        if self.tail and self.tail.summary is None and transcript.summary is not None:
            text = jsontext.encode(transcript.summary)
            self.tail.summary = text, transcript.covers
            self.tail.size += jsontext.byte_size(text)
        return replace(
            transcript,
            read=lambda lower, upper: self.note(lower, transcript.read(lower, upper)),
            turns=turns,
        )


def _extended(
    turns: Turns, event: MessagePlaced, last_turn_id: str | None, old: int
) -> Turns | None:
    """None if the message belongs to a turn whose start is not known here."""
    spans, start = turns.spans, event.index
    if not isinstance(event, TurnOpened):
        if event.turn_id != last_turn_id or not spans:
            return None
        spans, start = spans[:-1], spans[-1].start
    kept = [span for span in spans if span.stop > old]
    return Turns(max(turns.lower, old), [*kept, range(start, event.index + 1)])
