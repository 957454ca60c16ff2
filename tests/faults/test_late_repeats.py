"""Every command, with a key, to sessions of every kind, and again after other work."""

import inspect
import random
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count

import turnlog
from tests.sizes import size
from tests.support import assistant, converse, sql, user

COMMANDS = {
    name: inspect.signature(method).parameters
    for name, method in inspect.getmembers(turnlog.Log, inspect.iscoroutinefunction)
    if "key" in inspect.signature(method).parameters and not name.startswith("_")
}
KINDS = (
    "plain",
    "branch",
    "retry",
    "draft",
    "child",
    "archived",
    "deleted",
    "purged",
    "redacted",
    "held",
)
NEED_MORE = {"run_creation", "retry_creation"}  # They run the caller's own function.


async def sessions_of_every_kind(log, mark):
    ids = {kind: f"{kind}{mark}" for kind in KINDS}
    for kind in ("plain", "archived", "deleted", "purged", "redacted", "held"):
        await log.create_session(ids[kind], owner=f"owner{mark}")
        await converse(log, ids[kind], "t0", "t1")
    await log.branch(ids["plain"], "t0", ids["branch"])
    await log.retry(ids["plain"], "t1", ids["retry"])
    await log.copy_for_retry(ids["plain"], "t1", ids["draft"])
    await log.spawn_child(ids["plain"], ids["child"])
    for kind, command in (
        ("archived", "archive"),
        ("deleted", "delete"),
        ("purged", "purge"),
        ("held", "hold"),
    ):
        await getattr(log, command)(ids[kind])
    await log.redact_text(ids["redacted"], "answer")
    return list(ids.values())


async def arguments_for(log, name, session_id, chance, number):
    """A command whose argument has no value here fails the test, so none can be left out."""
    entries, batch = [], log.batch()
    with suppress(turnlog.TurnlogError):
        entries = await log.read.entries(session_id)
    batch.update_session(session_id, tags=["a"])
    batch.append(session_id, [assistant("in a batch")][: chance.randint(0, 1)])
    values = {
        **dict.fromkeys(("id", "session_id", "parent_id", "source_id", "branch_id"), session_id),
        **dict.fromkeys(("message", "summary_message"), user("said")),
        **dict.fromkeys(("conflict_id", "submission_id", "operation_id", "call_id", "agent"), "x"),
        **dict.fromkeys(("usage", "notes", "content"), {"n": 1}),  # noqa: RUF024
        "target_id": chance.choice([session_id, f"new{number}"]),
        "turn_id": chance.choice(["t0", "t1", "t2"]),
        "through_turn": "t0",
        "messages": [assistant("more")][: chance.randint(0, 1)],
        "entry_id": chance.choice(entries).id if entries else 1,
        "values": chance.choice([{}, {"v": 1}]),
        "tags": chance.choice([[], ["b"]]),
        "directory": chance.choice(["/a", "/b"]),
        "into": "/a",
        "before": datetime(2020, 1, 1, tzinfo=UTC),
        "count": chance.choice([0, 1, None]),
        "revision": chance.randint(0, 1),
        "thought": "hm",
        "text": chance.choice(["said", "more"]),
        "accepted": True,
        "writer": "w",
        "digest": None,
        "batch": batch,
        "owner": f"owner{number // 40 - 1}",
    }
    wanted = [p.name for p in COMMANDS[name].values() if p.default is p.empty or p.name == "tags"]
    return {each: values[each] for each in wanted[1:]} | {"key": f"k{number}"}


async def test_no_late_repeat_changes_anything(log, target):
    chance, numbers, returned = random.Random(1), count(), []
    names = sorted(COMMANDS.keys() - NEED_MORE) * size(3, 8)
    chance.shuffle(names)

    async def send(name, arguments):
        try:
            return await getattr(log, name)(**arguments)
        except (turnlog.Damaged, turnlog.InternalError):
            raise
        except turnlog.TurnlogError:
            return None

    for name in names:
        if (number := next(numbers)) % 40 == 0:
            sessions = await sessions_of_every_kind(log, number // 40)
        arguments = await arguments_for(log, name, chance.choice(sessions), chance, number)
        if await send(name, arguments):
            returned.append((name, arguments))
    before = await log.read.seal(), sql(target, "SELECT * FROM turnlog_unsent ORDER BY 1")
    for name, arguments in returned:
        answer = await send(name, arguments)
        assert not (answer and answer.created), (name, arguments)
    assert (await log.read.seal(), sql(target, "SELECT * FROM turnlog_unsent ORDER BY 1")) == before
    assert len({name for name, _ in returned}) > len(COMMANDS) * 0.6
