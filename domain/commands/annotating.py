"""Notes beside a message."""

from turnlog.domain.aggregates.session_events import NotesMerged
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import KnownEntry
from turnlog.domain.deciding.keys import Effect, key_reused
from turnlog.domain.errors import NotFound


class Annotate(Command[Result]):
    emits = (NotesMerged,)

    entry_id: int
    notes: str

    def effects(self) -> list[Effect]:
        return [Effect(NotesMerged, body=self.notes)]

    def repeat(self, d: Decision) -> Result:
        if d.first(NotesMerged).message != known_entry(d, self.subject, self.entry_id).body:
            raise key_reused()
        return Result(created=False)

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        message = known_entry(d, session.id, self.entry_id).body
        d.emit(session, NotesMerged, message=message, body=self.notes)
        return Result(created=True)


def known_entry(d: Decision, session_id: str, entry_id: int) -> KnownEntry:
    entry = d.index.entry(session_id, entry_id)
    if entry is None:
        raise NotFound(f"Session {session_id!r} has no entry {entry_id}. See `read.entries`.")
    return entry
