"""A Pydantic AI run as a live turn: its deltas, its steps, its usage and its pauses."""

from collections.abc import AsyncIterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import uuid4

from pydantic_ai import AgentRunResult, DeferredToolRequests, DeferredToolResults, RunContext
from pydantic_ai import messages as m
from pydantic_ai.agent import AbstractAgent, CapturedConversation, capture_run_conversation
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import ConversationEntry, ConversationRecord
from pydantic_ai.models import ModelRequestContext
from pydantic_ai.usage import RunUsage

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._retries import Outdated, retrying
from turnlog.adapters.frameworks._turns import (
    Spending,
    pause,
    require_started,
    waiting_again_on_error,
)
from turnlog.adapters.frameworks.pydantic_ai import _listing as listing
from turnlog.adapters.frameworks.pydantic_ai import _records as records
from turnlog.adapters.frameworks.pydantic_ai._context import history_for
from turnlog.adapters.frameworks.pydantic_ai._messages import (
    WRITER,
    content_of,
    dump_entries,
    is_plain,
    request_notes,
)
from turnlog.adapters.frameworks.pydantic_ai._store import TurnlogConversationStore
from turnlog.adapters.runner.settling import settled
from turnlog.domain.dialects import role_of
from turnlog.domain.translation import translated

Output = TypeVar("Output")

_COUNTS = (
    "requests",
    "tool_calls",
    "input_tokens",
    "cache_read_tokens",
    "cache_write_tokens",
    "output_tokens",
    "total_tokens",
)


async def run_turn(
    agent: AbstractAgent[Any, Output],
    turn: turnlog.OpenTurn,
    store: TurnlogConversationStore,
    conversation_id: str,
    *,
    deferred_tool_results: DeferredToolResults | None = None,
    capabilities: Sequence[AbstractCapability[Any]] = (),
    budget: int | None = None,
    **options: Any,
) -> AgentRunResult[Output]:
    """Run an agent on a turn that `log.turn` or `log.finishing` has started.

    The model is sent the log's context, within `budget`. Text is emitted as it comes, each step is
    saved as it is taken, and usage commits with each model call. `options` go to `agent.run`.

    If the run ends in `DeferredToolRequests`, the turn pauses. After `resume_turn`, call this
    again with `deferred_tool_results`. Unless those answer exactly the calls that are waiting,
    the turn pauses again and this raises `Conflict`.
    """
    require_started(turn)
    if not isinstance(store, TurnlogConversationStore):
        raise turnlog.InvalidInput("store must be a TurnlogConversationStore.")
    log, session_id = store._log, await store.session_id(conversation_id)
    [last] = await log.read.entries(session_id, turn_id=turn.turn_id, limit=1)
    if (record := await store.read_record(conversation_id)) is None:
        raise turnlog.NotFound(f"Conversation {conversation_id!r} has just been deleted.")
    history = await store.read_history(record.head_id)
    if record.deferred_tool_requests:
        async with waiting_again_on_error(log, session_id, turn):
            _require_answers(record.deferred_tool_requests, deferred_tool_results)
    elif deferred_tool_results is not None:
        raise turnlog.InvalidInput(f"Turn {turn.turn_id!r} is waiting for no tool results.")

    context = await log.read.context(session_id, budget=budget)
    is_input = last.role == "user" and not WRITER.is_native(last.message)
    admitted = history.pop() if is_input and content_of(last.message) is not None else None
    given, prompt = [entry.message for entry in history], None
    if is_input:
        *fitted, asked = await history_for(agent, translated(context, WRITER), options)
        prompt = _prompts(asked)[-1][1]
        is_own = all(is_plain(each) or WRITER.is_native(each) for each in context)
        if budget or not is_own or await _is_summarised(log, session_id, context):
            given = fitted
        given = m.repair_messages(given)  # An earlier turn may have ended before a call's result.
    conversation = Conversation(
        messages=given,
        new_message_index=len(given),
        conversation_id=conversation_id,
        usage=record.usage,
        deferred_tool_requests=record.deferred_tool_requests,
    )
    spending = Spending(log, session_id, turn, _counts(record.usage))
    base_id = history[-1].id if history else None
    steps = _Steps(log, session_id, turn.turn_id, record, base_id, spending)
    if admitted:
        steps.admitted = (last.id, admitted.id, prompt)

    with capture_run_conversation() as captured:
        try:
            result = await agent.run(
                prompt,
                conversation=conversation,
                deferred_tool_results=deferred_tool_results,
                capabilities=[_LiveTurn(turn, steps, captured), *capabilities],
                **options,
            )
        except Exception:
            with suppress(turnlog.TurnlogError):  # The run's own error is the one to raise.
                await steps.save(captured.conversation)  # For the tools that did return.
            raise
        finally:
            spent = (captured.conversation or conversation).usage
            spending.leave_rest(_counts(spent))
    await steps.save(result.conversation)
    if result.conversation.deferred_tool_requests:
        await pause(log, session_id, turn)
    return result


class _Steps:
    """Appends a run's new messages to its turn, and keeps the conversation's record with them."""

    def __init__(
        self,
        log: turnlog.Log,
        session_id: str,
        turn_id: str,
        record: ConversationRecord,
        base_id: str | None,
        spending: Spending,
    ) -> None:
        self._log, self._session_id, self._turn_id = log, session_id, turn_id
        self._record, self._base_id, self._spending = record, base_id, spending
        self._saved: list[ConversationEntry] = []
        # The input's id in the log, its id as Pydantic AI's entry, and its content.
        self.admitted: tuple[int, str, object] | None = None

    async def save(self, conversation: Conversation | None) -> None:
        if conversation is None:
            return
        await self._spending.commit(_counts(conversation.usage))
        new = conversation.messages[conversation.new_message_index :]
        if new and isinstance(new[-1], m.ModelResponse) and new[-1].state == "interrupted":
            new = new[:-1]  # The log keeps its text as a partial reply when the turn ends.
        if new and not new[-1].parts:
            new = new[:-1]
        if not new:
            return
        new = await self._from_input(new)
        # A compaction can put its summary before saved steps. They then follow it once more.
        line = []
        for entry, message in zip(self._saved, new, strict=False):
            if entry.message.parts != message.parts:
                break
            line.append(entry)
        shared = len(line)
        for message in new[shared:]:
            parent_id = line[-1].id if line else self._base_id
            line.append(ConversationEntry(parent_id=parent_id, message=message))
        record = replace(
            self._record,
            head_id=line[-1].id,
            usage=conversation.usage,
            deferred_tool_requests=conversation.deferred_tool_requests,
        )
        if record != self._record:
            await retrying(lambda: self._write(line[shared:], record))
        self._saved, self._record = line, record

    async def _from_input(self, new: list[m.ModelMessage]) -> list[m.ModelMessage]:
        """The run's messages from the one that holds the input, for which the stored input stands.

        A compaction's summary before it joins that request. What a history processor put there
        is left out, since the processor runs again for each request.
        """
        if self.admitted is None:
            return new
        position, entry_id, prompt = self.admitted
        holders = [n for n, each in enumerate(new) if prompt in dict(_prompts(each)).values()]
        if not holders:
            return new
        earlier, (first, *rest) = new[: holders[-1]], new[holders[-1] :]
        summaries = [e for e in earlier if any(isinstance(p, m.CompactionPart) for p in e.parts)]
        if any(isinstance(each, m.ModelResponse) for each in summaries):
            return new
        parts: Any = [part for each in (*summaries, first) for part in each.parts]
        first = replace(first, parts=parts)
        if not self._saved or self._saved[0].message.parts != parts:
            notes = request_notes(first, max(n for n, said in _prompts(first) if said == prompt))
            await settled(
                lambda key: self._log.annotate(self._session_id, position, notes, key=key)
            )
            self._saved[:1] = [
                ConversationEntry(id=entry_id, parent_id=self._base_id, message=first)
            ]
        return [first, *rest]

    async def _write(self, entries: list[ConversationEntry], record: ConversationRecord) -> None:
        session = await self._log.read.session(self._session_id)
        stored = await records.read_record(self._log, session) or record
        record = replace(
            record,
            title=stored.title,
            metadata=stored.metadata,
            revision=str(uuid4()),
            updated_at=datetime.now(UTC),
        )
        change = Change(self._log, session.id, session)
        # Even with no messages, this refuses a turn that has ended.
        change.batch.append(session.id, dump_entries(entries), turn_id=self._turn_id)
        change.revision += bool(entries)
        records.write(change, record)
        await listing.mark(self._log, change, record, saved=bool(entries))
        if not await change.commit():
            raise Outdated


class _LiveTurn(AbstractCapability[Any]):
    """Emits a run's text, and saves its messages before each model request and each tool call."""

    def __init__(self, turn: turnlog.OpenTurn, steps: _Steps, run: CapturedConversation) -> None:
        self._turn, self._steps, self._run = turn, steps, run

    async def prepare_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        await self._steps.save(self._run.conversation)
        return request_context

    async def before_node_run(self, ctx: RunContext[Any], *, node: Any) -> Any:
        if AbstractAgent.is_call_tools_node(node):
            await self._steps.save(self._run.conversation)
        return node

    async def wrap_run_event_stream(
        self, ctx: RunContext[Any], *, stream: AsyncIterable[m.AgentStreamEvent]
    ) -> AsyncIterable[m.AgentStreamEvent]:
        async for event in stream:
            match event:
                case (
                    m.PartStartEvent(part=m.TextPart(content=text))
                    | m.PartDeltaEvent(delta=m.TextPartDelta(content_delta=text))
                ) if text:
                    await self._turn.emit(text)
            yield event


async def _is_summarised(log: turnlog.Log, session_id: str, context: turnlog.Context) -> bool:
    opening = next(n for n, message in enumerate(context) if role_of(message) != "system")
    first = await log.read.entries(session_id, before=opening + 1)
    return [entry.message for entry in first] != context[: opening + 1]


def _prompts(message: m.ModelMessage) -> list[tuple[int, Any]]:
    return [(n, p.content) for n, p in enumerate(message.parts) if isinstance(p, m.UserPromptPart)]


def _require_answers(waiting: DeferredToolRequests, results: DeferredToolResults | None) -> None:
    call_ids = {call.tool_call_id for call in (*waiting.approvals, *waiting.calls)}
    if results is None or {*results.approvals, *results.calls} != call_ids:
        raise turnlog.Conflict(
            f"deferred_tool_results must answer exactly the calls {sorted(call_ids)}. "
            "See the conversation's `deferred_tool_requests`."
        )


def _counts(usage: RunUsage) -> dict[str, int]:
    return {name: getattr(usage, name) for name in _COUNTS}
