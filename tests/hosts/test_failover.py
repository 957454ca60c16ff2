"""A synchronous replica is promoted in the middle of replies."""

import anyio

import turnlog
from tests.conftest import require_postgres
from tests.postgres_server import PostgresServer
from tests.support import user

WORDS = [f"{n} " for n in range(40)]


async def test_replies_go_on_through_a_promotion(monkeypatch):
    require_postgres()
    monkeypatch.setattr("turnlog.adapters.sql.postgres.liveness.RESTART_GRACE", 0)
    halfway, promoted = anyio.Semaphore(0), anyio.Event()

    async def agent(turn):
        for word in WORDS:
            await turn.emit(word)
            if word == "20 ":
                halfway.release()
                await promoted.wait()

    with PostgresServer() as primary:
        standby = primary.replica()
        servers = f"127.0.0.1:{primary.port},127.0.0.1:{standby.port}"
        target = f"postgresql://turnlog@{servers}/postgres?target_session_attrs=read-write"
        try:
            async with turnlog.open(target) as log, log.runner(agent) as runner:
                for name in "abc":
                    await runner.send(name, "t", user("Count"))
                    await halfway.acquire()
                primary.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
                standby.run("pg_ctl", "-D", "data", "-w", "promote")
                async with turnlog.open(
                    target
                ) as newcomer:  # It recovers, and must find no orphan.
                    promoted.set()
                    for name in "abc":
                        chunks = [chunk async for chunk in newcomer.read.stream(name, "t")]
                        assert chunks[-1].data == "completed"
                        assert chunks[-2].data["content"] == "".join(WORDS)
                    assert (await newcomer.read.verify()).ok
        finally:
            standby.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
            primary.start()
