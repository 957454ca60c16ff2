"""A run that waits for approvals, in its session's state."""

import json
from collections.abc import Mapping
from typing import Any

from agents import Agent, RunResult, RunResultStreaming, RunState

import turnlog
from turnlog.adapters.runner.settling import settled
from turnlog.domain.values.jsontext import JsonObject

_NAME = "openai_agents/paused_run"
_CONSTANT = "turnlog/constant"  # The key that stands for a NaN or an infinity.


async def save(
    log: turnlog.Log,
    session_id: str,
    turn_id: str,
    result: RunResult | RunResultStreaming,
    cipher: Any = None,
) -> None:
    """It is JSON and not the SDK's text, so that a redaction can tell its words from its keys."""
    calls = [[call.call_id, call.name, call.arguments] for call in result.interruptions]
    run = json.loads(result.to_state().to_string(), parse_constant=lambda name: {_CONSTANT: name})
    contents: Any = {"calls": calls, "run": run}
    if cipher:
        contents = cipher.encrypt(json.dumps(contents).encode()).decode()
    paused = {_NAME: {"turn_id": turn_id, "contents": contents}}
    await settled(lambda key: log.put_state(session_id, paused, key=key))


async def read(
    log: turnlog.Log, session_id: str, turn_id: str | None, cipher: Any = None
) -> JsonObject | None:
    """The `calls` that the turn waits on, and its `run`."""
    for row in await log.read.state(session_id, names=[_NAME]):
        if row.value["turn_id"] == turn_id:
            contents = row.value["contents"]
            return dict(json.loads(cipher.decrypt(contents)) if cipher else contents)
    return None


async def remove(log: turnlog.Log, session_id: str) -> None:
    await settled(lambda key: log.put_state(session_id, {}, remove=[_NAME], key=key))


async def load(agent: Agent[Any], saved: JsonObject, context: Any) -> RunState[Any]:
    run = json.loads(
        json.dumps(saved["run"]),
        object_hook=lambda each: float(each[_CONSTANT]) if _CONSTANT in each else each,
    )
    return await RunState.from_json(agent, run, context_override=context)


def decide(state: RunState[Any], approvals: Mapping[str, bool]) -> None:
    pending = {call.call_id: call for call in state.get_interruptions()}
    for call_id, approved in approvals.items():
        if not isinstance(approved, bool):
            raise turnlog.InvalidInput(f"approvals[{call_id!r}] must be True or False.")
        if call_id not in pending:
            raise turnlog.Conflict(
                f"Call {call_id!r} is not waiting for approval. See `pending_approvals`."
            )
        if approved:
            state.approve(pending[call_id])
        else:
            state.reject(pending[call_id])
