"""Pydantic AI's `ConversationStore`, on a log."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache
from pydantic_ai.conversation_store import (
    ConversationConflict,
    ConversationDetails,
    ConversationEntry,
    ConversationRecord,
    ConversationStore,
)

import turnlog
from turnlog.adapters.frameworks._commits import Change, erase, link
from turnlog.adapters.frameworks._names import Place, fit, place_of, sessions_under
from turnlog.adapters.frameworks._retries import Outdated, retrying
from turnlog.adapters.frameworks.pydantic_ai import _history as history
from turnlog.adapters.frameworks.pydantic_ai import _listing as listing
from turnlog.adapters.frameworks.pydantic_ai import _messages as messages
from turnlog.adapters.frameworks.pydantic_ai import _records as records
from turnlog.domain.values.jsontext import JsonObject

_LONGEST_NAME = 224


class TurnlogConversationStore(ConversationStore):
    """Keeps each conversation as a session, whose transcript is its present history.

    A save is one commit. `delete` purges, unless the conversation is on hold.
    """

    def __init__(self, log: turnlog.Log) -> None:
        if not isinstance(log, turnlog.Log):
            raise turnlog.InvalidInput("log must come from `async with turnlog.open(...)`.")
        self._log = log
        # Pydantic AI asks for an entry by its id alone, just after the record that names it.
        self._holders = LRUCache[str, str](10_000)
        self._unmarked: list[listing.Unmarked] | None = None

    async def session_id(self, conversation_id: str) -> str:
        """The id of the session that holds this conversation, or that will."""
        return (await self._place(conversation_id)).id

    async def read_record(self, conversation_id: str) -> ConversationRecord | None:
        return (await retrying(lambda: self._read_place(conversation_id)))[1]

    async def read_records(
        self, *, scope: str | None = None, limit: int | None = None
    ) -> Sequence[ConversationRecord]:
        if self._unmarked is None:
            self._unmarked = await listing.find_unmarked(self._log)
        return await listing.read_records(self._log, scope, limit, self._unmarked)

    async def write_record(
        self,
        record: ConversationRecord,
        *,
        new_entries: Sequence[ConversationEntry] = (),
        expected_revision: str | None,
    ) -> None:
        entries = messages.dump_entries(new_entries)

        async def write() -> None:
            place, stored = await self._read_place(record.conversation_id)
            if (stored.revision if stored else None) != expected_revision:
                raise ConversationConflict(record.conversation_id)
            await self._write(place, stored, record, entries)
            self._note_holder(record, place.id)

        await retrying(write)

    async def write_details(
        self,
        conversation_id: str,
        details: ConversationDetails,
        *,
        expected_revision: str,
        expected: ConversationDetails | None = None,
    ) -> ConversationRecord:
        if unknown := {*details, *(expected or {})} - {"title", "metadata"}:
            raise NotImplementedError(f"Only title and metadata can be updated, not {unknown}.")

        async def write() -> ConversationRecord:
            session, stored = await self._require(conversation_id, expected_revision)
            if any(getattr(stored, name) != value for name, value in (expected or {}).items()):
                raise ConversationConflict(conversation_id)
            updated, change = replace(stored, **details), Change(self._log, session.id, session)
            records.write(change, updated)
            await listing.mark(self._log, change, updated, saved=False)
            if not await change.commit():
                raise Outdated
            return updated

        return await retrying(write)

    async def delete_record(self, conversation_id: str, *, expected_revision: str) -> None:
        async def delete() -> str:
            session, _ = await self._require(conversation_id, expected_revision)
            change = Change(self._log, session.id, session)
            change.batch.delete(session.id, force=True)
            if not await change.commit():
                raise Outdated
            return session.id

        await erase(self._log, await retrying(delete))

    async def read_entry(self, entry_id: str) -> ConversationEntry:
        return (await self.read_history(entry_id, limit=1))[0]

    async def read_history(
        self, head_id: str | None, *, limit: int | None = None
    ) -> list[ConversationEntry]:
        if head_id is None or limit == 0:
            return []
        return messages.load_entries(await self._line_to(head_id, limit))

    async def _place(self, conversation_id: str) -> Place:
        return await place_of(self._log, fit(conversation_id, _LONGEST_NAME))

    async def _read_place(self, conversation_id: str) -> tuple[Place, ConversationRecord | None]:
        place = await self._place(conversation_id)
        if place.session is None:
            return place, None
        try:
            record = await records.read_record(self._log, place.session, conversation_id)
        except turnlog.Deleted:  # Just now, so the conversation has a new place.
            raise Outdated from None
        if record:
            self._note_holder(record, place.id)
        return place, record

    async def _require(
        self, conversation_id: str, revision: str
    ) -> tuple[turnlog.SessionInfo, ConversationRecord]:
        place, stored = await self._read_place(conversation_id)
        if place.session is None or stored is None or stored.revision != revision:
            raise ConversationConflict(conversation_id)
        return place.session, stored

    def _note_holder(self, record: ConversationRecord, session_id: str) -> None:
        for entry_id in filter(None, [*record.branches, record.head_id]):
            self._holders[entry_id] = session_id

    async def _line_to(self, head_id: str, limit: int | None = None) -> list[JsonObject]:
        if holder := self._holders.get(head_id):
            if line := await self._read_line(holder, head_id, limit):
                return line
        # Only for an id that came from outside this store, since no index has entries' ids.
        async for session in sessions_under(self._log, None):
            with suppress(turnlog.Deleted):
                if await records.is_conversation(self._log, session):
                    if line := await self._read_line(session.id, head_id, limit):
                        return line
        raise KeyError(f"No conversation in the log has the entry {head_id!r}.")

    async def _read_line(
        self, session_id: str, head_id: str, limit: int | None
    ) -> list[JsonObject] | None:
        line = await history.read_line(self._log, session_id, head_id, limit)
        if line and (earlier := messages.parent_of(line[0])):
            self._holders[earlier] = session_id
        return line

    async def _write(
        self,
        place: Place,
        stored: ConversationRecord | None,
        record: ConversationRecord,
        entries: list[JsonObject],
    ) -> None:
        added = history.line_to(record.head_id, history.by_id(entries))
        if len(added) != len(entries):
            raise turnlog.InvalidInput("new_entries must be one line that ends at record.head_id.")
        base_id = messages.parent_of(added[0]) if added else record.head_id
        change = Change(self._log, *place)
        if stored and base_id == stored.head_id:
            change.add(added, history.is_prompt)
        else:
            line = await self._inherited(record, base_id) + added
            try:
                if place.session:
                    await history.replace(self._log, change, line)
                else:
                    await self._begin(change, record, line)
            except turnlog.Deleted:  # Since it was read: the session, or the source of a fork.
                raise Outdated from None
        if stored:
            record = replace(record, title=stored.title, metadata=stored.metadata)
        elif place.session and record.title is None:
            record = replace(record, title=place.session.title)
        records.write(change, record)
        await listing.mark(self._log, change, record, saved=True)
        if not await change.commit():
            raise Outdated

    async def _inherited(self, record: ConversationRecord, base_id: str | None) -> list[JsonObject]:
        try:
            return [] if base_id is None else await self._line_to(base_id)
        except KeyError:
            raise ConversationConflict(record.conversation_id) from None

    async def _begin(
        self, change: Change, record: ConversationRecord, line: list[JsonObject]
    ) -> None:
        """Create the session. A fork is a branch, if its source has a whole turn to share."""
        owner = listing.owner_for(record.scope)
        source = None
        if record.forked_from is not None:
            source = (await self._place(record.forked_from)).session
        turn = None
        if source:
            change.rely_on(source.id, source)
        if source and source.owner == owner and not source.parent_id:  # A child has no branches.
            turn = await history.last_shared_turn(self._log, source.id, line)
        if source and turn:
            change.batch.branch(source.id, turn.id, change.session_id)
            # A title and metadata that it only inherited would be erased with the source.
            change.batch.update_session(change.session_id, title=change.session_id, metadata={})
            line = line[turn.end :]
        else:
            change.batch.create_session(change.session_id, owner=owner)
        change.add(line, history.is_prompt)
        if source and line:
            link(change.batch, source, change.session_id)
