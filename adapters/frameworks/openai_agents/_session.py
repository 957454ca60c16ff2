"""The OpenAI Agents SDK's history, as a session's transcript."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, cast

from agents import SQLiteSession, TResponseInputItem
from agents.memory import (
    Session,
    SessionSettings,
    await_session_mutation,
    coerce_session_settings,
    resolve_session_limit,
)

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._retries import Outdated, retrying
from turnlog.adapters.runner.settling import settled
from turnlog.domain.values.jsontext import JsonObject

Items = list[TResponseInputItem]


@dataclass
class TurnRun:
    """What a session must know while `run_turn` uses it.

    `admitted` is the turn's input, which is stored already but which the runner is given as new.
    The session leaves it out of the history, and out of the runner's first write.
    """

    session: "TurnlogSession"
    turn_id: str
    budget: int | None
    is_readable: bool  # Otherwise the items are encrypted, and no context can be made of them.
    admitted: Items = field(default_factory=list)
    wait_for_deltas: Callable[[], Awaitable[None]] | None = None


# The runner's tasks inherit it, so a run stays bound to its turn even if the session is shared.
current_run: ContextVar[TurnRun | None] = ContextVar("turnlog_openai_run", default=None)


class _CompactionSnapshot(NamedTuple):
    items: Items
    complete: bool
    replace_suffix: Callable[[int, Items], Awaitable[bool]]
    replacement_tail: None = None
    tail_id: None = None


class TurnlogSession(SQLiteSession):
    """The SDK's history as a session's transcript, which the first item creates if need be.

    Items join the turn under way; without one, each user message opens a turn. With `turn_id`
    they are refused once that turn has ended, which fences off a run that was given up on.
    As in the SDK's own sessions, a write that is cancelled completes before it raises.
    """

    # None of `SQLiteSession`'s storage is used. It is the base class because `EncryptedSession`
    # checks its key before a pop only for that class's `pop_item`. Over any other session, a
    # wrong key pops every item.
    pop_item = SQLiteSession.pop_item

    def __init__(
        self,
        session_id: str,
        log: turnlog.Log,
        *,
        turn_id: str | None = None,
        session_settings: SessionSettings | dict[str, Any] | None = None,
    ) -> None:
        if not isinstance(log, turnlog.Log):
            raise turnlog.InvalidInput("log must come from `async with turnlog.open(...)`.")
        self.session_id = session_id
        self.session_settings = coerce_session_settings(session_settings or {})
        self._log, self._turn_id = log, turn_id

    async def get_items(self, limit: int | None = None) -> list[TResponseInputItem]:
        """The items exactly as they were added, oldest first; with `limit`, the last ones."""
        limit = resolve_session_limit(limit, self.session_settings)
        if window := self._take_history_window():  # The runner drops results that a limit orphans.
            window.limit = limit
        if limit is not None and limit < 0:  # As in the SDK's `SQLiteSession`.
            limit = None
        run = self._run()
        hidden = len(run.admitted) if run else 0
        try:
            reach = None if limit is None else limit + hidden
            if run and run.is_readable:
                fitted: dict[str, Any] = {
                    "budget": run.budget,
                    "dialect": "openai_responses",
                }
                items = cast("Items", list(await self._log.read.context(self.session_id, **fitted)))
                items = items if reach is None else items[max(len(items) - reach, 0) :]
            else:
                items = await self._last(reach)
        except turnlog.NotFound:
            return []
        return items[:-hidden] if hidden else items

    _windowed_get_items = get_items

    async def add_items(self, items: list[TResponseInputItem]) -> None:
        """Add items, all or none."""
        if run := self._run():
            items, run.admitted = _without_admitted(items, run.admitted), []
            if run.wait_for_deltas:
                await run.wait_for_deltas()
        if items:
            await await_session_mutation(self._add(cast("list[JsonObject]", items)))

    async def clear_session(self) -> None:
        """Rewind every item. The log keeps them. Raises `Busy` while a turn is under way."""
        await await_session_mutation(self._clear())

    def close(self) -> None:
        """Does nothing. The log belongs to whoever opened it."""

    async def _pop_item_with_validation(
        self, validate: Callable[[TResponseInputItem], None] | None = None
    ) -> TResponseInputItem | None:
        """Rewind the last item and return it, unless `validate` raises. The log keeps it."""

        async def pop() -> TResponseInputItem | None:
            session = await self._read_to_rewind()
            if session is None or not (last := await self._last(1)):
                return None
            if validate:
                validate(last[0])
            await self._replace_last(session, 1, [])
            return last[0]

        return await await_session_mutation(retrying(pop))

    async def _get_compaction_snapshot(self, limit: int, *, prune_prefix: object = None) -> Any:
        """The last items, and a way to replace some of them in one commit.

        Expired encrypted items are not pruned, since a transcript cannot lose its beginning.
        """
        before = await self._log.read.session(self.session_id)
        # A turn's input cannot be rewound while it runs. Offered nothing, the SDK skips compacting.
        items = [] if before.active_turn_id else await self._last(limit)

        async def replace(start: int, output: Items) -> bool:
            session = await self._log.read.session(self.session_id)
            if session.revision != before.revision or start >= len(items):
                return False
            await self._replace_last(session, len(items) - start, output)
            return True

        return _CompactionSnapshot(
            items,
            complete=len(items) == before.messages,
            replace_suffix=lambda start, output: retrying(partial(replace, start, output)),
        )

    async def _atomic_replace_items(self, items: Items) -> bool:
        """Replace the whole history in one commit, for a compaction that the host asked for."""

        async def replace() -> bool:
            if session := await self._read_to_rewind():
                await self._replace_last(session, session.messages, items)
            return session is not None

        return await retrying(replace)

    def _run(self) -> TurnRun | None:
        run = current_run.get()
        return run if run and run.session is self else None

    def _own_turn_id(self) -> str | None:
        run = self._run()
        return run.turn_id if run else self._turn_id

    async def _last(self, limit: int | None) -> Items:
        return cast("Items", await self._log.read.transcript(self.session_id, limit=limit))

    async def _add(self, messages: list[JsonObject]) -> None:
        turn_id = self._own_turn_id()
        await self._write(
            lambda key: self._log.append(
                self.session_id, messages, turn_id=turn_id, key=key, group=True
            )
        )

    async def _write(self, command: Callable[[str | None], Awaitable[object]]) -> None:
        """Run a command, which takes a key, and create the session first if it proves to be new."""
        try:
            await settled(command)
        except turnlog.NotFound:
            if self._own_turn_id() is not None:
                raise
            with suppress(turnlog.Conflict):  # Someone has just created it in another way.
                await settled(lambda key: self._log.create_session(self.session_id, key=key))
            await settled(command)

    async def _clear(self) -> None:
        if await self._read_to_rewind():
            await settled(lambda key: self._log.rewind(self.session_id, None, key=key))

    async def _read_to_rewind(self) -> turnlog.SessionInfo | None:
        try:
            session = await self._log.read.session(self.session_id)
        except turnlog.NotFound:
            return None
        if (turn_id := self._own_turn_id()) not in (None, session.active_turn_id):
            raise turnlog.Conflict(
                f"Turn {turn_id!r} is not under way, so it cannot rewind the session. "
                "Stop working on it, or use a TurnlogSession without turn_id."
            )
        return session

    async def _replace_last(self, session: turnlog.SessionInfo, count: int, items: Items) -> None:
        change = Change(self._log, session.id, session)
        change.rewind(count)
        if items:
            change.batch.append(session.id, cast("list[JsonObject]", items), group=True)
        if not await change.commit():
            raise Outdated


def unwrap(session: Session) -> tuple[TurnlogSession, Any]:
    """The `TurnlogSession` inside the SDK's wrappers, and the cipher if one of them encrypts."""
    inner: object = session
    cipher = None
    while not isinstance(inner, TurnlogSession):
        cipher = cipher or getattr(inner, "cipher", None)
        if (inner := getattr(inner, "underlying_session", None)) is None:
            raise turnlog.InvalidInput("session must be a TurnlogSession, or wrap one.")
    return inner, cipher


def _without_admitted(items: Items, admitted: Items) -> Items:
    rest = list(items)
    for item in admitted:
        if item not in rest:
            raise turnlog.InvalidInput(
                "The run changed or dropped the turn's input, which is already stored. "
                "Change the input before admitting the turn, not in session_input_callback."
            )
        rest.remove(item)
    return rest
