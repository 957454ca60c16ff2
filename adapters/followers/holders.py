"""Which live session, if any, still has a text that a search has found."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import select

from turnlog.adapters.followers.documents import records_at
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session_events import LeadReplaced, MessagePlaced, TurnOpened
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import Presence
from turnlog.projections.families.table import families
from turnlog.projections.families.versions import versions
from turnlog.projections.sessions import lineage
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Row, Values
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts import segments
from turnlog.projections.transcripts.segments import chain, messages

_LINKS = Query(select(chain.c.id, chain.c.upper))
_PLACED_AGAIN = Query(
    select(*messages.c["body", "placed", "place"]).where(
        messages.c.segment == given("segment"), messages.c.placed != 0
    )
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
        self._retries: dict[tuple[int, str], list[int]] = {}
        self._links: dict[str, list[Values]] = {}
        self._placed_again: dict[int, dict[int, tuple[int, int]]] = {}

    def preload(self, records: Sequence[Record]) -> None:
        """Read in three requests what `of` usually needs for these."""
        ids = {_session_of(event_of(record)) for record in records}
        self._rows.preload(sessions, ids)
        self._rows.preload(families, {self._rows.get(sessions, id)["family_id"] for id in ids})
        self._rows.preload(versions, [record.position for record in records])

    def of(self, record: Record) -> Holder | None:
        event = event_of(record)
        origin = self._rows.get(sessions, _session_of(event))
        if self._owner not in (None, origin["owner"]):  # A copy has its source's owner.
            return None
        if isinstance(event, ThoughtAppended):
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
            is_uncut = session["id"] == origin["id"] and session["segment"] < body
            if is_uncut and (place or session["system_message"] in (None, body)):
                return Holder(session["id"], body)
            if place < session["length"]:
                [entry] = segments.entries(self._rows, session, place, place + 1)
                if entry.body == body:
                    return Holder(session["id"], entry.id)
            if session["segment"] > body and (placed := self._moved_in(session, body)):
                return Holder(session["id"], placed)
        return None

    def _moved_in(self, session: Row, body: int) -> int | None:
        """A body's entry id, if a later rewrite of the transcript has placed it again."""
        if session["id"] not in self._links:
            self._links[session["id"]] = self._rows.fetch(_LINKS, **segments.window(session))
        lowest = 1 if session["system_message"] else 0
        for segment, upper in self._links[session["id"]]:
            if segment > body:
                if segment not in self._placed_again:
                    found = self._rows.fetch(_PLACED_AGAIN, segment=segment)
                    self._placed_again[segment] = {row[0]: row[1:] for row in found}
                placed, place = self._placed_again[segment].get(body, (0, -1))
                if lowest <= place < upper:
                    return placed
        return None

    def _repeats_an_input(self, body: int) -> bool:
        """A regeneration stores its input again. The first version that has it gives the hit."""
        retry = self._rows.find(versions, body)
        if retry is None:
            return False
        place = original, family_id = retry["original"], retry["family_id"]
        if place not in self._retries:
            others = self._rows.whole(versions, _RETRIES, original=original)
            siblings = (row["position"] for row in others if row["family_id"] == family_id)
            self._retries[place] = [original, *sorted(siblings)]
        earlier = takewhile(lambda position: position != body, self._retries[place])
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


def _session_of(event: Event) -> str:
    return event.session_id if isinstance(event, ThoughtAppended) else event.subject


def title_of(view: View, session: Row) -> int:
    """The position of the body with a session's title, or 0 for one that has only thoughts."""
    if session["details"] is None:
        return 0
    titled = session if session["parent_id"] else view.rows.get(families, session["family_id"])
    return int(titled["details"])
