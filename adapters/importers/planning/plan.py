"""The one path into the core: the commands that bring the log up to date with a conversation."""

from collections.abc import Iterator
from datetime import datetime

import turnlog
from turnlog.adapters.importers.conversation import Conversation, Scratchpad, usable_id
from turnlog.adapters.importers.planning.stored import Stored
from turnlog.adapters.importers.planning.stored_layout import follow_stored_layout
from turnlog.adapters.importers.planning.versions import Versions
from turnlog.adapters.importers.report import Outcome, Unreadable
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id

_STAYS = "That stays. Import it into a new log to get it as the source has it."


class Plan:
    """Adds one conversation's commands to a batch, on condition that what it read still holds."""

    def __init__(
        self,
        reader: turnlog.BlockingReader,
        batch: turnlog.Batch,
        conversation: Conversation,
        owner: str | None,
    ) -> None:
        self._reader, self._batch, self.conversation = reader, batch, conversation
        self._owner = owner
        self._ids: dict[str, str] = {}  # From the source's session ids to the log's.
        self._family_id = conversation.id
        self._conditions = 0
        self._deleted: set[str] = set()
        self.messages = 0
        self.warnings: list[str] = []
        self.shortfalls: list[str] = []  # Why the log still lacks some of its messages.
        self.apart: list[Conversation] = []  # Parts that the log holds as conversations already.
        self.outcome = self._make()

    def _make(self) -> Outcome:
        conversation, start = self.conversation, len(self._batch)
        try:
            if conversation.former_id and self._session(self._owned(conversation.former_id)):
                return Outcome.ALREADY_THERE
            if conversation.pieces and self._is_in_pieces():
                return self._keep_apart(conversation.pieces())
            stored = self._find()
        except turnlog.Deleted:
            return Outcome.DELETED
        if conversation.unused and not stored.sessions:
            self.warnings = ["Passed over. Nobody said anything in it."]
            return Outcome.UNUSED
        conversation = self._laid_out(conversation, stored)
        self._family_id = stored.id
        self._expect(stored)
        if not stored.sessions:
            self._batch.at(_start_of(conversation)).create_session(
                stored.id,
                title=conversation.title,
                owner=self._owner,
                origin=conversation.origin.name,
                metadata=conversation.metadata,
            )
        archived = stored.sessions[0].archived if stored.sessions else conversation.archived
        has_more = bool(stored.grown) or len(stored.nodes) <= len(conversation.steps)
        has_more = has_more or any(stored.nodes[end].is_passed for end in conversation.ends)
        reopened = archived and has_more and bool(stored.sessions)
        if reopened:
            self._batch.at(None).restore(stored.id)
        self._fill(conversation, stored)
        for scratchpad in conversation.scratchpads:
            self._think(scratchpad)
        if reopened or (archived and not stored.sessions):
            self._batch.archive(stored.id)
        if not stored.sessions:
            return Outcome.IMPORTED
        changed = len(self._batch) - start > self._conditions
        return Outcome.EXTENDED if changed else Outcome.ALREADY_THERE

    def _is_in_pieces(self) -> bool:
        """Whether an earlier import took a later file of it for another conversation."""
        first = self._session(self._owned(self.conversation.id))
        if first is None or (first.origin, first.owner) != (
            self.conversation.origin.name,
            self._owner,
        ):
            return False
        try:
            return self._session(self._derived_id()) is not None
        except turnlog.Deleted:
            return True

    def _keep_apart(self, pieces: list[Conversation]) -> Outcome:
        whole = self.conversation
        rest = Conversation(whole.origin, whole.id, whole.place, children=whole.all_children)
        self.apart += [*pieces, rest]
        self.warnings.append(f"An earlier import put its files in separate conversations. {_STAYS}")
        return Outcome.ALREADY_THERE

    def _laid_out(self, conversation: Conversation, stored: Stored) -> Conversation:
        """A session that lacks its start or some words is written again, if that loses nothing."""
        if conversation.missing_start and not stored.is_continued:
            self.shortfalls.append(conversation.missing_start)
        is_lacking = stored.is_tail or stored.has_blanks
        if is_lacking and stored.is_replaceable and not self._reader.children(stored.id):
            stored.start_over()
            return conversation
        return follow_stored_layout(
            conversation, stored, self.warnings.append, self.shortfalls.append
        )

    def _find(self) -> Stored:
        """The source's own id, unless the log has another conversation by that name."""
        conversation, origin = self.conversation, self.conversation.origin.name
        session_id = self._owned(conversation.id)
        try:
            session = self._session(session_id)
        except turnlog.Deleted:
            if not self._was_anothers(session_id, self._derived_id()):
                raise
            return self._under_derived_id()
        if session is None:
            return self._shorter_self() or Stored(session_id)
        if session.owner != self._owner:
            return self._under_derived_id()
        if session.origin == origin and session.family_id == session.id:
            stored = Stored.read(self._reader, session, conversation)
            if stored.overlaps or not conversation.steps:
                return stored
        elif session.origin == origin and session.parent_id:
            raise Unreadable(f"It is in the log as a child of {session.parent_id!r}. Import that.")
        return self._under_derived_id()

    def _under_derived_id(self) -> Stored:
        derived_id = self._derived_id()
        if session := self._session(derived_id):
            if session.owner != self._owner:
                raise Unreadable("Sessions of another owner have both of its possible ids.")
            return Stored.read(self._reader, session, self.conversation)
        self.warnings.append(f"Another session has its id, so it is imported as {derived_id}.")
        return Stored(derived_id)

    def _owned(self, source_id: str) -> str:
        """Each owner has ids of their own, which still start with the source's."""
        return source_id if self._owner is None else usable_id(derive_id(source_id, self._owner))

    def _derived_id(self) -> str:
        origin, steps = self.conversation.origin, self.conversation.steps
        opening = jsontext.fingerprint(jsontext.encode([*map(origin.identity, steps[:1])]))
        return derive_id(origin.name, self._owned(self.conversation.id), opening)

    def _was_anothers(self, deleted_id: str, derived_id: str) -> bool:
        """True if this one lives under its derived id, or the deleted one was not an import."""
        try:
            if self._session(derived_id) is None:
                origin = self.conversation.origin.name
                self._reader.session(deleted_id, owner=self._owner, origin=origin)
        except turnlog.NotFound:
            return True
        except turnlog.Deleted:
            return False
        return True

    def _shorter_self(self) -> Stored | None:
        """A conversation keeps the id that it was first imported with, however it has grown."""
        conversation = self.conversation
        for session_id in conversation.earlier_ids:
            session = self._session(self._owned(session_id))
            if session is None or session.owner != self._owner:
                continue
            if conversation.alone or session.messages >= len(conversation.steps):
                stored = Stored.read(self._reader, session, conversation)
                if stored.is_all_matched or conversation.last in stored.nodes:
                    return stored
        return None

    def _fill(self, conversation: Conversation, stored: Stored) -> None:
        self._ids[conversation.id] = stored.id
        versions = Versions(self._batch, conversation, stored)
        before_writing = self.messages
        versions.write(self._delegate)
        self.messages += versions.messages
        if (self.messages > before_writing or versions.shortened) and versions.ids - {stored.id}:
            self._batch.select_version(versions.shown_id)
        self.warnings += versions.warnings
        if versions.diverged:
            self.warnings.append("It differs from the log's. Both are kept, as versions.")
        title, metadata = conversation.title, conversation.metadata
        before = title, metadata
        if stored.sessions and not stored.is_continued:
            old, recency = stored.sessions[0], conversation.origin.recency
            new_title, new_metadata = title, dict(metadata)
            if conversation.title_is_prompt and old.messages:  # It may have been redacted since.
                new_title = None
                new_metadata.pop("title", None)
            before = title, metadata = old.title, old.metadata
            lead = recency(new_metadata) - recency(metadata)
            is_whole = stored.is_all_matched and not stored.predates_notes
            retitled = is_whole and new_title and metadata.get("title") not in (None, new_title)
            if lead > 0 or (lead == 0 and (versions.messages or retitled)):
                renamed = title not in (None, metadata.get("title"))
                title = title if renamed else new_title or title
                metadata = metadata | new_metadata
        if (title, metadata) != before:
            self._batch.update_session(stored.id, title=title, metadata=metadata)
            if title != before[0]:
                for version_id in versions.ids - {stored.id}:
                    self._batch.update_session(version_id, title=title)

    def _delegate(self, child: Conversation, parent_id: str) -> None:
        try:
            if self._stands_alone(child, parent_id):
                self.apart.append(child)
                reason = f"Its sub-agent {child.id!r} was imported first, on its own."
                self.warnings.append(f"{reason} {_STAYS}")
                return
            stored = self._find_child(child, parent_id)
        except turnlog.Deleted:
            self._deleted.update(each.id for each in _with_descendants(child))
            return
        if stored.sessions or not self._has_thought(stored.id):
            self._expect(stored)
        if not stored.sessions:
            self._batch.at(_start_of(child)).spawn_child(
                parent_id, stored.id, agent=child.agent, title=child.title, metadata=child.metadata
            )
        self._fill(self._laid_out(child, stored), stored)

    def _stands_alone(self, child: Conversation, parent_id: str) -> bool:
        """Whether a top-level session stood in for it, and has its children. None can be moved."""
        try:
            session = self._session(self._owned(child.id)) if child.all_children else None
            held = self._reader.children(session.id) if session else []
            if held and self._session(derive_id("child", self._family_id, parent_id, child.id)):
                return False
        except turnlog.Deleted:
            return False
        if session is None or session.parent_id or session.origin != child.origin.name:
            return False
        return any(each.id == self._owned(own.id) for each in held for own in child.all_children)

    def _find_child(self, child: Conversation, parent_id: str) -> Stored:
        derived_id = derive_id("child", self._family_id, parent_id, child.id)
        for session_id in (self._owned(child.id), derived_id):
            if session_id not in self._ids.values():
                try:
                    session = self._session(session_id)
                except turnlog.Deleted:
                    if self._was_anothers(session_id, derived_id):
                        continue
                    raise
                if session is None:
                    return Stored(session_id)
                if session.parent_id and session.family_id == self._family_id:
                    return Stored.read(self._reader, session, child)
        raise Unreadable(f"Several of its sub-sessions have the id {child.id!r}.")

    def _think(self, pad: Scratchpad) -> None:
        """Add the thoughts that the scratchpad lacks. It may have others of its own by now."""
        if pad.session_id in self._deleted:
            return
        session_id = self._ids.get(pad.session_id) or self._owned(pad.session_id)
        name = {"agent": pad.agent, "toolset": pad.toolset}
        try:
            held = self._reader.scratchpad(session_id, **name).thoughts
        except turnlog.Deleted:
            return
        except turnlog.NotFound:
            held = []
        unmatched = iter(held)
        root_id = None if pad.session_id in self._ids else self._family_id
        for number, thought in enumerate(pad.thoughts):
            if thought not in unmatched:
                # No session's version counts thoughts, so a key guards against a racing import.
                key = derive_id("import", *name.values(), len(held), number)
                self._batch.think(session_id, thought, root_id=root_id, key=key, **name)

    def _expect(self, stored: Stored) -> None:
        for session in stored.sessions:
            self._batch.expect(session.id, version=session.version)
            self._conditions += 1
        if not stored.sessions:
            self._batch.expect(stored.id, version=0)

    def _has_thought(self, session_id: str) -> bool:
        """A child may think before it is stored, and its id is then no longer unused."""
        try:
            return bool(self._reader.scratchpads(session_id))
        except turnlog.NotFound:
            return False

    def _session(self, session_id: str) -> turnlog.SessionInfo | None:
        try:
            return self._reader.session(session_id)
        except turnlog.NotFound:
            return None


def _start_of(conversation: Conversation) -> datetime | None:
    return conversation.time or next((step.time for step in conversation.steps if step.time), None)


def _with_descendants(conversation: Conversation) -> Iterator[Conversation]:
    yield conversation
    for child in conversation.all_children:
        yield from _with_descendants(child)
