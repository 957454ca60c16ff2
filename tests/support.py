"""Messages, raw SQL and shared samples for the tests."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parent.parent
SAMPLES = PROJECT.parent / "shared/samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the public sample files")


def system(text):
    return {"role": "system", "content": text}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def call(*call_ids):
    function = {"name": "look_up", "arguments": "{}"}
    calls = [{"id": call_id, "type": "function", "function": function} for call_id in call_ids]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def result(call_id, text="done"):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


async def converse(log, session_id, *turn_ids):
    """Run a completed turn for each id: the user says "ask ID", and hears "answer ID"."""
    for turn_id in turn_ids:
        await log.admit_turn(session_id, turn_id, user(f"ask {turn_id}"))
        await log.append(session_id, [assistant(f"answer {turn_id}")], turn_id=turn_id)
        await log.finish_turn(session_id, turn_id)


def exchanges(*turn_ids):
    """The transcript that `converse` leaves."""
    return [m for t in turn_ids for m in (user(f"ask {t}"), assistant(f"answer {t}"))]


def is_postgres(target):
    return str(target).startswith("postgresql:")


def sql(target, statement, *parameters):
    """Run one statement behind turnlog's back. Parameters are written `?` on both databases."""
    if is_postgres(target):
        import psycopg

        with psycopg.connect(target, autocommit=True) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(target, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()
