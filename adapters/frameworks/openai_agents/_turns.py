"""An OpenAI Agents run as a live turn: its deltas, its usage and its pauses."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from agents import (
    Agent,
    Runner,
    RunResult,
    RunResultStreaming,
    RunState,
    TResponseInputItem,
)
from agents.memory import Session

import turnlog
from turnlog.adapters.frameworks._turns import (
    Spending,
    pause,
    require_started,
    waiting_again_on_error,
)
from turnlog.adapters.frameworks.openai_agents import _saved
from turnlog.adapters.frameworks.openai_agents._session import Items, TurnRun, current_run, unwrap
from turnlog.adapters.frameworks.openai_agents._streams import (
    context_of,
    counts,
    follow,
    hooks_with,
)
from turnlog.adapters.runner.settling import settled
from turnlog.domain.dialects import text_of
from turnlog.domain.translation import WRITERS, translated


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
    `stream` is false, and usage commits with each model call. `options` go to the SDK's
    `Runner`.

    If a tool needs approval, the run is saved and the turn pauses. After `resume_turn`, call this
    again with `approvals`, by call id. If those name a call that is not pending, the turn pauses
    again and this raises `Conflict`.

    With an `EncryptedSession`, admit the turn with a placeholder and pass the real `prompt`.
    Otherwise this redacts the input and raises `InvalidInput`. Nothing is emitted, since deltas
    are stored as plain text.
    """
    require_started(turn)
    inner, cipher = unwrap(session)
    log, session_id = inner._log, inner.session_id
    run = TurnRun(inner, turn.turn_id, budget, is_readable=cipher is None)
    start: str | Items | RunState[Any]
    if saved := await _saved.read(log, session_id, turn.turn_id, cipher):
        async with waiting_again_on_error(log, session_id, turn):
            start = await _saved.load(agent, saved, options.get("context"))
            _saved.decide(start, approvals or {})
        await _saved.remove(log, session_id)
    elif approvals is not None:
        raise turnlog.InvalidInput(f"Turn {turn.turn_id!r} has no paused run to give approvals to.")
    elif cipher is not None:
        start = await _prompt_apart(log, session_id, turn.turn_id, prompt)
    elif prompt is not None:
        raise turnlog.InvalidInput("Pass `prompt` only with an EncryptedSession.")
    else:
        entries = await log.read.entries(session_id, turn_id=turn.turn_id)
        run.admitted = cast(
            "Items", translated([entry.message for entry in entries], WRITERS["openai_responses"])
        )
        start = list(run.admitted)

    context = context_of(start, options.pop("context", None))
    spending = Spending(log, session_id, turn, counts(context.usage))
    options["hooks"] = hooks_with(
        options.get("hooks"), on_llm_end=lambda: spending.commit(counts(context.usage))
    )
    binding = current_run.set(run)
    result: RunResult | RunResultStreaming
    try:
        if stream and cipher is None:
            result = Runner.run_streamed(agent, start, context=context, session=session, **options)
            # A reply must not be stored before its last delta, or that would start another reply.
            run.wait_for_deltas = result._wait_for_turn_event_consumption
            await follow(result, turn)
        else:
            result = await Runner.run(agent, start, context=context, session=session, **options)
    finally:
        current_run.reset(binding)
        spending.leave_rest(counts(context.usage))
    if result.interruptions:
        await _saved.save(log, session_id, turn.turn_id, result, cipher)
        await pause(log, session_id, turn)
    return result


async def _prompt_apart(
    log: turnlog.Log, session_id: str, turn_id: str, prompt: str | Items | None
) -> str | Items:
    """Unless the turn's input is only a placeholder for the prompt, erase it and refuse the run."""
    admitted = (await log.read.entries(session_id, turn_id=turn_id))[0]
    items: Any = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    texts = {text_of(item).strip() for item in items or ()} - {""}
    if prompt is not None and text_of(admitted.message).strip() not in texts:
        return prompt
    await settled(lambda key: log.redact(session_id, admitted.id, key=key))
    raise turnlog.InvalidInput(
        "An EncryptedSession cannot encrypt a turn's input, so this one's was redacted. "
        "Admit the turn with a placeholder, and pass the real text as `prompt`."
    )


async def pending_approvals(session: Session) -> list[PendingApproval]:
    """The calls that the session's turn needs approved, on any host, until it runs again."""
    inner, cipher = unwrap(session)
    try:
        info = await inner._log.read.session(inner.session_id)
    except turnlog.NotFound:
        return []
    saved = await _saved.read(inner._log, info.id, info.active_turn_id, cipher)
    return [PendingApproval(*call) for call in saved["calls"]] if saved else []
