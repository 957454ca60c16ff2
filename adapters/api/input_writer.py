"""Saves a session's unsent input while it is being typed."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import trio

from turnlog.adapters.actors.calls import HostTask
from turnlog.adapters.api.handle import LogHandle
from turnlog.adapters.api.waiters import TRIO, blocking, drive
from turnlog.domain.commands.inputs import DiscardInput, SaveInput
from turnlog.domain.deciding.decision import Command, R
from turnlog.domain.errors import Closed, OutcomeUnknown, TurnlogError, Unavailable
from turnlog.domain.values.ids import check_optional_count
from turnlog.domain.values.jsontext import JsonMapping, check_object

_DEBOUNCE = 0.25
_LONGEST_DELAY = 2.0  # For someone who never pauses, and between tries while the database is away.
_PASSING = (Unavailable, OutcomeUnknown)


@dataclass(frozen=True, eq=False)
class _Typed:
    content: str | None
    revision: int  # The highest that the caller has named.


class InputWriter:
    """Saves 250 ms after the last `set`. Closing it, or the log, waits for what is pending.

    `revision` is that of its last save. If another writer has saved since, its text goes to
    the conflict copy `conflict_id` instead, until a `set` names the revision to go on from.
    Text that could not be saved stays pending, and is tried again while the database is away.
    """

    def __init__(self, log: LogHandle, session_id: str, revision: int) -> None:
        self.session_id, self.revision = session_id, revision
        self.conflict_id: str | None = None
        self._log, self._engine = log, log._engine
        self._id = secrets.token_hex(8)  # The conflict copies that it discards must be its alone.
        self._typing = threading.Lock()  # A `set` comes wholly before the close, or is refused.
        self._closed = False
        self._typed = self._saved = _Typed(None, revision)
        # The rest belongs to the engine's trio run.
        self._in_doubt: _Typed | None = None
        self._saving = trio.Lock()
        self._timer: trio.CancelScope | None = None
        self._at_latest = 0.0
        self._engine.before_close[self] = self._close

    def set(self, content: JsonMapping | None, *, revision: int | None = None) -> None:
        """Note the input as it is now, and return at once. Any thread may call this.

        Pass `revision` after the input changed by another route, as it does when it is sent.
        """
        text = None if content is None else check_object(content, "content", self._log._limits)
        named = check_optional_count(revision, "revision") or 0
        with self._typing:
            if self._closed or not self._engine.is_open:
                raise Closed("The input writer is closed. Make a new one.")
            self._typed = _Typed(text, max(named, self._typed.revision))
            self._engine.token.run_sync_soon(self._save_after, _DEBOUNCE)

    async def flush(self) -> None:
        """Return once all that was set is durable. Raises if it cannot be saved."""
        if self._typed is not self._saved:
            await self._log._waiter().wait(self._engine, HostTask(self._save))

    async def aclose(self) -> None:
        """Flush, and take no more input. If that fails, `flush` can still try again."""
        try:
            await self._log._waiter().wait(self._engine, HostTask(self._close))
        except Closed:
            if self._typed is not self._saved:
                raise

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _: object, leaving_with: BaseException | None, __: object) -> None:
        try:
            await self.aclose()
        except TurnlogError as error:
            if leaving_with is None:
                raise
            leaving_with.add_note(f"Saving the unsent input failed too: {error}")

    def _save_after(self, delay: float) -> None:
        if self._closed or not self._engine.is_open:
            return
        now = trio.current_time()
        if self._timer is None:
            self._timer, self._at_latest = trio.CancelScope(), now + _LONGEST_DELAY
            self._engine.host.spawn(self._save_when_due)
        self._timer.deadline = min(now + delay, self._at_latest)

    async def _save_when_due(self) -> None:
        assert self._timer is not None
        with self._timer:
            await trio.sleep_forever()
        self._timer = None
        try:
            await self._save()
        except TurnlogError as error:  # The text stays pending, for `flush` to save or report.
            if isinstance(error, _PASSING):
                self._save_after(_LONGEST_DELAY)

    async def _close(self) -> None:
        with self._typing:
            self._closed = True
        if self._timer is not None:
            self._timer.cancel()
        try:
            await self._save()
        except TurnlogError as error:
            if not isinstance(error, _PASSING):  # Otherwise closing the log tries once more.
                self._engine.before_close.pop(self, None)
            raise
        self._engine.before_close.pop(self, None)

    async def _save(self) -> None:
        async with self._saving:
            if self._in_doubt is not None:  # If it landed, newer text must start from it.
                await self._store(self._in_doubt)
            if self._typed is not self._saved:
                await self._store(self._typed)

    async def _store(self, typed: _Typed) -> None:
        revision = max(typed.revision, self.revision)
        save = SaveInput(
            subject=self.session_id, content=typed.content, revision=revision, writer=self._id
        )
        try:
            result = await self._send(save)
        except OutcomeUnknown:
            self._in_doubt = typed
            raise
        outdated = self.conflict_id if revision == self.revision else None
        self.revision = result.revision if result.saved else revision
        self.conflict_id, self._in_doubt = result.conflict_id, None
        if outdated is not None and outdated != result.conflict_id:
            with suppress(TurnlogError):  # One copy too many loses nothing.
                await self._send(DiscardInput(subject=self.session_id, conflict_id=outdated))
        self._saved = typed

    async def _send(self, command: Command[R]) -> R:
        result: R = await TRIO.wait(self._engine, self._log._pending(command))
        return result


class BlockingInputWriter:
    """`InputWriter` without `await`."""

    def __init__(self, writer: InputWriter) -> None:
        self._async = writer
        self.session_id, self.set = writer.session_id, writer.set

    flush = blocking(InputWriter.flush)
    close = blocking(InputWriter.aclose)

    @property
    def revision(self) -> int:
        return self._async.revision

    @property
    def conflict_id(self) -> str | None:
        return self._async.conflict_id

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, leaving_with: BaseException | None, __: object) -> None:
        drive(self._async.__aexit__(None, leaving_with, None))
