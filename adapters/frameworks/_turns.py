"""What running any framework's agent inside `log.turn` takes."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import turnlog
from turnlog.adapters.runner.settling import settled


def require_started(turn: turnlog.OpenTurn) -> None:
    if not isinstance(turn, turnlog.OpenTurn):
        raise turnlog.InvalidInput("turn must come from `log.turn` or `log.finishing`.")
    if not turn.started:
        raise turnlog.InvalidInput(
            f"This caller did not start turn {turn.turn_id!r}. Run it only `if turn.started`."
        )


def add_spent(turn: turnlog.OpenTurn, before: Mapping[str, int], after: Mapping[str, int]) -> None:
    """Add to `turn.usage` what the SDK's running totals have grown by."""
    usage = dict(turn.usage or {})
    for name, total in after.items():
        if spent := total - before[name]:
            usage[name] = usage.get(name, 0) + spent
    turn.usage = usage or None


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
