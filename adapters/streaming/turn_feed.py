"""One turn's deltas and output messages in order, as all of a host's followers share them."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from turnlog.adapters.streaming.signal import Signal
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.states import TurnStatus
from turnlog.projections.sessions.table import stored
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.view import View
from turnlog.projections.turns import deltas
from turnlog.projections.turns.readers import read_entries, read_turn

_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")
_UNDER_WAY = (None, TurnStatus.QUEUED, TurnStatus.RUNNING)


class Chunk(Frozen):
    """A piece of a turn's stream. `data` is the delta, the message, or at the end the status.

    Pass `cursor` as `after` to go on from here. It can serve as a server-sent event's id.
    """

    cursor: str
    kind: Literal["delta", "message", "end"]
    data: Verbatim[Any]


class _Piece(NamedTuple):
    is_message: bool
    number: int  # An entry's id, or a delta's number in its turn.
    json: str


class TurnFeed:
    """Only the watcher changes it. It replaces `pieces` or adds to them, and then rings."""

    def __init__(self, session_id: str, turn_id: str) -> None:
        self.session_id, self.turn_id = session_id, turn_id
        self.signal = Signal()
        self.state: tuple[list[_Piece], TurnStatus | None] = [], None
        self.owner: str | None = None
        self.version = self._last_delta = 0
        self.error: Exception | None = None
        self.followers = self.joins = self.published = 0
        self.joined = False

    @property
    def status(self) -> TurnStatus | None:
        return self.state[1]

    @property
    def has_ended(self) -> bool:
        return self.status not in _UNDER_WAY

    def publish(self) -> None:
        """Say that it is as new as the moment at which its latest followers joined."""
        self.published = self.joins
        self.signal.ring()

    def reload(self, view: View) -> None:
        session, turn = (
            stored(view, self.session_id),
            read_turn(view, self.session_id, self.turn_id),
        )
        placed = []
        if turn.start is not None:
            entries = read_entries(view, self.session_id, self.turn_id, None, after=turn.start)
            placed = [((e.id, 1), _Piece(True, e.id, jsontext.encode(e.message))) for e in entries]
        asked = {"id": turn.session_id, "turn_id": turn.id, "after": 0}
        for row in [] if view.format else view.log.whole(deltas.deltas, deltas.OF_TURN, **asked):
            placed.append(((row["before"], 0), _Piece(False, row["number"], row["json"])))
            self._last_delta = row["number"]
        self.owner, self.version = session["owner"], session["version"]
        self.state = [piece for _, piece in sorted(placed)], turn.status
        self.signal.ring()

    def add(self, delta: Row) -> None:
        if delta["number"] > self._last_delta:
            self._last_delta = delta["number"]
            self.state[0].append(_Piece(False, delta["number"], delta["json"]))


class Follower:
    """One follower's place in a feed: the last message and the last delta that it was given."""

    def __init__(self, cursor: object) -> None:
        match = _CURSOR.fullmatch(cursor or "0-0") if isinstance(cursor, str | None) else None
        if match is None:
            raise InvalidInput("after is not a cursor of this stream. Pass a chunk's, or None.")
        self._message, self._delta = int(match[1]), int(match[2])
        self._pieces: list[_Piece] = []
        self._passed = 0

    def chunks(self, feed: TurnFeed) -> Iterator[Chunk]:
        """What is new to it. Adjacent text arrives joined."""
        pieces, status = feed.state
        start = self._passed if pieces is self._pieces else 0
        new = pieces[start:]
        self._pieces, self._passed, text = pieces, start + len(new), ""
        for is_message, number, json in new:
            if number <= (self._message if is_message else self._delta):
                continue
            data = jsontext.decode(json)
            if text and not isinstance(data, str):
                yield self._chunk("delta", text)
                text = ""
            if is_message:
                self._message = number
            else:
                self._delta = number
            if isinstance(data, str):
                text += data
            else:
                yield self._chunk("message" if is_message else "delta", data)
        if text:
            yield self._chunk("delta", text)
        if status not in _UNDER_WAY:
            yield self._chunk("end", status)

    def _chunk(self, kind: Literal["delta", "message", "end"], data: object) -> Chunk:
        return Chunk(cursor=f"{self._message}-{self._delta}", kind=kind, data=data)
