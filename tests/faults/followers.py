"""Followers in the simulation. Each moves from host to host, and goes on from its cursor."""

from tests.faults.calls import require
from turnlog import Deleted


class Follower:
    host = scope = None

    async def follow(self, host, scope):
        self.host, self.scope = host, scope
        with scope:
            await self._take(host.log.read)

    def stop(self):
        if self.scope:
            self.scope.cancel()
        self.host = None


class FeedFollower(Follower):
    """It follows every event, and is never done."""

    is_done = False

    def __init__(self):
        self.seen = []

    def __str__(self):
        return f"the feed after {len(self.seen)}"

    async def _take(self, read):
        async for event in read.follow(after=len(self.seen)):
            require("The position that the feed gave next", event.position, len(self.seen) + 1)
            self.seen.append(event)

    def compare(self, read):
        """Its host has just looked at the database."""
        require("How far the feed has come", len(self.seen), read.position())


class TurnFollower(Follower):
    def __init__(self, model, session, turn):
        self._model, self._session, self._turn = model, session, turn
        self._cursor, self._deltas, self._messages, self._end = None, [], [], None
        self.is_done = False

    def __str__(self):
        return f"turn {self._turn.id} of {self._session.id} after {self._cursor}"

    async def _take(self, read):
        self._end = None
        try:
            ids = self._session.id.value, self._turn.id.value
            async for chunk in read.stream(*ids, after=self._cursor):
                if chunk.kind == "end":
                    self._end = chunk.data
                else:
                    self._cursor = chunk.cursor
                    (self._deltas if chunk.kind == "delta" else self._messages).append(chunk.data)
        except Deleted:
            self._end = "deleted"

    def compare(self, _):
        """Its host has just looked at the database. Erased and dropped deltas are left out."""
        session, turn = self._session, self._turn
        goes_on = turn.status in ("queued", "running")
        due = "deleted" if session.gone else None if goes_on else turn.status
        require(f"The end of {self}", self._end, due)
        self.is_done = session.gone or turn.has_ended
        if due:
            self.stop()
        if session.gone or session.redactions:
            return
        if not self._model.may_have_lost_deltas(turn):
            require(f"The deltas of {self}", _letters(self._deltas), _letters(turn.stored))
        said = [e.message for e in session.entries if e.turn is turn and not e.opens]
        if turn not in session.shortened:
            require(f"The messages of {self}", self._messages, said)


def _letters(deltas):
    """Adjacent texts may arrive joined."""
    return [part for delta in deltas for part in (delta if isinstance(delta, str) else [delta])]
