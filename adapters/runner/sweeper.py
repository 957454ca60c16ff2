"""Finding a runner's turns whose host is lost, or that have stored nothing for too long."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from turnlog.domain.commands.assigning import GiveUp, TakeOver
from turnlog.domain.deciding.decision import Command
from turnlog.projections.turns import assignments
from turnlog.projections.turns.assignments import Running

if TYPE_CHECKING:
    from turnlog.adapters.api.log import Log


class Sweeper:
    """Idleness is measured on this host's clock, as the time for which a turn looked the same."""

    def __init__(self, log: "Log", runner: str, is_stranded: Callable[[Running], bool]) -> None:
        self._log, self._runner, self._is_stranded = log, runner, is_stranded
        self._since: dict[Running, tuple[float, object]] = {}
        self._stranded: set[Running] = set()

    async def due(self) -> list[Command[Any]]:
        found, lost = await self._log.read._read(assignments.running, self._runner)
        now, before, stranded = time.monotonic(), self._since, self._stranded
        self._since, self._stranded = {}, set(filter(self._is_stranded, found))
        commands: list[Command[Any]] = []
        for turn in found:
            since, children = before.get(turn, (now, []))
            if turn in before:
                seen = await self._log.read._read(assignments.progress_of_children, turn.session_id)
                since, children = since if seen == children else now, seen
            self._since[turn] = since, children
            if turn.host in lost:
                commands.append(TakeOver(subject=turn.session_id))
            elif now - since >= turn.idle / 1000 or turn in stranded & self._stranded:
                idle = GiveUp(subject=turn.session_id, turn_id=turn.turn_id, version=turn.version)
                commands.append(idle)
        return commands
