"""What running any framework's agent inside `log.turn` takes."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import anyio

import turnlog
from turnlog.adapters.runner.settling import settled


def require_started(turn: turnlog.OpenTurn) -> None:
    if not isinstance(turn, turnlog.OpenTurn):
        raise turnlog.InvalidInput("turn must come from `log.turn` or `log.finishing`.")
    if not turn.started:
        raise turnlog.InvalidInput(
            f"This caller did not start turn {turn.turn_id!r}. Run it only `if turn.started`."
        )


class Spending:
    """Turns an SDK's running totals into a turn's usage, so that each count is added once."""

    def __init__(
        self, log: turnlog.Log, session_id: str, turn: turnlog.OpenTurn, totals: Mapping[str, int]
    ) -> None:
        self._log, self._session_id, self._turn = log, session_id, turn
        self._counted = Counter(totals)

    async def commit(self, totals: Mapping[str, int]) -> None:
        if spent := Counter(totals) - self._counted:
            turn = self._session_id, self._turn.turn_id
            self._counted += spent
            try:
                with anyio.CancelScope(shield=True):
                    await settled(lambda key: self._log.add_usage(*turn, dict(spent), key=key))
            except turnlog.Unavailable:
                self._counted -= spent
                raise

    def leave_rest(self, totals: Mapping[str, int]) -> None:
        """What is not committed yet goes to `turn.usage`, and so commits as the block ends."""
        usage = dict(self._turn.usage or {})
        for name, spent in (Counter(totals) - self._counted).items():
            usage[name] = usage.get(name, 0) + spent
        self._turn.usage = usage or None


async def pause(log: turnlog.Log, session_id: str, turn: turnlog.OpenTurn) -> None:
    await settled(lambda key: log.pause_turn(session_id, turn.turn_id, key=key))


@asynccontextmanager
async def waiting_again_on_error(
    log: turnlog.Log, session_id: str, turn: turnlog.OpenTurn
) -> AsyncIterator[None]:
    """Keep a resumed turn from failing over answers that cannot be used. It waits for others."""
    try:
        yield
    except Exception:
        await pause(log, session_id, turn)
        raise


async def emit_reasoning(turn: turnlog.OpenTurn, text: str | None) -> None:
    if text:
        await turn.emit({"type": "reasoning", "text": text})
