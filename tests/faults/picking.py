"""Picks the sessions, turns and entries that a call is about, and makes up its texts."""

from itertools import count

from tests.faults.comparison import compare_entries
from tests.faults.model.transcripts import Seen
from tests.support import assistant, user

_ODD_TEXT = ("", "", "", "", "", " \0", " \ud800", " é\n🙂")


class Picker:
    def __init__(self, random, model, reader):
        self._random, self._model, self._read = random, model, reader
        self._numbers, self._seen, self._live = count(1), {}, []

    def _session(self, suits=bool):
        if self._chance(0.04) or not self._live:
            return self._pick(list(self._model.sessions.values())[-25:])
        return self._pick([s for s in self._live if suits(s)] or self._live)

    def _about(self, session=None, **arguments):
        return {"session_id": (session or self._session()).id.value} | arguments

    def _turn(self, status="running"):
        session = self._session(lambda s: any(t.status == status for t in s.admitted))
        known = [turn for turn in session.admitted if turn.id.value and not turn.inferred]
        suited = [turn for turn in known if turn.status == status]
        turn = self._pick(suited if suited and self._chance(0.9) else known[-3:])
        return turn and self._about(session, turn_id=turn.id.value)

    def _past_turn(self):
        session = self._session(lambda s: s.entries)
        return session, self._pick([turn.id.value for turn in session.turns])

    def _entry(self, session):
        if session.state not in ("stored", "draft") or not session.entries:
            return None
        ids = compare_entries(self._read, self._model, session)
        return {"id": session.id.value, "entry_id": self._pick(ids)}

    def _deadline(self):
        """No two are equal, since trio wakes timers that go off together in no fixed order."""
        seconds = self._pick([0.2, 2, 20]) + next(self._numbers) / 2**16
        return round(seconds, 6) if self._chance(0.3) else None

    def _notes(self):
        return {self._pick("xy"): self._text()} if self._chance(0.2) else None

    def _usage(self):
        return {"tokens": next(self._numbers)}

    def _look_at(self, session):
        """What a writer last read of a session, which may be long out of date."""
        id = session.id.value
        if session.state == "stored" and (id not in self._seen or self._chance(0.6)):
            self._seen[id] = Seen(self._read.baseline(id), session.messages)
        return self._seen.get(id)

    def _messages(self):
        return [self._message(self._pick([user, assistant])), *self._replies()]

    def _replies(self):
        return [self._message(assistant) for _ in range(self._pick([0, 1, 1, 2]))]

    def _message(self, role):
        return role(self._text())

    def _text(self):
        return self._id("text ") + "." + self._pick(_ODD_TEXT)

    def _id(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def _pick(self, options):
        return self._random.choice(options) if options else None

    def _chance(self, probability):
        return self._random.random() < probability
