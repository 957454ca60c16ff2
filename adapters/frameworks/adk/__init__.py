"""A session service for Google's Agent Development Kit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import turnlog
from turnlog.adapters.extras import needs_extra
from turnlog.adapters.frameworks._commits import Change, erase
from turnlog.adapters.frameworks._names import place_of, sessions_under
from turnlog.adapters.frameworks._retries import Outdated, retrying
from turnlog.domain.dialects.fields import as_object, string
from turnlog.domain.values.ids import check_id
from turnlog.domain.values.jsontext import JsonObject

with needs_extra("adk"):
    from google.adk.errors import StaleSessionError
    from google.adk.errors.already_exists_error import AlreadyExistsError
    from google.adk.errors.session_not_found_error import SessionNotFoundError
    from google.adk.events import Event
    from google.adk.platform.uuid import new_uuid
    from google.adk.sessions import BaseSessionService, Session, State
    from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse

    from turnlog.adapters.frameworks.adk._agent import as_agent
    from turnlog.adapters.frameworks.adk._events import (
        add_events,
        event_of,
        message_of,
        stored_state,
    )
    from turnlog.adapters.frameworks.adk._state import (
        OWN_ID,
        StateStore,
        app_scope,
        path,
        user_scope,
    )

__all__ = ["TurnlogSessionService", "as_agent"]

T = TypeVar("T")


class TurnlogSessionService(BaseSessionService):
    """Keeps each ADK session as a conversation that its user owns, an event to a message.

    An event commits together with its changes to the session's, the user's and the app's state.
    """

    def __init__(self, log: turnlog.Log) -> None:
        if not isinstance(log, turnlog.Log):
            raise turnlog.InvalidInput("log must come from `turnlog.open`, since ADK is async.")
        try:
            log.stats()
        except turnlog.InvalidInput:
            raise turnlog.InvalidInput(
                "log must be the whole log, not one owner's, since all users share `app:` state."
            ) from None
        self._log, self._state = log, StateStore(log)
        self._appending: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def create_session(
        self,
        *,
        app_name: str,
        user_id: str,
        state: dict[str, Any] | None = None,
        session_id: str | None = None,
    ) -> Session:
        """Raises `AlreadyExistsError` if the id is in use. That of a deleted session is free."""
        check_id(user_id, "user_id")
        own_id, initial = (session_id or "").strip() or new_uuid(), stored_state(state or {})

        async def attempt() -> Session:
            place = await place_of(self._log, _name(app_name, user_id, own_id))
            if place.session:
                raise AlreadyExistsError(f"Session {own_id!r} already exists. Use another id.")
            change = Change(self._log, *place)
            metadata = {"adk": {"app_name": app_name, "session_id": own_id}}
            change.batch.create_session(place.id, owner=user_id, origin="adk", metadata=metadata)
            if path(own_id) != own_id:
                change.batch.put_state(place.id, {OWN_ID: own_id})
            await self._state.put(change, app_name, user_id, initial)
            if not await change.commit():
                raise Outdated
            shared = await self._shared_state(app_name, user_id)
            created = await self._log.read.session(place.id)
            return await self._load(created, app_name, user_id, own_id, shared)

        return await _retrying(attempt)

    async def get_session(
        self,
        *,
        app_name: str,
        user_id: str,
        session_id: str,
        config: GetSessionConfig | None = None,
    ) -> Session | None:
        """The session with its own and its shared state, or None if there is none."""
        place = await place_of(self._log, _name(app_name, user_id, session_id))
        with suppress(turnlog.Deleted):
            if place.session:
                names = app_name, user_id, session_id.strip()
                shared = await self._shared_state(app_name, user_id)
                return await self._load(place.session, *names, shared, config)
        return None

    async def list_sessions(
        self, *, app_name: str, user_id: str | None = None
    ) -> ListSessionsResponse:
        """One user's sessions or everybody's, with state and without events, latest last."""
        prefix = path(app_name) if user_id is None else path(app_name, user_id)
        no_events = GetSessionConfig(num_recent_events=0)
        shared: dict[str, JsonObject] = {}
        found = []
        async for stored in sessions_under(self._log, f"adk:{prefix}:"):
            if stored.owner is None or stored.parent_id or stored.copy_kind:
                continue
            if stored.owner not in shared:
                shared[stored.owner] = await self._shared_state(app_name, stored.owner)
            with suppress(turnlog.Deleted):
                names = app_name, stored.owner, await _own_id(self._log, stored)
                found.append(await self._load(stored, *names, shared[stored.owner], no_events))
        found.sort(key=lambda session: (session.last_update_time, session.user_id, session.id))
        return ListSessionsResponse(sessions=found)

    async def delete_session(self, *, app_name: str, user_id: str, session_id: str) -> None:
        """Purge the conversation, if there is one. One that is on hold is only deleted."""
        place = await place_of(self._log, _name(app_name, user_id, session_id))
        if place.session:
            await erase(self._log, place.id)

    async def get_user_state(self, *, app_name: str, user_id: str) -> dict[str, Any]:
        """A user's `user:` state in one app, without that prefix."""
        state = await self._state.shared(user_scope(app_name, user_id))
        return {key.removeprefix(State.USER_PREFIX): value for key, value in state.items()}

    async def append_event(self, session: Session, event: Event) -> Event:
        """Raises `StaleSessionError` if the session has had other events since it was loaded."""
        return (await self.append_events(session, [event]))[0]

    async def append_events(self, session: Session, events: list[Event]) -> list[Event]:
        """Store events and their state in one commit. Partial events are not stored."""
        whole = [event for event in events if not event.partial]
        if whole:
            for event in whole:
                if event.actions.rewind_before_invocation_id:
                    await self._correct_rewind(session, event)
            messages = [message_of(event) for event in whole]
            # Tasks that share one session object must not make it stale for each other.
            async with self._appending.setdefault(id(session), asyncio.Lock()):
                marker = await _retrying(lambda: self._append(session, messages))
                session._storage_update_marker = marker
                session.last_update_time = whole[-1].timestamp
                for event in whole:
                    await super().append_event(session, event)
        return list(events)

    async def _correct_rewind(self, session: Session, rewind: Event) -> None:
        """ADK works out the earlier state from the events, but a redacted one has lost its part."""
        place = await place_of(self._log, _name(session.app_name, session.user_id, session.id))
        entries = await self._log.read.entries(place.id) if place.session else []
        ids = [event_of(entry).invocation_id for entry in entries]
        if (undone := rewind.actions.rewind_before_invocation_id) in ids:
            first = ids.index(undone)
            if any(entry.redacted for entry in entries[:first]):
                then = await self._state.own(place.id, at=entries[first].id - 1)
                now = await self._state.own(place.id)
                rewind.actions.state_delta = dict.fromkeys(now) | then

    async def _append(self, session: Session, messages: list[JsonObject]) -> str:
        place = await place_of(self._log, _name(session.app_name, session.user_id, session.id))
        if place.session is None:
            raise SessionNotFoundError(f"Session {session.id!r} was deleted, or never created.")
        if await self._is_stale(session, place.session):
            raise StaleSessionError(
                f"Session {session.id!r} has changed since it was loaded. Get it again."
            )
        change = Change(self._log, *place)
        await add_events(self._log, change, messages)
        delta = {k: v for each in messages for k, v in each["actions"]["state_delta"].items()}
        await self._state.put(change, session.app_name, session.user_id, delta)
        if not await change.commit():
            raise Outdated
        return _marker(place.id, change.revision)

    async def _is_stale(self, session: Session, stored: turnlog.SessionInfo) -> bool:
        if marker := getattr(session, "_storage_update_marker", None):
            return bool(marker != _marker(stored.id, stored.revision))
        # It was built by hand, or has been through JSON.
        return any(
            last.timestamp > session.last_update_time
            and last.id not in [event.id for event in session.events[-1:]]
            for last in map(event_of, await self._log.read.entries(stored.id, limit=1))
        )

    async def _shared_state(self, app_name: str, user_id: str) -> JsonObject:
        of_app = await self._state.shared(app_scope(app_name))
        return of_app | await self._state.shared(user_scope(app_name, user_id))

    async def _load(
        self,
        stored: turnlog.SessionInfo,
        app_name: str,
        user_id: str,
        session_id: str,
        shared: JsonObject,
        config: GetSessionConfig | None = None,
    ) -> Session:
        """The revision was read first, so a write during these reads makes the session stale."""
        config = config or GetSessionConfig()
        count, since = config.num_recent_events, config.after_timestamp
        limit = None if count is None or since is not None else max(count, 1)
        entries = await self._log.read.entries(stored.id, limit=limit)
        events = [event_of(entry) for entry in entries]
        wanted = [event for event in events if since is None or event.timestamp >= since]
        session = Session(
            id=session_id,
            app_name=app_name,
            user_id=user_id,
            state=await self._state.own(stored.id) | deepcopy(shared),
            events=wanted if count is None else wanted[max(len(wanted) - count, 0) :],
            last_update_time=events[-1].timestamp if events else stored.created_at.timestamp(),
        )
        session._storage_update_marker = _marker(stored.id, stored.revision)
        return session


async def _retrying(attempt: Callable[[], Awaitable[T]]) -> T:
    """A session that is deleted during an attempt leaves its name to another: look again."""

    async def once() -> T:
        try:
            return await attempt()
        except turnlog.Deleted as error:
            raise Outdated from error

    return await retrying(once)


def _name(app_name: str, user_id: str, session_id: str) -> str:
    return f"adk:{path(app_name, user_id, session_id.strip())}"


async def _own_id(log: turnlog.Log, stored: turnlog.SessionInfo) -> str:
    """ADK's id of a conversation. Earlier releases kept one that was shortened in the metadata."""
    shown = stored.id.rpartition(":")[2]
    if "~" in shown and (rows := await log.read.state(stored.id, names=[OWN_ID])):
        return str(rows[0].value)
    known = string(as_object(stored.metadata.get("adk")), "session_id")
    return known if known and f"{shown}~".startswith(f"{path(known)}~") else shown.partition("~")[0]


def _marker(session_id: str, revision: int) -> str:
    return f"{session_id}@{revision}"
