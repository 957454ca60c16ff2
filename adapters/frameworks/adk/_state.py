"""ADK's state, a named value for each key.

An app's `app:` keys, and each user's `user:` keys, outlive any conversation. They have sessions of
their own, which are archived so that the catalog leaves them out.
"""

from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from google.adk.sessions import State

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._names import fit, place_of
from turnlog.domain.values.jsontext import JsonObject

OWN_ID = "~id"  # The name of ADK's id, if the conversation's own id could not hold it.
_PAGE = 1000
_ACTIVITY_INTERVAL = 3600


class Scope(NamedTuple):
    """The keys with one `prefix`, and the name and owner of the session that holds them."""

    prefix: str
    name: str
    owner: str | None


def path(*names: str) -> str:
    """An app, user and session, or the first of these, as part of an id."""
    return ":".join(fit(name, 76, reserved="~:") for name in names)


# These ids sort after those of conversations, so `purge_owner` reaches them last. By then no run
# has a conversation left through which to write the user's state again.
def app_scope(app_name: str) -> Scope:
    return Scope(State.APP_PREFIX, f"adk_state:{path(app_name)}", None)


def user_scope(app_name: str, user_id: str) -> Scope:
    return Scope(State.USER_PREFIX, f"adk_state:{path(app_name, user_id)}", user_id)


class StateStore:
    def __init__(self, log: turnlog.Log) -> None:
        self._log = log
        self._active: set[Scope] = set()
        self._active_since = monotonic()

    async def own(self, session_id: str, at: int | None = None) -> JsonObject:
        read = self._log.read if at is None else self._log.read.at(at)
        state: JsonObject = {}
        after = None
        while True:
            page = await read.state(session_id, after=after, limit=_PAGE)
            for each in page:
                if each.name != OWN_ID:
                    state.update(each.value if _is_wrapped(each) else {each.name: each.value})
            if len(page) < _PAGE:
                return state
            after = page[-1].name

    async def shared(self, scope: Scope) -> JsonObject:
        place = await place_of(self._log, scope.name)
        with suppress(turnlog.Deleted):
            if place.session:
                return await self.own(place.id)
        return {}

    async def put(self, change: Change, app_name: str, user_id: str, delta: JsonObject) -> None:
        """Add to a conversation's change the writing of each key where it belongs."""
        own = dict(delta)
        for scope in (app_scope(app_name), user_scope(app_name, user_id)):
            await self._keep_active(scope)
            if values := {key: own.pop(key) for key in delta if key.startswith(scope.prefix)}:
                place = await place_of(self._log, scope.name)
                if place.session is None:  # Another writer may do the same, which is a repeat.
                    change.batch.create_session(place.id, owner=scope.owner, origin="adk_state")
                    change.batch.archive(place.id)
                change.batch.put_state(place.id, _named(values))
        if own:
            change.batch.put_state(change.session_id, _named(own))

    async def _keep_active(self, scope: Scope) -> None:
        """Keep `expire` from state that is only read, by changing nothing in it once an hour."""
        if monotonic() - self._active_since > _ACTIVITY_INTERVAL:
            self._active, self._active_since = set(), monotonic()
        if scope not in self._active:
            place = await place_of(self._log, scope.name)
            with suppress(turnlog.Deleted, turnlog.OutcomeUnknown):
                if place.session:
                    await self._log.put_state(place.id, {}, remove=["~"])
                self._active.add(scope)


def _named(state: JsonObject) -> JsonObject:
    """A key that cannot be a name is kept with its value, under a name that has a `~`."""
    names = {key: fit(key, 256) for key in state}
    return {name: state[key] if name == key else {key: state[key]} for key, name in names.items()}


def _is_wrapped(stored: turnlog.StateValue) -> bool:
    return "~" in stored.name and isinstance(stored.value, dict)
