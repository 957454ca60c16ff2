"""A session store for the Claude Agent SDK."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

import turnlog
from turnlog.adapters.extras import needs_extra
from turnlog.adapters.frameworks._commits import Change, erase
from turnlog.adapters.frameworks._names import Place, fit, place_of, sessions_under
from turnlog.domain.dialects import is_prompt
from turnlog.domain.dialects.fields import as_object
from turnlog.domain.values.jsontext import JsonObject

with needs_extra("claude-agent"):
    import anyio
    from claude_agent_sdk import (
        SessionKey,
        SessionListSubkeysKey,
        SessionStore,
        SessionStoreEntry,
        SessionStoreListEntry,
        SessionSummaryEntry,
        fold_session_summary,
    )

    from turnlog.adapters.frameworks._retries import Outdated, retrying

__all__ = ["TurnlogSessionStore"]

_FIELD = "claude_agent"  # Of a session's state.
_PROMPT = "first_prompt"  # Of a summary.
_LABELS = ("ai-title", "custom-title", "last-prompt", "summary", "tag")  # Types of entry.


@dataclass
class _Seen:
    """The uuids in a transcript at one of its revisions."""

    revision: int | None
    uuids: set[str]


class TurnlogSessionStore(SessionStore):
    """Keeps each transcript as a session, and its subagents' as that session's children."""

    def __init__(self, log: turnlog.Log) -> None:
        if not isinstance(log, turnlog.Log):
            raise turnlog.InvalidInput("log must come from `async with turnlog.open(...)`.")
        self._log = log
        self._seen = LRUCache[str, _Seen](1024)
        self._queues = WeakValueDictionary[str, anyio.Lock]()

    async def session_id(self, key: SessionKey) -> str:
        """The id of the session that holds this key's transcript, or that will."""
        return (await self._places(key))[-1].id

    async def append(self, key: SessionKey, entries: list[SessionStoreEntry]) -> None:
        """Add entries, all or none, in the order of the calls. A known `uuid` is left out.

        Raises `Deleted` for entries that continue a deleted transcript.
        """
        for number, entry in enumerate(entries):
            if not isinstance(entry, dict):
                raise turnlog.InvalidInput(f"entries[{number}] must be a JSON object (a dict).")
        async with self._queues.setdefault(_name(key), anyio.Lock()):
            await retrying(lambda: self._append(key, cast("list[JsonObject]", entries)))

    async def load(self, key: SessionKey) -> list[SessionStoreEntry] | None:
        """The entries exactly as they were appended, or None if there are none."""
        place = (await self._places(key))[-1]
        with suppress(turnlog.Deleted):
            if place.session and (entries := await self._log.read.transcript(place.id)):
                return cast("list[SessionStoreEntry]", entries)
        return None

    async def list_sessions(self, project_key: str) -> list[SessionStoreListEntry]:
        summaries = await self.list_session_summaries(project_key)
        return [{"session_id": s["session_id"], "mtime": s["mtime"]} for s in summaries]

    async def list_session_summaries(self, project_key: str) -> list[SessionSummaryEntry]:
        """The summaries that `append` keeps up to date. Of a transcript, one entry is read."""
        summaries = []
        async for session in sessions_under(self._log, _prefix(project_key)):
            with suppress(turnlog.Deleted):
                if session.messages and (summary := await self._read_summary(session)):
                    summaries.append(summary)
        return summaries

    async def delete(self, key: SessionKey) -> None:
        """Purge a transcript, with its subagents'. One that is on hold is only deleted."""
        async with self._queues.setdefault(_name(key), anyio.Lock()):
            place = (await self._places(key))[-1]
            if place.session:
                await erase(self._log, place.id)

    async def list_subkeys(self, key: SessionListSubkeysKey) -> list[str]:
        main = await place_of(self._log, _name(key))
        subpaths = []
        with suppress(turnlog.NotFound, turnlog.Deleted):
            for child in await self._log.read.children(main.id):
                with suppress(turnlog.Deleted):
                    rows = await self._log.read.state(child.id, names=[_FIELD])
                    # Earlier releases kept it in the metadata.
                    kept = as_object(rows[0].value if rows else child.metadata.get(_FIELD))
                    if child.parent_id == main.id and "subpath" in kept:
                        subpaths.append(kept["subpath"])
        return subpaths

    async def _places(self, key: SessionKey) -> list[Place]:
        """The main transcript's place, then the subagent's if the key names one."""
        main = await place_of(self._log, _name(key))
        if (subpath := key.get("subpath")) is None:
            return [main]
        if not subpath:
            raise turnlog.InvalidInput("subpath is empty. Leave it out for the main transcript.")
        return [main, await place_of(self._log, _subagent_name(main, subpath))]

    async def _append(self, key: SessionKey, entries: list[JsonObject]) -> None:
        places = await self._places(key)
        main, place = places[0], places[-1]
        try:
            seen = await self._seen_in(place)
            kept = await self._read_kept(place.session) if place.session else None
        except turnlog.Deleted:  # Just now, so the key has a new place.
            raise Outdated from None
        fresh = _unseen(entries, seen.uuids)
        if not fresh:
            return
        if not seen.uuids and _continues_deleted(key, main, place, fresh):
            raise turnlog.Deleted(
                f"Session {key['session_id']!r} was deleted, so the entries that continue it "
                "were not stored. Start a new session."
            )
        change = Change(self._log, *place)
        if place is not main and place.session is None:
            change.rely_on(*main)
        if main.session is None:
            change.batch.create_session(main.id)
        if place is main:
            _summarise(change, key, kept, fresh)
        else:
            if place.session is None:
                change.batch.spawn_child(main.id, place.id, title=key["subpath"])
            if place.session is None or _FIELD in place.session.metadata:
                change.batch.put_state(place.id, {_FIELD: {"subpath": key["subpath"]}})
        first = None if place.session and place.session.turns else _first_input(fresh)
        change.add(fresh, lambda entry: entry is first or is_prompt(entry))
        uuids = _uuids(fresh)
        if not await change.commit():
            raise Outdated
        seen.revision = change.revision
        seen.uuids |= uuids

    async def _seen_in(self, place: Place) -> _Seen:
        """Reads the transcript only if this store did not make its latest change."""
        revision = place.session.revision if place.session else None
        seen = self._seen.get(place.id)
        if seen is None or seen.revision != revision:
            seen = _Seen(revision, set())
            if place.session:
                seen.uuids = _uuids(await self._log.read.transcript(place.id))
            self._seen[place.id] = seen
        return seen

    async def _read_kept(self, session: turnlog.SessionInfo) -> JsonObject | None:
        """None for a subagent's session, and for a copy."""
        if session.parent_id:
            return None
        if rows := await self._log.read.state(session.id, names=[_FIELD]):
            return as_object(rows[0].value)
        kept = as_object(session.metadata.get(_FIELD))  # Where turnlog 1 kept it.
        return kept if kept.get("kept_in") == session.id else None

    async def _read_summary(self, session: turnlog.SessionInfo) -> SessionSummaryEntry | None:
        if (kept := await self._read_kept(session)) is None:
            return None
        data = kept["summary"]
        if (index := kept.get("prompt_index")) is not None:
            for entry in await self._log.read.entries(session.id, before=index + 1, limit=1):
                data[_PROMPT] = _prompt_in(entry.message)
        mtime = int(session.updated_at.timestamp() * 1000)
        return {"session_id": kept["session_id"], "mtime": mtime, "data": data}


def _prefix(project_key: str) -> str:
    return f"claude/{fit(project_key, 96, '~/')}/"


def _name(key: SessionKey | SessionListSubkeysKey) -> str:
    return _prefix(key["project_key"]) + fit(key["session_id"], 64, "~/")


def _subagent_name(main: Place, subpath: str) -> str:
    return f"{main.id}/{fit(subpath, 64)}"


def _continues_deleted(
    key: SessionKey, main: Place, place: Place, entries: list[JsonObject]
) -> bool:
    """Whether the first entries of a transcript are a late part of one that was deleted.

    Under a key that was never deleted, a transcript may begin anywhere: the store can be added
    to a session that already has a history.
    """
    main_was_deleted = main.id != _name(key)
    if place is main:
        was_deleted = main_was_deleted
    elif main_was_deleted and main.session is None:
        was_deleted = True
        if any(entry.get("isSidechain") for entry in entries):  # Its parent is the main transcript.
            return True
    else:
        was_deleted = place.id != _subagent_name(main, key["subpath"])
    if not was_deleted:
        return False
    if first := next(filter(_uuid, entries), None):
        return bool(first.get("parentUuid") or first.get("logicalParentUuid"))
    return all(entry.get("type") in _LABELS for entry in entries)


def _uuid(entry: JsonObject) -> str | None:
    uuid = entry.get("uuid")
    return uuid if isinstance(uuid, str) and uuid else None


def _uuids(entries: Iterable[JsonObject]) -> set[str]:
    return {uuid for entry in entries if (uuid := _uuid(entry))}


def _unseen(entries: list[JsonObject], stored: set[str]) -> list[JsonObject]:
    fresh: dict[str | int, JsonObject] = {}
    for number, entry in enumerate(entries):
        if (uuid := _uuid(entry)) not in stored:
            fresh.setdefault(uuid or number, entry)
    return list(fresh.values())


def _first_input(entries: list[JsonObject]) -> JsonObject | None:
    """What the model first answered, if no prompt came before: a slash command's text, say."""
    asked = None
    for entry in entries:
        if entry.get("type") == "assistant":
            return asked
        if is_prompt(entry):
            break
        if entry.get("type") == "user":
            asked = entry
    return None


def _prompt_in(entry: JsonObject) -> str | None:
    key: SessionKey = {"project_key": "", "session_id": ""}
    return fold_session_summary(None, key, [cast("SessionStoreEntry", entry)])["data"].get(_PROMPT)


def _summarise(
    change: Change, key: SessionKey, before: JsonObject | None, fresh: list[JsonObject]
) -> None:
    """Keep the SDK's summary in the session's state, and its title as the session's own.

    The first prompt is kept as an index, since a redaction would not recognise an excerpt of it.
    """
    earlier: Any = before and {
        "session_id": key["session_id"],
        "mtime": 0,
        "data": before["summary"],
    }
    data = fold_session_summary(earlier, key, cast("list[SessionStoreEntry]", fresh))["data"]
    kept = (before or {}) | {"session_id": key["session_id"], "summary": data}
    if _PROMPT in data and not (before and _PROMPT in before["summary"]):
        numbered = enumerate(fresh, change.session.messages if change.session else 0)
        kept["prompt_index"] = next(n for n, entry in numbered if _prompt_in(entry))
        del data[_PROMPT]
    if kept != before:
        change.batch.put_state(change.session_id, {_FIELD: kept})
    title = old_title = change.session.title if change.session else None
    for entry in fresh:
        given = entry.get("customTitle") or title or entry.get("aiTitle")
        title = given if isinstance(given, str) else title
    if title != old_title:
        change.batch.update_session(change.session_id, title=title)
