"""Pausing a turn, for an approval say, and resuming it."""

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.session import ActiveTurn, Session
from turnlog.domain.commands.turn_rules import known_turn
from turnlog.domain.commands.turns import TurnResult
from turnlog.domain.deciding.decision import Command, Decision
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import Conflict
from turnlog.domain.values.states import TurnStatus


class PauseTurn(Command[TurnResult]):
    emits = (events.TurnPaused, events.TurnResumed)

    turn_id: str

    def effects(self) -> list[Effect]:
        return [Effect(events.TurnPaused, {"turn_id": self.turn_id})]

    def repeat(self, d: Decision) -> TurnResult:
        pauses = d.first(events.TurnPaused).number
        return TurnResult(
            created=False, turn_id=self.turn_id, status=TurnStatus.WAITING, pauses=pauses
        )

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        turn = _under_way(d, session, self.turn_id)
        pauses = turn.pauses + (turn.host is not None)
        if turn.host is not None:
            d.emit(session, events.TurnPaused, turn_id=turn.id, number=pauses)
        return TurnResult(
            created=bool(d.events), turn_id=turn.id, status=TurnStatus.WAITING, pauses=pauses
        )


class ResumeTurn(Command[TurnResult]):
    """Take up a waiting turn on this host. With `pause`, only if it waits in that pause."""

    emits = (events.TurnPaused, events.TurnResumed)

    turn_id: str
    pause: int | None = None
    deadline: float | None = None

    def effects(self) -> list[Effect]:
        named = {} if self.pause is None else {"pause": self.pause}
        return [Effect(events.TurnResumed, {"turn_id": self.turn_id, **named})]

    def repeat(self, d: Decision) -> TurnResult:
        pauses = d.first(events.TurnResumed).pause
        return TurnResult(
            created=False, turn_id=self.turn_id, status=TurnStatus.RUNNING, pauses=pauses
        )

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        if self.pause is not None:
            known = known_turn(d, session, self.turn_id)
            if not 0 < self.pause <= known.pauses:
                raise Conflict(f"Turn {known.id!r} has had no pause {self.pause}. See `read.turn`.")
            if self.pause < known.pauses or known.status is not TurnStatus.WAITING:
                return TurnResult(
                    created=False, turn_id=known.id, status=known.status, pauses=known.pauses
                )
        turn = _under_way(d, session, self.turn_id)
        if self.pause is None and turn.pauses > 1:
            raise Conflict(
                f"Turn {turn.id!r} has paused {turn.pauses} times, so this answer may be for an "
                "earlier pause. Pass `pause`: the `pauses` that the turn had when it asked."
            )
        if turn.host is None:
            resumed = {"pause": turn.pauses, "deadline": self.deadline or turn.deadline}
            d.emit(session, events.TurnResumed, turn_id=turn.id, host=d.host, **resumed)
        return TurnResult(
            created=bool(d.events), turn_id=turn.id, status=TurnStatus.RUNNING, pauses=turn.pauses
        )


def _under_way(d: Decision, session: Session, turn_id: str) -> ActiveTurn:
    if session.active and session.active.id == turn_id:
        return session.active
    turn = known_turn(d, session, turn_id)
    raise Conflict(f"Turn {turn.id!r} is {turn.status}. Only a turn under way can pause or resume.")
