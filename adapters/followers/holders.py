"""Which live session, if any, still has a text that a search has found."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select

from turnlog.adapters.followers.documents import records_at
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.domain import jsontext
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session_events import LeadReplaced, MessagePlaced, TurnOpened
from turnlog.domain.states import Presence
from turnlog.projections import lineage, transcripts
from turnlog.projections.families import families
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts import chain, messages, messages_in
from turnlog.projections.versions import versions

_PLACED_AGAIN = Query(
    select(*messages.c["body", "placed", "place"])
    .select_from(messages_in(chain))
    .where(messages.c.placed != 0)
)
_RETRIES = Query(select(versions).where(versions.c.original == given("original")))


class Holder(NamedTuple):
    session_id: str
    entry_id: int | None = None


class Holders:
    """Serves one search, within one `owner` or one `session` if those are given.

    Of the sessions that share a text, it names the version that the catalog shows, then the one
    that brought the text, then the nearest copy.
    """

    def __init__(self, view: View, owner: str | None, session: Row | None) -> None:
        self._view, self._rows = view, view.rows
        self._owner, self._session = owner, session
        self._copies: dict[str, list[str]] = {}
        self._placed_again: dict[str, dict[int, int]] = {}

    def of(self, record: Record) -> Holder | None:
        event = event_of(record)
        is_thought = isinstance(event, ThoughtAppended)
        origin = self._rows.get(sessions, getattr(event, "session_id", event.subject))
        if self._owner not in (None, origin["owner"]):  # A copy has its source's owner.
            return None
        if is_thought:
            is_wanted = self._session is None or self._session["id"] == origin["id"]
            is_live = not Presence(origin["presence"]).gone
            return Holder(origin["id"]) if is_wanted and is_live else None
        if isinstance(event, MessagePlaced | LeadReplaced):
            place = event.index if isinstance(event, MessagePlaced) else 0
            holder = self._of_message(origin, record.position, place)
            if holder and isinstance(event, TurnOpened) and self._session is None:
                return None if self._repeats_an_input(record.position) else holder
            return holder
        first = origin if origin["parent_id"] else self._rows.get(sessions, origin["family_id"])
        titled = (s for s in self._candidates(first) if title_of(self._view, s) == record.position)
        return next((Holder(session["id"]) for session in titled), None)

    def _of_message(self, origin: Row, body: int, place: int) -> Holder | None:
        for session in self._candidates(origin):
            if place < session["length"]:
                [entry] = transcripts.entries(self._rows, session, place, place + 1)
                if entry.body == body:
                    return Holder(session["id"], entry.id)
            if session["segment"] > body and (placed := self._moved_in(session).get(body)):
                return Holder(session["id"], placed)
        return None

    def _moved_in(self, session: Row) -> dict[int, int]:
        """The entry id of each body that a rewrite of the transcript has placed again."""
        if session["id"] not in self._placed_again:
            found = self._rows.fetch(_PLACED_AGAIN, **transcripts.window(session))
            self._placed_again[session["id"]] = {
                body: placed
                for body, placed, place in found
                if place or not session["system_message"]
            }
        return self._placed_again[session["id"]]

    def _repeats_an_input(self, body: int) -> bool:
        """A regeneration stores its input again. The first version that has it gives the hit."""
        retry = self._rows.find(versions, body)
        if retry is None:
            return False
        others = self._rows.whole(versions, _RETRIES, original=retry["original"])
        siblings = sorted(
            row["position"] for row in others if row["family_id"] == retry["family_id"]
        )
        earlier = [retry["original"], *siblings[: siblings.index(body)]]
        [own] = self._view.texts([body])
        for position in earlier:
            [record] = records_at(self._view.log, [position])
            event = event_of(record)
            if isinstance(event, MessagePlaced):
                first = event.shared or position
                if jsontext.same(own, self._view.texts([first])[0]):
                    origin = self._rows.get(sessions, event.subject)
                    if self._of_message(origin, first, event.index):
                        return True
        return False

    def _candidates(self, origin: Row) -> Iterator[Row]:
        if self._session is not None:
            yield self._session
            return
        family = None if origin["parent_id"] else self._rows.get(families, origin["family_id"])
        shown = family["current_id"] if family else origin["id"]
        if (session := self._rows.get(sessions, shown))["presence"] == Presence.STORED:
            yield session
        waiting = deque([origin["id"]])
        while waiting:
            session = self._rows.get(sessions, session_id := waiting.popleft())
            if session_id != shown and session["presence"] == Presence.STORED:
                yield session
            if session_id not in self._copies:
                self._copies[session_id] = self._rows.scalars(lineage.OF_SOURCE, id=session_id)
                self._rows.preload(sessions, self._copies[session_id])
            waiting += self._copies[session_id]


def title_of(view: View, session: Row) -> int:
    """The position of the body with a session's title, or 0 for one that has only thoughts."""
    if session["details"] is None:
        return 0
    titled = session if session["parent_id"] else view.rows.get(families, session["family_id"])
    return int(titled["details"])
