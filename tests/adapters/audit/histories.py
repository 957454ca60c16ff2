"""Logs to audit: one small and fixed, and random ones."""

import random
from contextlib import suppress

import turnlog
from tests.support import assistant, call, converse, result, system, user

REFUSALS = (
    turnlog.Busy,
    turnlog.Conflict,
    turnlog.Deleted,
    turnlog.InvalidInput,
    turnlog.NotFound,
    turnlog.OwnershipError,
)


async def small_history(log):
    """Leaves a row in every table, a snapshot, and a purged session."""
    await log.create_session("s", title="Lisbon", owner="u1")
    await log.append("s", [system("Be brief")], key="first")
    await converse(log, "s", "t1", "t2")
    await log.on_behalf_of("u1").think("s", "Check the dates", agent="planner")
    await log.compact("s", user("So far: dates"), through_turn="t1")
    await log.branch("s", "t1", "b")
    await log.append("b", [call("unanswered"), assistant("é \0 \ud800 \u2028 😀")])
    await log.save_input("b", {"text": "draft"}, revision=0)
    await log.begin_submission("b", "m", revision=1)
    await log.reserve_creation("op", "/work")
    await _beside_the_transcript(log)
    await log.create_session("long")
    await log.append("long", [user(str(n)) for n in range(32)])
    await log.create_session("gone", title="Secret")
    await log.append("gone", [user("secret")])
    await log.purge("gone")
    await log.create_session("last")


async def _beside_the_transcript(log):
    await log.create_session("rich")
    await log.save_transcript("rich", [system("Old")])
    await log.save_transcript("rich", [system("New")])
    async with log.turn("rich", "t", user("Hi"), notes={"via": "web"}) as turn:
        await log.record_request("rich", [user("Hi")], settings={"model": "small"})
        await turn.emit("Hello")
    await log.add_usage("rich", "t", {"tokens": 3})
    await log.put_state("rich", {"step": 1})
    await log.update_session("rich", tags=["pinned"])
    await log.hold("rich")
    await log.finish_turn("again", (await log.retry("rich", "t", "again")).turn_id)


class RandomHistory:
    """Sends random commands. Every text is `text(session_id)`, for the session that will own it."""

    def __init__(self, log, seed, text=None):
        self.log, self.random = log, random.Random(seed)
        self.ids = []
        self.text = text or (lambda _: f"text {self.random.getrandbits(32)}")
        self._names = (f"n{number}" for number in range(10**9))

    async def step(self):
        while len(self.ids) < 2:
            await self.create(None)
        action = self.random.choice(
            [self.run_turn] * 6
            + [self.append, self.think, self.branch, self.retry, self.save, self.type] * 2
            + [self.create, self.spawn, self.rename, self.rewind, self.compact, self.shelve]
        )
        with suppress(*REFUSALS):
            await action(self.random.choice(self.ids[-12:]))

    async def create(self, _):
        new = next(self._names)
        await self.log.create_session(new, title=self.text(new), metadata={"a": self.text(new)})
        self.ids.append(new)

    async def spawn(self, id):
        new = next(self._names)
        await self.log.spawn_child(id, new, agent="helper", title=self.text(new))
        self.ids.append(new)

    async def run_turn(self, id):
        """Starts a turn, queues one behind it, or ends it."""
        running = (await self.log.read.session(id)).active_turn_id
        if running and self.random.random() < 0.85:
            usage = {"tokens": self.random.randrange(99), "note": self.text(id)}
            await self.log.finish_turn(id, running, usage=usage)
        else:
            await self.log.admit_turn(id, next(self._names), user(self.text(id)), queue=True)

    async def append(self, id):
        messages = [user(self.text(id)), call("c"), result("c", self.text(id))]
        await self.log.append(id, messages[: self.random.randint(1, 3)], group=True)

    async def think(self, id):
        await self.log.think(id, self.text(id), agent=self.random.choice("ab"))

    async def rename(self, id):
        await self.log.update_session(id, title=self.text(id), metadata={"b": self.text(id)})

    async def rewind(self, id):
        await self.log.rewind(id, self.random.randint(1, 3))

    async def compact(self, id):
        await self.log.compact(id, user(self.text(id)), through_turn=await self._some_turn(id))

    async def branch(self, id):
        new = next(self._names)
        await self.log.branch(id, await self._some_turn(id), new)
        self.ids.append(new)

    async def retry(self, id):
        new = next(self._names)
        await self.log.retry(id, await self._some_turn(id), new, message=user(self.text(new)))
        self.ids.append(new)

    async def save(self, id):
        """Rewrites the transcript: a new system message, some of the rest, and one more."""
        baseline, old = await self.log.read.baseline(id), await self.log.read.transcript(id)
        rest = [message for message in old if message["role"] != "system"]
        new = [system(self.text(id)), *rest[: self.random.randint(0, len(rest))]]
        await self.log.save_transcript(
            id, [*new, user(self.text(id))], baseline=baseline, rewrite=True
        )

    async def type(self, id):
        """Saves unsent input, at times from a stale revision."""
        revision = (await self.log.read.input(id)).revision - self.random.randint(0, 1)
        await self.log.save_input(id, {"text": self.text(id)}, revision=revision)

    async def shelve(self, id):
        archived = (await self.log.read.session(id)).archived
        if self.random.random() < 0.4:
            await self.log.delete(id, force=True)
        else:
            await (self.log.restore if archived else self.log.archive)(id)

    async def _some_turn(self, id):
        return self.random.choice([turn.id for turn in await self.log.read.turns(id)] or ["none"])
