"""What the tests of every framework share."""

import asyncio
import functools
import subprocess
from contextlib import aclosing, asynccontextmanager, contextmanager
from pathlib import Path

from typer.testing import CliRunner

import turnlog
from tests.support import is_postgres, sql
from turnlog.adapters.cli.app import app
from turnlog.adapters.sql.database import CommitInDoubt


def on_asyncio(test):
    """Run an async test under asyncio, as these SDKs need."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def host(target):
    """An open log, which must still verify at the end."""
    async with turnlog.open(target) as log:
        yield log
        verification = await log.read.verify()
        assert verification.ok, verification.problem


def command(*arguments):
    """What a `turnlog` command prints."""
    result = CliRunner().invoke(
        app, [str(argument) for argument in arguments], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.stdout


def as_people_read_it(target, session_id, folder):
    """The output of `turnlog show`, and the report."""
    command("report", target, session_id, "-o", folder / "report.html")
    return command("show", target, session_id), (folder / "report.html").read_text()


def in_order(text, *passages):
    rest = text
    for passage in passages:
        _, found, rest = rest.partition(passage)
        assert found, f"{passage!r} is missing or out of order in:\n{text}"


def holds(target, word):
    """Whether the word is anywhere in the database."""
    if not is_postgres(target):
        # In another process, since closing the file here would drop SQLite's locks on it.
        search = subprocess.run(["grep", "-rqF", word, Path(target).parent], check=False)
        assert search.returncode in (0, 1)
        return search.returncode == 0
    tables = sql(target, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    return any(word in repr(sql(target, f'SELECT * FROM "{name}"')) for (name,) in tables)


def lose_next_answer(log, *, landed):
    """Let the next commit go unanswered, as when a connection breaks."""
    database = log._engine.host.database

    def commit(changes):
        del database.commit, database.writing
        if landed:
            database.commit(changes)
        raise CommitInDoubt("the connection broke")

    @contextmanager
    def writing():
        del database.commit, database.writing
        with database.writing() as connection:
            yield connection
            if not landed:
                raise CommitInDoubt("the connection broke")
        raise CommitInDoubt("the connection broke")

    database.commit, database.writing = commit, writing


def watch_reads(log):
    """A list that gets the `limit` of each transcript that the log is asked for."""
    limits, read = [], log.read.transcript

    async def transcript(session_id, *, limit=None):
        limits.append(limit)
        return await read(session_id, limit=limit)

    log.read.transcript = transcript
    return limits


async def shown(log, session_id, turn_id, until=None):
    """The text that a follower sees, to the turn's end or until it has seen `until`."""
    text = ""
    async with aclosing(log.read.stream(session_id, turn_id)) as chunks:
        async for chunk in chunks:
            text += chunk.data if chunk.kind == "delta" else ""
            if text == until:
                break
    return text


async def admitted(log, session_id):
    while (await log.read.session(session_id)).active_turn_id is None:
        await asyncio.sleep(0.005)
