"""A writer's copy of a thread's transcript, which tells where each message is stored."""

from collections import defaultdict
from typing import NamedTuple

import turnlog
from turnlog.adapters.frameworks.langgraph._messages import same
from turnlog.domain.values.jsontext import JsonObject


class Revision(NamedTuple):
    """A transcript at one revision. From the revision `since` to this one it was only added to."""

    since: int
    number: int
    length: int


class Former(NamedTuple):
    """A message that was edited or redacted, which a run under way may still hold as it was."""

    message: JsonObject
    revision: Revision
    place: int


class Transcript:
    """The stored messages, with the changes that the next commit will make."""

    def __init__(self, messages: list[JsonObject], revision: int) -> None:
        self.messages: list[JsonObject] = []
        self.stored = Revision(revision, revision, len(messages))
        self.kept = len(messages)
        self.former: defaultdict[str, list[Former]] = defaultdict(list)
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._notes: list[JsonObject | None] = []
        for message in messages:
            self._push(message)

    @property
    def is_changed(self) -> bool:
        return not self.kept == self.stored.length == len(self.messages)

    def find(self, message: JsonObject, after: int) -> int | Former | None:
        """Where an equal message is. Those with no id may repeat, so they are matched in order."""
        has_id = id_of(message) is not None
        for place in self._places.get(_key(message), ()):
            if (has_id or place > after) and same(self.messages[place], message):
                return place
        return next(
            (f for f in self.former.get(_key(message), ()) if same(f.message, message)), None
        )

    def add(self, message: JsonObject, notes: JsonObject, *, may_rewind: bool) -> int:
        """An edit of the last message takes its place. Any other is added, with a note."""
        if id_of(message) and (places := self._places.get(_key(message))):
            edited = places[-1]
            if may_rewind and edited == self.kept - 1 == len(self.messages) - 1:
                former = Former(self.messages[edited], self.stored, edited)
                self.former[_key(message)].append(former)
                self.cut(edited)
            else:
                notes = notes | {"edit_of": edited}
        self._notes.append({"langgraph": notes} if notes else None)
        self._push(message)
        return len(self.messages) - 1

    def cut(self, length: int) -> None:
        while len(self.messages) > length:
            self._places[_key(self.messages.pop())].pop()
        self.kept = min(self.kept, length)

    def remember_redacted(self, earlier: "Transcript", places: list[int]) -> None:
        """Keep a run that began before a redaction from storing the same words again."""
        self.former = earlier.former
        for place in places:
            if place < earlier.kept and earlier.messages[place] != self.messages[place]:
                was = earlier.messages[place]
                if id_of(was) is not None and id_of(self.messages[place]) in (None, id_of(was)):
                    self.former[_key(was)].append(Former(was, self.stored, place))

    def also_known_as(self, place: int, message: JsonObject) -> None:
        """A replacement in another dialect comes back from the graph as a LangChain message."""
        if self.find(message, -1) is None:
            self.former[_key(message)].append(Former(message, self.stored, place))

    def write(self, batch: turnlog.Batch, session_id: str) -> Revision:
        """Put the changes in a batch, and give the revision that its commit will make."""
        since, number, length = self.stored
        if self.kept < length:
            batch.rewind(session_id, length - self.kept)
            since = number = number + 1
        if added := self.messages[self.kept :]:
            batch.append(session_id, added, group=True, notes=self._notes)
            number += 1
        return Revision(since, number, len(self.messages))

    def committed(self, revision: Revision) -> None:
        self.stored, self.kept, self._notes = revision, revision.length, []

    def _push(self, message: JsonObject) -> None:
        self._places[_key(message)].append(len(self.messages))
        self.messages.append(message)


def id_of(message: JsonObject) -> str | None:
    found = message.get("id")
    return found if isinstance(found, str) and found else None


def _key(message: JsonObject) -> str:
    return id_of(message) or f"\n{message.get('content')!s:.200}"
