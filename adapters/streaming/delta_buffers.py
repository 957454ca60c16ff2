"""Holds what turns emit for a moment, so that all of a host's deltas are stored together."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from itertools import count

from turnlog.domain.commands.running import Emit
from turnlog.domain.errors import TurnlogError
from turnlog.domain.values.jsontext import byte_size
from turnlog.domain.values.limits import Limits, exceeded

_AROUND_A_REPLY = len('{"role":"assistant","content":""}')
_FULL_BYTES, _FULL_COUNT = 2**20, 10_000
_IDLE_SECONDS = 60


class DeltaBuffer:
    """One turn's deltas that are not known to be stored. `first` is the number of the first."""

    def __init__(self, session_id: str, turn_id: str, writer: str) -> None:
        self.session_id, self.turn_id, self.writer = session_id, turn_id, writer
        self.deltas: list[str] = []
        self.first = self.size = 0
        self.said = 0  # The bytes of text since the turn's last reply, which may become one.
        self.refusal: TurnlogError | None = None
        self.owners: set[str | None] = set()  # The handles that are known to see this turn.
        self.used_at = time.monotonic()
        self.commanded = False  # Whether its session was sent a command since the last round.

    @property
    def is_full(self) -> bool:
        return self.size > _FULL_BYTES or len(self.deltas) > _FULL_COUNT

    def as_command(self) -> Emit:
        return Emit(
            subject=self.session_id,
            turn_id=self.turn_id,
            writer=self.writer,
            first=self.first,
            deltas=list(self.deltas),
        )


class DeltaBuffers:
    """Any thread may use it. `on_first` is called when there is something to store again."""

    def __init__(self, on_first: Callable[[], None]) -> None:
        self._on_first, self._lock = on_first, threading.Lock()
        self._by_session: dict[str, dict[str, DeltaBuffer]] = {}
        self._prefix, self._numbers = secrets.token_hex(4), count()
        self._armed = False

    def session_ids(self) -> list[str]:
        return list(self._by_session)

    def find(self, session_id: str, turn_id: str) -> DeltaBuffer | None:
        return self._by_session.get(session_id, {}).get(turn_id)

    def add(
        self, session_id: str, turn_id: str, json: str, owner: str | None, limits: Limits
    ) -> DeltaBuffer:
        """Raises the refusal that the turn's earlier deltas met, if they met one."""
        with self._lock:
            of_session = self._by_session.setdefault(session_id, {})
            buffer = of_session.get(turn_id)
            if buffer is None:
                writer = f"{self._prefix}{next(self._numbers):x}"
                buffer = of_session[turn_id] = DeltaBuffer(session_id, turn_id, writer)
            if buffer.refusal is not None:
                raise type(buffer.refusal)(*buffer.refusal.args)
            said = buffer.said + (byte_size(json) - 2 if json[0] == '"' else 0)
            if said + _AROUND_A_REPLY > limits.message_bytes:
                raise exceeded(limits, "message_bytes", "The text that this turn has emitted")
            buffer.said = said
            buffer.deltas.append(json)
            buffer.owners.add(owner)
            buffer.size, buffer.used_at = buffer.size + len(json), time.monotonic()
            first, self._armed = not self._armed, True
        if first:
            self._on_first()
        return buffer

    def unstored(self, session_ids: Iterable[str]) -> list[Emit]:
        """What these sessions' turns have emitted, to be stored with a command sent to them."""
        if not self._by_session:
            return []
        with self._lock:
            found = [self._by_session.get(session_id, {}) for session_id in session_ids]
            buffers = [buffer for each in found for buffer in each.values()]
            for buffer in buffers:
                buffer.commanded = True
            return [buffer.as_command() for buffer in buffers if buffer.deltas]

    def everything(self) -> list[Emit]:
        return self.unstored(list(self._by_session))

    def next_round(self) -> tuple[list[Emit], list[Emit]]:
        """All that is unstored: of sessions that were sent no command lately, and of the others.

        The next delta calls `on_first` again.
        """
        quiet: list[Emit] = []
        commanded: list[Emit] = []
        with self._lock:
            self._armed = False
            for of_session in self._by_session.values():
                for buffer in of_session.values():
                    if buffer.deltas:
                        (commanded if buffer.commanded else quiet).append(buffer.as_command())
                        buffer.commanded = False
        return quiet, commanded

    def settle(self, emit: Emit, refusal: TurnlogError | None) -> None:
        """A command's deltas are stored, or were refused together with all that follow them."""
        with self._lock:
            buffer = self.find(emit.subject, emit.turn_id)
            if buffer is None or buffer.writer != emit.writer:
                return
            done = emit.first + len(emit.deltas) - buffer.first
            if done > 0:
                done = done if refusal is None else len(buffer.deltas)
                buffer.size -= sum(map(len, buffer.deltas[:done]))
                buffer.first, buffer.refusal = buffer.first + done, refusal
                del buffer.deltas[:done]

    def drop(self, session_id: str, turn_id: str) -> None:
        """The turn has ended or paused, so whatever it still emits needs checking again."""
        if session_id in self._by_session:
            with self._lock:
                of_session = self._by_session.get(session_id, {})
                of_session.pop(turn_id, None)
                if not of_session:
                    self._by_session.pop(session_id, None)

    def drop_idle(self) -> None:
        with self._lock:
            buffers = [b for each in self._by_session.values() for b in each.values()]
        for buffer in buffers:
            if not buffer.deltas and time.monotonic() - buffer.used_at > _IDLE_SECONDS:
                self.drop(buffer.session_id, buffer.turn_id)
