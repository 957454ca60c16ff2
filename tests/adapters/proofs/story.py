"""A log with a branch to prove. Every text that its proof must not disclose says SECRET."""

import io
import json

import turnlog
from tests.support import assistant, call, converse, result, system, user


async def tell(log):
    await log.create_session("other", title="SECRET title")
    await log.append("other", [user("SECRET of another conversation")])

    await log.create_session("source", title="SECRET title", metadata={"SECRET": 1})
    await log.append("source", [system("Be brief"), user("SECRET that was rewound")])
    await log.rewind("source", 1)
    await converse(log, "source", "t1", "t2")
    await log.think("source", "SECRET thought", agent="planner")
    await log.compact("source", user("So far: t1"), through_turn="t1")
    async with log.turn("source", "t3", user("SECRET of a later turn")):
        await log.spawn_child("source", "source/helper", agent="helper")
        await log.append("source/helper", [user("SECRET of the source's child")])
    await log.compact("source", user("SECRET summary"), through_turn="t3")

    await log.put_state("source", {"plan": "SECRET state"})
    await log.record_request("source", [user("SECRET request")], settings={"model": "SECRET"})
    _, _, _, asked, answered, later = await log.read.entries("source")
    await log.annotate("source", later.id, {"SECRET": "note"})
    await log.redact("source", later.id, replacement=user("SECRET replacement"))

    await log.branch("source", "t2", "branch")
    await log.append("source", [user("SECRET after the branch")])
    async with log.turn("branch", "t4", user("Plan it: é \0 \ud800 \u2028 😀")):
        sent = [*await log.read.context("branch"), user("Only in the request")]
        await log.record_request("branch", sent, settings={"model": "scripted"})
        await log.put_state("branch", {"step": 1})
        await log.think("branch", "Ask the helper", agent="planner")
        await log.append("branch", [call("c1")])
        await log.spawn_child("branch", "branch/helper", agent="helper")
        await converse(log, "branch/helper", "h1")
        await log.think("branch/helper", "Look it up", agent="helper")
        await log.think("unstored", "Only a thought", agent="scout", root_id="branch")
        await log.append("branch", [result("c1"), assistant("Planned")], notes=[None, {"cost": 2}])
    await log.retry("branch", "t4", "branch-v2", message=user("SECRET of another version"))
    await log.annotate("source", asked.id, {"quote": "SECRET that the redaction erases"})
    await log.redact("source", asked.id, replacement=user("SECRET first replacement"))
    await log.redact("branch-v2", asked.id, replacement=user("a question"))
    await log.annotate("branch-v2", answered.id, {"thumbs": "up"})
    await log.append("other", [user("SECRET again")])


async def proof_of(read, session_id, key, **options):
    file = io.BytesIO()
    await read.prove(session_id, file, key=key.path, **options)
    return file.getvalue()


def check(proof, key, **options):
    return turnlog.check_proof(io.BytesIO(proof), verifier=key.verifier, **options)


def taken_apart(proof):
    """The header, and the events. Each has its body's line, if any, as `body`."""
    lines, events = iter(proof.split(b"\n")[:-1]), []
    header = json.loads(next(lines))
    for event in map(json.loads, lines):
        events.append(event | {"body": next(lines)} if "salt" in event else event)
    return header, events


def put_together(header, events):
    """As a careful forger would, with the header's count put right."""
    lines = [json.dumps(header | {"events": len(events)}).encode()]
    for event in events:
        lines.append(json.dumps({n: v for n, v in event.items() if n != "body"}).encode())
        lines += [event["body"]] if "body" in event else []
    return b"\n".join(lines) + b"\n"
