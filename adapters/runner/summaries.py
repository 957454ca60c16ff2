"""Compacting a conversation that nears its budget."""

import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import anyio

from turnlog.domain.context.estimating import estimate
from turnlog.domain.errors import Conflict, InvalidInput
from turnlog.domain.values.baselines import Baseline
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.context import read_context
from turnlog.projections.transcripts.readers import read_baseline
from turnlog.projections.turns.readers import Entry, read_entries

if TYPE_CHECKING:
    from turnlog.adapters.api.log import Log

Summarize = Callable[[list[JsonObject]], Awaitable[str]]

_NEARLY_FULL, _LEFT_AS_IT_IS = 0.75, 0.3  # Shares of the budget.
_CLAIM = "turnlog/summarizing"  # Of a session's state: until when one host is doing it.


async def summarize_if_due(
    log: "Log", session_id: str, summarize: Summarize, budget: int, patience: float
) -> None:
    if not await _is_due(log, session_id, budget):
        return
    held = await log.read.state(session_id, names=[_CLAIM])
    if held and held[0].value > time.time():
        return
    try:
        expect = {_CLAIM: held[0].version if held else None}
        await log.put_state(session_id, {_CLAIM: time.time() + patience}, expect=expect)
    except Conflict:
        return
    try:
        with anyio.fail_after(patience):
            if await _is_due(log, session_id, budget):
                await _compact(log, session_id, summarize, budget)
    finally:
        with anyio.CancelScope(shield=True):
            await log.put_state(session_id, {}, remove=[_CLAIM])


async def _is_due(log: "Log", session_id: str, budget: int) -> bool:
    context = await log.read.context(session_id, budget=2 * budget)
    return sum(map(estimate, context)) > _NEARLY_FULL * budget


async def _compact(log: "Log", session_id: str, summarize: Summarize, budget: int) -> None:
    """The newest turns stay as they are, and all that the context has before them is summed up."""

    def read(view: View) -> tuple[Baseline, list[JsonObject], list[Entry]]:
        """From one snapshot, since the next turn may be running."""
        context = read_context(view, session_id, None, 2 * budget)
        entries = read_entries(view, session_id, None, len(context))
        return read_baseline(view, session_id), context, entries

    baseline, context, entries = await log.read._read(read)
    kept, size = entries[:0], 0
    while entries and (size <= _LEFT_AS_IT_IS * budget or entries[-1].turn_id == kept[-1].turn_id):
        kept.append(entries.pop())
        size += estimate(kept[-1].message)
    if not entries or (through := entries[-1].turn_id) is None:
        return
    summed_up = next(
        (
            context[:n]
            for n in range(len(context) - len(kept), -1, -1)
            if context[n] == kept[-1].message
        ),
        context[: len(context) - len(kept)],
    )
    text = await summarize(summed_up)
    if not (isinstance(text, str) and text.strip()):
        raise InvalidInput("summarize must return the summary's text.")
    summary = {"role": "user", "content": f"A summary of the conversation so far:\n{text}"}
    await log.compact(session_id, summary, through_turn=through, baseline=baseline)
