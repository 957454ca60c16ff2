"""Saves a session's unsent input while it is being typed."""

import math
from contextlib import suppress
from typing import Any, Self

import trio

from turnlog.adapters.actors.ticket import Job, Order
from turnlog.adapters.embedding.handle import Handle
from turnlog.adapters.embedding.waiters import TRIO, blocking
from turnlog.domain.commands.inputs import DiscardInput, SaveInput
from turnlog.domain.decision import Command
from turnlog.domain.errors import Closed, TurnlogError
from turnlog.domain.ids import check_optional_count
from turnlog.domain.jsontext import JsonObject, check_object

_DEBOUNCE = 0.25
_LONGEST_DELAY = 2.0  # For someone who never pauses.


class InputWriter:
    """Saves 250 ms after the last `set`. Closing it, or the log, waits for what is pending.

    `revision` is that of its last save. If another writer has saved since, its text goes to
    the conflict copy `conflict_id` instead, until a `set` names the revision to go on from.
    """

    def __init__(self, log: Handle, session_id: str, revision: int) -> None:
        self.session_id, self.revision = session_id, revision
        self.conflict_id: str | None = None
        self._log, self._engine = log, log._engine
        self._closed = False
        # The rest belongs to the engine's trio run.
        self._latest: tuple[str | None, int | None] | None = None
        self._done: object = None
        self._saving = trio.Lock()
        self._timer: trio.CancelScope | None = None
        self._at_latest = math.inf

    def set(self, content: JsonObject | None, *, revision: int | None = None) -> None:
        """Note the input as it is now, and return at once.

        Pass `revision` after the input changed by another route, as it does when it is sent.
        """
        if self._closed or not self._engine.is_open:
            raise Closed("The input writer is closed. Make a new one.")
        text = None if content is None else check_object(content, "content", self._log._limits)
        revision = check_optional_count(revision, "revision")
        unsaved = self._latest if self._latest is not self._done else None
        self._latest = (text, unsaved[1] if revision is None and unsaved else revision)
        self._engine.before_close[self] = self._flush
        self._engine.token.run_sync_soon(self._debounce)

    async def flush(self) -> None:
        """Return once all that was set is durable. Raises if it cannot be saved."""
        if self._latest is not self._done:
            await self._log._waiter().wait(self._engine, Job(self._flush))

    async def aclose(self) -> None:
        """Flush, and take no more input."""
        self._closed = True
        try:
            await self.flush()
        finally:
            self._engine.before_close.pop(self, None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _debounce(self) -> None:
        now = trio.current_time()
        if self._timer is None and self._engine.is_open:
            self._timer, self._at_latest = trio.CancelScope(), now + _LONGEST_DELAY
            self._engine.host.spawn(self._save_when_quiet)
        if self._timer is not None:
            self._timer.deadline = min(now + _DEBOUNCE, self._at_latest)

    async def _save_when_quiet(self) -> None:
        with self._timer or trio.CancelScope(deadline=0):
            await trio.sleep_forever()
        self._timer = None
        with suppress(TurnlogError):  # The text stays pending, for `flush` to save or report.
            await self._save()

    async def _flush(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        await self._save()

    async def _save(self) -> None:
        async with self._saving:
            if (latest := self._latest) is not self._done and latest is not None:
                content, named = latest
                revision = self.revision if named is None else max(named, self.revision)
                saved = await self._send(
                    SaveInput(subject=self.session_id, content=content, revision=revision)
                )
                outdated = self.conflict_id if named is None else None
                self._done, self.conflict_id = latest, saved.conflict_id
                self.revision = saved.revision if saved.saved else revision
                if outdated is not None and outdated != saved.conflict_id:
                    await self._send(DiscardInput(subject=self.session_id, conflict_id=outdated))

    async def _send(self, command: Command[Any]) -> Any:
        return await TRIO.wait(self._engine, Order(command, self._log._on_behalf_of))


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

    def __exit__(self, *_: object) -> None:
        self.close()
