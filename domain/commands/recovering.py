"""Ending the work that a host left behind. Nothing here runs or resends anything."""

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import CallDismissed
from turnlog.domain.commands.drafts import AbandonOutcome, abandon
from turnlog.domain.commands.turns import end_turn
from turnlog.domain.decision import Command, Decision, Result
from turnlog.domain.states import RecoveryKind, TurnStatus


class Recovered(Result):
    """The sessions whose turn was `interrupted`, and the drafts that were `abandoned`."""

    interrupted: tuple[str, ...] = ()
    abandoned: tuple[str, ...] = ()


class Recover(Command[Recovered]):
    def decide(self, d: Decision) -> Recovered:
        if d.earlier:
            return Recovered(created=False)
        interrupted, abandoned = [], []
        for hold in d.index.holds():
            if d.index.is_alive(hold.host):
                continue
            session = d.get(Session, hold.session_id)
            if hold.kind is RecoveryKind.ORPHANED_TURN:
                end_turn(d, session, TurnStatus.INTERRUPTED)
                interrupted.append(session.id)
            elif hold.kind is RecoveryKind.DRAFT_COPY:
                if abandon(d, session).outcome is AbandonOutcome.ABANDONED:
                    abandoned.append(session.id)
        return Recovered(
            created=bool(d.events), interrupted=tuple(interrupted), abandoned=tuple(abandoned)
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
        if not d.repeats(CallDismissed) and d.index.has_open_call(session.id, self.call_id):
            d.emit(session, CallDismissed, call_id=self.call_id)
        return Result(created=bool(d.events))
