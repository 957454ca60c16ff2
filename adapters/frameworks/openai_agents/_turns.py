"""An OpenAI Agents run as a live turn: its deltas, its usage and its pauses."""

import json
from collections.abc import Mapping
from contextlib import aclosing
from typing import Any, NamedTuple, cast

from agents import (
    Agent,
    RunContextWrapper,
    Runner,
    RunResult,
    RunResultStreaming,
    RunState,
    TResponseInputItem,
    Usage,
)
from agents.memory import Session

import turnlog
from turnlog.adapters.frameworks._turns import (
    add_spent,
    pause,
    require_started,
    waiting_again_on_error,
)
from turnlog.adapters.frameworks.openai_agents._session import Items, TurnRun, current_run, unwrap
from turnlog.adapters.runner.settling import settled
from turnlog.domain.translation import WRITERS, translated
from turnlog.domain.values.jsontext import JsonObject

PAUSED = "openai_agents/paused_run"  # Of a session's state.
TEXT_DELTAS = ("response.output_text.delta", "response.refusal.delta")


class PendingApproval(NamedTuple):
    """A tool call that a paused turn waits on. `arguments` is JSON text."""

    call_id: str
    name: str | None
    arguments: str | None


async def run_turn(
    agent: Agent[Any],
    turn: turnlog.OpenTurn,
    session: Session,
    *,
    approvals: Mapping[str, bool] | None = None,
    prompt: str | list[TResponseInputItem] | None = None,
    stream: bool = True,
    budget: int | None = None,
    **options: Any,
) -> RunResult | RunResultStreaming:
    """Run an agent on a turn that `log.turn` or `log.finishing` has started.

    The model is sent the log's context, within `budget`. Text is emitted as it comes, unless
    `stream` is false, and usage is added to `turn.usage` however the run ends. `options` go to the
    SDK's `Runner`.

    If a tool needs approval, the run is saved and the turn pauses. After `resume_turn`, call this
    again with `approvals`, by call id. If those name a call that is not pending, the turn pauses
    again and this raises `Conflict`.

    With an `EncryptedSession`, admit the turn with a placeholder and pass the real `prompt`.
    Nothing is then emitted, since deltas are stored as plain text.
    """
    require_started(turn)
    inner, cipher = unwrap(session)
    log, session_id = inner._log, inner.session_id
    run = TurnRun(inner, turn.turn_id, budget, is_readable=cipher is None)
    start: str | Items | RunState[Any]
    if paused := await read_paused(log, session_id, turn.turn_id):
        async with waiting_again_on_error(log, session_id, turn):
            saved = _contents(paused, cipher)["run"]
            start = await resumed(agent, saved, approvals or {}, options.get("context"))
        await settled(lambda key: log.put_state(session_id, {}, remove=[PAUSED], key=key))
    elif approvals is not None:
        raise turnlog.InvalidInput(f"Turn {turn.turn_id!r} has no paused run to give approvals to.")
    elif (prompt is None) != (cipher is None):
        raise turnlog.InvalidInput(
            "Pass `prompt` with an EncryptedSession, and only then. A turn's input is stored as "
            "plain text, so admit an encrypted turn with a placeholder."
        )
    elif prompt is not None:
        start = prompt
    else:
        entries = await log.read.entries(session_id, turn_id=turn.turn_id)
        run.admitted = cast(
            "Items", translated([entry.message for entry in entries], WRITERS["openai_responses"])
        )
        start = list(run.admitted)

    context = _context_of(start, options.pop("context", None))
    before, binding = _counts(context.usage), current_run.set(run)
    result: RunResult | RunResultStreaming
    try:
        if stream and cipher is None:
            result = Runner.run_streamed(agent, start, context=context, session=session, **options)
            # A reply must not be stored before its last delta, or that would start another reply.
            run.wait_for_deltas = result._wait_for_turn_event_consumption
            await _emit_text(result, turn)
        else:
            result = await Runner.run(agent, start, context=context, session=session, **options)
    finally:
        current_run.reset(binding)
        add_spent(turn, before, _counts(context.usage))
    if result.interruptions:
        await save_paused(log, session_id, turn.turn_id, result, cipher)
        await pause(log, session_id, turn)
    return result


async def pending_approvals(session: Session) -> list[PendingApproval]:
    """The calls that the session's turn needs approved, on any host, until it runs again."""
    inner, cipher = unwrap(session)
    try:
        info = await inner._log.read.session(inner.session_id)
    except turnlog.NotFound:
        return []
    paused = await read_paused(inner._log, info.id, info.active_turn_id)
    return [PendingApproval(*call) for call in _contents(paused, cipher)["calls"]] if paused else []


async def _emit_text(result: RunResultStreaming, turn: turnlog.OpenTurn) -> None:
    async with aclosing(cast("Any", result.stream_events())) as events:
        try:
            async for event in events:
                if event.type == "raw_response_event" and event.data.type in TEXT_DELTAS:
                    await turn.emit(event.data.delta)
        except BaseException:  # Closing the events would otherwise wait for the run to finish.
            result.cancel()
            raise


async def save_paused(
    log: turnlog.Log,
    session_id: str,
    turn_id: str,
    result: RunResult | RunResultStreaming,
    cipher: Any,
) -> None:
    """The run is kept as the SDK's own text, which may hold what strict JSON cannot."""
    calls = [[call.call_id, call.name, call.arguments] for call in result.interruptions]
    contents: Any = {"calls": calls, "run": result.to_state().to_string()}
    if cipher:
        contents = cipher.encrypt(json.dumps(contents).encode()).decode()
    paused = {PAUSED: {"turn_id": turn_id, "contents": contents}}
    await settled(lambda key: log.put_state(session_id, paused, key=key))


async def resumed(
    agent: Agent[Any], saved: str | JsonObject, approvals: Mapping[str, bool], context: Any
) -> RunState[Any]:
    text = saved if isinstance(saved, str) else json.dumps(saved)
    state = await RunState.from_string(agent, text, context_override=context)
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
    return state


async def read_paused(log: turnlog.Log, session_id: str, turn_id: str | None) -> JsonObject | None:
    rows = await log.read.state(session_id, names=[PAUSED])
    return next((row.value for row in rows if row.value["turn_id"] == turn_id), None)


def _contents(paused: JsonObject, cipher: Any) -> Any:
    return json.loads(cipher.decrypt(paused["contents"])) if cipher else paused["contents"]


def _context_of(start: object, given: Any) -> RunContextWrapper[Any]:
    """The wrapper in which the run will count its usage, so that it can be read after an error."""
    if isinstance(start, RunState) and start._context is not None:
        return start._context
    return given if isinstance(given, RunContextWrapper) else RunContextWrapper(given)


def _counts(usage: Usage) -> dict[str, int]:
    return {
        "requests": usage.requests,
        "input_tokens": usage.input_tokens,
        "cached_tokens": usage.input_tokens_details.cached_tokens,
        "output_tokens": usage.output_tokens,
        "reasoning_tokens": usage.output_tokens_details.reasoning_tokens,
        "total_tokens": usage.total_tokens,
    }
