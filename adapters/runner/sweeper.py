"""Finding a runner's turns whose host is lost, or that have stored nothing for too long."""

import time
from typing import TYPE_CHECKING, Any

from turnlog.domain.commands.assigning import GiveUp, TakeOver
from turnlog.domain.deciding.decision import Command
from turnlog.projections.turns import assignments
from turnlog.projections.turns.assignments import Running

if TYPE_CHECKING:
    from turnlog.adapters.api.log import Log

Place = tuple[str, str]  # A session and a turn.


class Sweeper:
    """Idleness is measured on this host's clock, as the time for which a turn looked the same."""

    def __init__(self, log: "Log", runner: str, host: str) -> None:
        self._log, self._runner, self._host = log, runner, host
        self._since: dict[Running, tuple[float, object]] = {}
        self._stranded: set[Running] = set()

    async def due(self, here: set[Place]) -> tuple[list[Command[Any]], set[Place]]:
        """What to send, and which of the turns that run `here` must leave before they can return.

        Those were taken from this host by one that has since been lost. A turn is stranded if its
        start committed here, and the answer to that was lost.
        """
        found, lost = await self._log.read._read(assignments.running, self._runner)
        lost.discard(self._host)
        now, before, stranded = time.monotonic(), self._since, self._stranded
        self._since, outdated = {}, here.intersection(t[:2] for t in found if t.host in lost)
        self._stranded = {t for t in found if t.host == self._host and t[:2] not in here}
        commands: list[Command[Any]] = []
        for turn in found:
            since, children = before.get(turn, (now, []))
            if turn in before:
                seen = await self._log.read._read(assignments.progress_of_children, turn.session_id)
                since, children = since if seen == children else now, seen
            self._since[turn] = since, children
            if turn.host in lost and turn[:2] not in here:
                commands.append(TakeOver(subject=turn.session_id))
            elif now - since >= turn.idle / 1000 or turn in stranded & self._stranded:
                idle = GiveUp(subject=turn.session_id, turn_id=turn.turn_id, version=turn.version)
                commands.append(idle)
        return commands, outdated
