"""The runs that a host has committed for its runners of one name, until one of them takes each."""

from collections import deque

from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.streaming.signal import Signal
from turnlog.domain.aggregates.session_events import TurnAdmitted, TurnResumed

Start = TurnAdmitted | TurnResumed


class Inbox:
    """The commit starts a run, and not its caller, so one that is cancelled strands nothing."""

    def __init__(self, runner: str, host: str) -> None:
        self.starts: deque[Start] = deque()
        self.arrived = Signal()
        self.taken: set[tuple[str, str, int, int]] = set()  # Those that have not ended yet.
        self._runner, self._host = runner, host

    def observe(self, decided: Decided) -> None:
        for event in (*decided.events, *decided.won):
            if isinstance(event, Start) and event.assigned and event.host == self._host:
                if event.assigned.runner == self._runner and run_of(event) not in self.taken:
                    self.taken.add(run_of(event))
                    self.starts.append(event)
                    self.arrived.ring()


def run_of(start: Start) -> tuple[str, str, int, int]:
    """Its session, its turn, the number of the pause that it follows, and its attempt."""
    if isinstance(start, TurnResumed):
        return start.subject, start.turn_id, start.pause, start.attempt
    return start.subject, start.turn_id, 0, 1
