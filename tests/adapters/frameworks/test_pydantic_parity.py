"""The same seeded operations, on our store and on Pydantic AI's own."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime

from pydantic_ai import DeferredToolRequests, UserError
from pydantic_ai import messages as m
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import InMemoryConversationStore

import turnlog
from tests.adapters.frameworks.support import host, on_asyncio
from turnlog.adapters.frameworks.pydantic_ai import TurnlogConversationStore

IDS = ["a", "a~2", "long" * 100]
SCOPES = [None, None, None, "north", "north", "south\n"]
AT = {"timestamp": datetime(2025, 1, 1, tzinfo=UTC)}


def random_message(rng):
    text = rng.choice(["same", "é😀\0", str(rng.random())])
    picture = m.BinaryImage(b"\xff\0", media_type="image/png")
    return rng.choice(
        [
            m.ModelRequest([m.UserPromptPart(text, **AT)]),
            m.ModelRequest([m.UserPromptPart([text, picture], **AT)]),
            m.ModelRequest([m.ToolReturnPart("f", {"n": [text]}, "c1", **AT)]),
            m.ModelResponse([m.TextPart(text)], **AT),
            m.ModelResponse([m.ThinkingPart(text), m.ToolCallPart("f", {"a": 1}, "c1")], **AT),
        ]
    )


class Client:
    """Uses a store at random, and tells what it saw with each minted id as its number."""

    def __init__(self, seed):
        self.rng, self.held, self.entry_ids, self.numbers = (
            random.Random(seed),
            [],
            [],
            {None: None},
        )

    async def step(self, store):
        operations = [self.save, self.load, self.branch, self.fork, self.update, self.delete]
        operation = self.rng.choices(operations, weights=[10, 3, 5, 4, 2, 1.5])[0]
        name, scope = self.rng.choice(IDS), self.rng.choice(SCOPES)
        try:
            outcome, seen = "done", await operation(store, name, scope)
        except UserError as error:
            outcome, seen = type(error).__name__, None
        limit = self.rng.choice([None, None, 0, 2])
        records = await store.list_conversations(scope=scope, limit=limit)
        listed = [self.record(record) for record in records]
        return operation.__name__, outcome, seen, listed, self.line(await store.load_entries(name))

    async def save(self, store, name, scope):
        rng = self.rng
        if self.held and rng.random() < 0.2:
            conversation = deepcopy(rng.choice(self.held))
        else:
            loaded = await store.load(name, limit=rng.choice([None, None, 2]))
            conversation = loaded or Conversation(conversation_id=name)
        if conversation.messages and rng.random() < 0.25:
            del conversation.messages[rng.randrange(len(conversation.messages))]
        conversation.messages += [random_message(rng) for _ in range(rng.randrange(5))]
        conversation.usage.requests += 1
        waiting = DeferredToolRequests(approvals=[m.ToolCallPart("f", {}, "c1")])
        conversation.deferred_tool_requests = rng.choice([None, waiting])
        entries = await store.save(conversation, scope=scope)
        self.held.append(conversation)
        self.entry_ids += [entry.id for entry in entries]
        return self.line(entries)

    async def load(self, store, name, scope):
        limit = self.rng.choice([None, -1, 0, 1, 3])
        return self.conversation(await store.load(name, limit=limit, scope=scope))

    async def branch(self, store, name, scope):
        record = await store.read_record(name)
        revision = record.revision if record and self.rng.random() < 0.85 else "stale"
        point = self.point(record)
        branched = await store.branch(name, expected_revision=revision, scope=scope, **point)
        return self.conversation(branched)

    async def fork(self, store, name, scope):
        new_id = self.rng.choice(IDS)
        if self.rng.random() < 0.7 and new_id != name:
            await store.delete(new_id)
        point = self.rng.choice([{}, self.point(await store.read_record(name))])
        point |= self.rng.choice([{}, {"source_scope": None}])
        return self.conversation(
            await store.fork(name, new_conversation_id=new_id, scope=scope, **point)
        )

    async def update(self, store, name, scope):
        choices = {"title": "T", "expected_title": "T", "metadata": {"n": self.rng.random()}}
        given = {key: self.rng.choice([None, value, value]) for key, value in choices.items()}
        given = {key: value for key, value in given.items() if self.rng.random() < 0.6}
        return self.record(await store.update(name, scope=scope, **given))

    async def delete(self, store, name, scope):
        return await store.delete(name, scope=scope)

    def point(self, record):
        points = [{"at": self.rng.randrange(6)}]
        for entry_ids in (self.entry_ids[-12:], record.branches if record else []):
            points += [{"from_entry": self.rng.choice(entry_ids)}] if entry_ids else []
        return self.rng.choice(points)

    def number(self, minted):
        return self.numbers.setdefault(minted, len(self.numbers))

    def line(self, entries):
        return entries and [
            (self.number(e.id), self.number(e.parent_id), deepcopy(e.message)) for e in entries
        ]

    def conversation(self, found):
        return found and replace(found, revision=self.number(found.revision))

    def record(self, found):
        minted = {n: self.number(getattr(found, n)) for n in ("head_id", "forked_at", "revision")}
        branches = [self.number(tip) for tip in found.branches]
        if left := getattr(found, "branch_deferred_tool_requests", None):  # In later releases.
            minted["branch_deferred_tool_requests"] = {self.number(k): left[k] for k in left}
        return replace(found, updated_at=None, branches=branches, **minted)


@on_asyncio
async def test_random_operations_on_two_hosts_give_what_the_in_memory_store_gives(target, seed=0):
    ours, theirs, outcomes = Client(seed), Client(seed), Counter()
    reference, hosts = InMemoryConversationStore(), random.Random(seed)
    async with host(target) as one, turnlog.open(target) as other:
        stores = [TurnlogConversationStore(one), TurnlogConversationStore(other)]
        for step in range(150):
            expected = await theirs.step(reference)
            assert await ours.step(hosts.choice(stores)) == expected, step
            outcomes[expected[:2]] += 1
    for operation in ("save", "branch", "fork"):
        assert outcomes[operation, "done"] and outcomes[operation, "ConversationConflict"]
