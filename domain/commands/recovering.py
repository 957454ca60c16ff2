"""Ending the work that a host left behind. Nothing here runs or resends anything."""

from collections.abc import Sequence

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import CallDismissed, SessionDeleted, TurnEnded
from turnlog.domain.commands.drafts import abandon
from turnlog.domain.commands.turns import end_turn
from turnlog.domain.decision import Command, Decision, Result, key_reused
from turnlog.domain.states import RecoveryKind, TurnStatus


class Recovered(Result):
    """The sessions whose turn was `interrupted`, and the drafts that were `abandoned`."""

    interrupted: tuple[str, ...] = ()
    abandoned: tuple[str, ...] = ()


class Recover(Command[Recovered]):
    def decide(self, d: Decision) -> Recovered:
        if d.earlier:
            return _recovered(d.earlier, created=False)
        for hold in d.index.holds():
            if d.index.is_alive(hold.host):
                continue
            session = d.get(Session, hold.session_id)
            if hold.kind is RecoveryKind.ORPHANED_TURN:
                end_turn(d, session, TurnStatus.INTERRUPTED)
            elif hold.kind is RecoveryKind.DRAFT_COPY:
                abandon(d, session)
        return _recovered(d.events, created=bool(d.events))


def _recovered(events: Sequence[Event], *, created: bool) -> Recovered:
    return Recovered(
        created=created,
        interrupted=tuple(event.subject for event in events if isinstance(event, TurnEnded)),
        abandoned=tuple(event.subject for event in events if isinstance(event, SessionDeleted)),
    )


class Leave(Command[Result]):
    """A clean close: cancel the turns that this host is running."""

    def decide(self, d: Decision) -> Result:
        for hold in d.index.holds():
            if hold.host == d.host and hold.kind is RecoveryKind.ORPHANED_TURN:
                end_turn(d, d.get(Session, hold.session_id), TurnStatus.CANCELLED)
        return Result(created=bool(d.events))


class DismissCall(Command[Result]):
    call_id: str

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        if earlier := d.repeats(CallDismissed):
            if earlier.call_id != self.call_id:
                raise key_reused()
            return Result(created=False)
        if self.call_id in d.index.open_calls(session.id):
            d.emit(session, CallDismissed, call_id=self.call_id)
        return Result(created=bool(d.events))
