"""Ending the work that a host left behind. Nothing here runs or resends anything."""

from collections.abc import Sequence

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import CallDismissed, SessionDeleted, TurnEnded
from turnlog.domain.commands.drafts import abandon
from turnlog.domain.commands.turn_rules import HOST_CLOSED, end_turn, interrupt_orphan
from turnlog.domain.deciding.decision import Command, Decision, Result, Scope
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import Presence, TurnStatus


class Recovered(Result):
    """The sessions whose turn was `interrupted`, and the drafts that were `abandoned`."""

    interrupted: tuple[str, ...] = ()
    abandoned: tuple[str, ...] = ()


class Recover(Command[Recovered]):
    scope = Scope.LOG

    def decide(self, d: Decision) -> Recovered:
        if d.earlier:
            return _recovered(d.earlier, created=False)
        for session_id in d.index.orphans():
            session = interrupt_orphan(d, d.get(Session, session_id))
            if session.presence is Presence.DRAFT:
                abandon(d, session)
        return _recovered(d.events, created=bool(d.events))


def _recovered(events: Sequence[Event], *, created: bool) -> Recovered:
    return Recovered(
        created=created,
        interrupted=tuple(event.subject for event in events if isinstance(event, TurnEnded)),
        abandoned=tuple(event.subject for event in events if isinstance(event, SessionDeleted)),
    )


class RecoverTurn(Command[Result]):
    """Recovery for one session, which whoever follows its turn asks for."""

    def decide(self, d: Decision) -> Result:
        interrupt_orphan(d, d.get(Session, self.subject))
        return Result(created=bool(d.events))


class Leave(Command[Result]):
    """A clean close: cancel the turns that this host is running."""

    scope = Scope.LOG

    def decide(self, d: Decision) -> Result:
        for session_id in d.index.running_on(d.host):
            session = d.get(Session, session_id)
            if session.active and session.active.host == d.host:
                end_turn(d, session, TurnStatus.CANCELLED, jsontext.encode(HOST_CLOSED))
        return Result(created=bool(d.events))


class DismissCall(Command[Result]):
    emits = (CallDismissed,)

    call_id: str

    def effects(self) -> list[Effect]:
        return [Effect(CallDismissed, {"call_id": self.call_id})]

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        if self.call_id in d.index.open_calls(session.id):
            d.emit(session, CallDismissed, call_id=self.call_id)
        return Result(created=bool(d.events))
