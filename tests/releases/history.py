"""A history with every kind of event in it, and everything that the readers say of a log.

`python -m tests.releases.history` writes the current format's fixture, if it has none yet.
"""

import asyncio
import json
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

import turnlog
from tests.postgres_server import PostgresServer
from tests.support import assistant, call, result, system, user
from turnlog.adapters.api.waiters import async_waiter
from turnlog.adapters.sql import formats

HERE = Path(__file__).parent
AWKWARD = {"z": None, "a": [1.0, -0.0, 2**80], "text": "NUL \0, lone \ud800, \U0001f600, 'quoted'"}


def write_history(log):
    _turns(log)
    _copies(log)
    _saves(log)
    _inputs(log)
    _creations(log)
    _product(log)
    _sent(log)
    log.create_session("forgotten", title="Secret")
    log.record("forgotten", [user("shared"), assistant("kept")], turn_id="t1")
    log.record("forgotten", [user("private")], turn_id="t2")
    log.branch("forgotten", "t1", "survivor")
    log.purge("forgotten")


def _sent(log):
    """A runner's turn that waits after an answer, a receipt and a secret."""

    async def agent(turn):
        await turn.append([call(f"c{turn.pauses}")])
        await turn.pause()

    async def run():
        async with log._async._using(async_waiter).runner(agent, attempts=2) as runner:
            await runner.send("sent", "t", user("Book it, with hunter2"), owner="u1")
            async for _ in runner._log.read.stream("sent", "t"):
                pass
            await runner.answer("sent", "t", pause=1, approvals={"c0": False}, owner="u1")

    with ThreadPoolExecutor(1) as thread:  # The caller may be running a loop of its own.
        thread.submit(asyncio.run, run()).result()
    log.release("sent", key="changes nothing")
    log.redact_text("sent", "hunter2")


def _turns(log):
    log.create_session("trip", title="Lisbon", owner="u1", metadata=AWKWARD)
    log.append("trip", [system("Be brief.")], key="first")
    log.on_behalf_of("u1").admit_turn("trip", "t1", user("Plan a weekend"), message_id="m1")
    log.spawn_child("trip", "scout", agent="scout")
    with log.turn("scout", "t1", user("Find a hotel")):
        log.think("scout", "Near the river", agent="scout")
    log.think("unstored", AWKWARD["text"], agent="scout", toolset="extra:0", root_id="trip")
    log.append("trip", [call("c1", "c2"), result("c1"), AWKWARD])
    log.admit_turn("trip", "t2", user("And food?"), queue=True)
    log.admit_turn("trip", "t3", user("Never mind"), queue=True)
    log.retract_turn("trip", "t3")
    log.pause_turn("trip", "t1")
    log.resume_turn("trip", "t1")
    log.finish_turn("trip", "t1", status="failed", usage={"tokens": 12, "model": "small"})
    log.dismiss_call("trip", "c2")
    log.compact("trip", user("A weekend was planned."), through_turn="t1")
    log.finish_turn("trip", "t2")
    log.update_session("trip", title="Lisbon in May")
    log.archive("trip")
    log.restore("trip")
    batch = log.batch().at(datetime(2020, 1, 2, tzinfo=UTC))
    batch.create_session("long", origin="import")
    batch.append(
        "long", [m for n in range(17) for m in (user(f"{n}?"), assistant(f"{n}."))], group=True
    )
    log.commit(batch)


def _copies(log):
    log.branch("trip", "t1", "branch")
    log.rewind("branch", 1)
    log.archive("branch")
    again = log.retry("trip", "t2", "retry", message=user("And wine?"))
    log.pause_turn("retry", again.turn_id)
    log.admit_turn("retry", "queued", user("Later"), queue=True)
    log.copy_for_retry("trip", "t1", "abandoned")
    log.abandon_copy("abandoned")
    log.copy_for_retry("trip", "t2", "draft")


def _saves(log):
    log.create_session("saved")
    first = log.save_transcript("saved", [system("Old"), user("a"), assistant("b")], writer="w1")
    log.stamp_transcript("saved", writer="mirror", digest=first.baseline.digest)
    rewritten = [system("New"), user("c"), assistant("b")]
    log.save_transcript("saved", rewritten, baseline=first.baseline, rewrite=True)
    log.keep_branch(log.save_transcript("saved", [system("New"), user("kept")]).branch_id)
    log.save_transcript("saved", [system("New"), user("undecided")])
    log.create_session("redacted")
    log.admit_turn("redacted", "t1", user("Pay with 4111"))
    log.append("redacted", [call("pay")])
    log.finish_turn("redacted", "t1", status="failed")
    redacted, baseline = [user("Pay"), call("pay")], log.read.baseline("redacted")
    log.save_transcript("redacted", redacted, baseline=baseline, rewrite=True)


def _inputs(log):
    log.save_input("saved", {"text": "sent"}, revision=0)
    log.begin_submission("saved", "accepted", revision=1)
    log.settle_submission("saved", "accepted", accepted=True)
    log.save_input("saved", {"text": "unsent"}, revision=2)
    log.save_input("saved", {"text": "in conflict"}, revision=2)
    log.begin_submission("saved", "unknown", revision=3)


def _creations(log):
    def interrupted(_):
        raise KeyboardInterrupt

    for directory in ("/", "/merged", "/removed"):
        log.register_workspace(directory)
    log.merge_workspace("/merged", into="/")
    log.remove_workspace("/removed")
    log.reserve_creation("ready", "/merged", settings={"model": "small"}, title="New")
    log.run_creation("ready", lambda _: None)
    log.reserve_creation("unfinished", "/")
    try:
        log.run_creation("unfinished", interrupted)
    except KeyboardInterrupt:
        log.reserve_creation("failed", "/removed")
        log.reserve_creation("dismissed", "/removed")
        log.dismiss_creation("dismissed")


def _product(log):
    log.create_session("chat", title="Porto", owner="u1")
    with log.turn("chat", "t1", user("My PIN is 1234"), deadline=600, notes={"via": "web"}) as turn:
        log.record_request("chat", [system("Today"), user("My PIN is 1234")], settings={"n": 1})
        turn.emit("Half a")
        turn.usage = {"tokens": 5, "cost": 0.1}
        log.cancel_turn("chat", "t1", reason="Enough")
    log.add_usage("chat", "t1", {"cost": 0.2})
    asked, answered = log.read.entries("chat")
    log.annotate("chat", answered.id, {"thumbs": "down"})
    log.finish_turn("again", log.retry("chat", "t1", "again").turn_id)
    log.select_version("chat")
    log.update_session("chat", tags=["pinned"])
    log.put_state("chat", {"kept": AWKWARD, "dropped": 1})
    log.put_state("chat", {}, remove=["dropped"])
    log.hold("chat")
    log.release("chat")
    log.redact("chat", asked.id, replacement=user("My PIN is gone"))
    log.hold("trip")


def readings(read):
    readers = ("session", "transcript", "context", "entries", "turns", "baseline", "scratchpads")
    readers += ("state", "requests")
    relatives = ("family", "children", "copies")
    found = {
        "seal": read.seal(),
        "catalog": read.catalog(archived=None).items,
        "recovery": read.recovery(),
        "usage": read.usage(),
        "workspaces": read.workspaces(),
        "thoughts of unstored": read.scratchpads("unstored"),
        "past of forgotten": read.at(read.position() - 5).transcript("forgotten"),
        "events": [
            (e.position, e.name, e.time, e.on_behalf_of, e.body) for e in read.events(bodies=True)
        ],
    }
    for name in ("ready", "unfinished", "failed", "dismissed"):
        found[f"creation {name}"] = read.creation(name)
    for session in read.sessions():
        for reader in (*readers, "input"):
            found[f"{reader} of {session.id}"] = getattr(read, reader)(session.id)
        for reader in relatives:
            found[f"{reader} of {session.id}"] = [s.id for s in getattr(read, reader)(session.id)]
    return json.loads(json.dumps(found, default=_plain))


def _plain(value):
    return dict(value) if isinstance(value, BaseModel) else value.isoformat()


def _write_fixture(folder, name, target, dump):
    with turnlog.open_blocking(target) as log:
        write_history(log)
    (folder / f"{name}.sql").write_text(dump(), encoding="utf-8")
    with turnlog.open_reader(target) as read:
        lines = (f"{json.dumps(name)}: {json.dumps(v)}" for name, v in readings(read).items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    folder = HERE / f"format_{formats.current()}"
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, PostgresServer() as server:
        path = Path(scratch) / "log.db"

        def sqlite_dump():
            with closing(sqlite3.connect(path)) as connection:
                return "\n".join(connection.iterdump()) + "\n"

        def postgres_dump():
            """Tables alone, without the schema's name or any settings, to load into any schema."""
            options = "--inserts", "--no-owner", "--table=turnlog_*"
            lines = server.run("pg_dump", *options, server.url()).splitlines()
            noise = ("--", "\\", "SET ", "SELECT pg_catalog")
            kept = (line for line in lines if line and not line.startswith(noise))
            return "\n".join(kept).replace(" public.", " ") + "\n"

        _write_fixture(folder, "sqlite", path, sqlite_dump)
        _write_fixture(folder, "postgres", server.url(), postgres_dump)
        with turnlog.open_reader(path) as read, (folder / "export.jsonl").open("wb") as file:
            read.export(file, inputs=True)


if __name__ == "__main__":
    main()
