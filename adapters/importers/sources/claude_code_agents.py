"""Claude Code's sub-agents: which records are whose, and which call started each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from turnlog.adapters.importers.conversation import (
    Conversation,
    Step,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.sources.claude_code_records import Row
from turnlog.domain.dialects import answers_in, blocks, text_of
from turnlog.domain.values.jsontext import JsonObject


def with_agents(rows: Iterable[Row]) -> Iterator[tuple[str | None, Row]]:
    """Name each record's sub-agent. Older ones have no id, and go by their first record's."""
    agent_of: dict[str | None, str] = {}
    latest = None
    for row in rows:
        if not row.value.get("isSidechain"):
            yield None, row
            continue
        inherited = agent_of.get(row.parent) or (latest if row.value["type"] != "user" else None)
        latest = text_or_none(row.value.get("agentId")) or inherited or row.key
        agent_of[row.key] = latest
        yield latest, row


def delegate(main: Conversation, agents: dict[str, Conversation]) -> None:
    """Hang each sub-agent on the call that started it, found by its result or else its prompt."""
    placed = [main]
    while placed:  # A sub-agent's own calls count once it has found its place.
        calls = _Calls(placed.pop(0).steps)
        for agent_id, child in list(agents.items()):
            if found := calls.take(agent_id, child):
                step, given = found
                kind = text_or_none(given.get("subagent_type"))
                child.agent = kind and usable_id(kind)
                child.title = text_or_none(given.get("description"))
                step.children.append(child)
                placed.append(agents.pop(agent_id))
    main.children += agents.values()


class _Calls:
    """The tool calls of one thread, each with its step and its input."""

    def __init__(self, steps: list[Step]) -> None:
        self._by_agent: dict[str, tuple[Step, JsonObject]] = {}
        self._by_prompt: defaultdict[str, list[tuple[Step, JsonObject]]] = defaultdict(list)
        by_id: dict[str, tuple[Step, JsonObject]] = {}
        for step in steps:
            for use in blocks(step.message, "tool_use"):
                call = by_id[str(use.get("id"))] = step, object_or_empty(use.get("input"))
                if prompt := text_or_none(call[1].get("prompt")):
                    self._by_prompt[prompt].append(call)
            outcome = object_or_empty(step.notes["source"][0].get("toolUseResult"))
            if agent_id := text_or_none(outcome.get("agentId")):
                answered = (by_id[id] for id in answers_in(step.message) if id in by_id)
                self._by_agent.setdefault(agent_id, next(answered, (step, {})))

    def take(self, agent_id: str, child: Conversation) -> tuple[Step, JsonObject] | None:
        if agent_id in self._by_agent:
            return self._by_agent[agent_id]
        asked = self._by_prompt[text_of(child.steps[0].message)] if child.steps else []
        return asked.pop(0) if asked else None
