"""Each store behind one shape: a context that gives, for a conversation's id, its `append`.

All run at their default durability, which for SQLite's stores is WAL with `synchronous=FULL`.
"""

import sqlite3
from contextlib import asynccontextmanager, closing

from agents import SQLiteSession
from agents.extensions.memory import AdvancedSQLiteSession, SQLAlchemySession
from pydantic_ai.conversation import Conversation
from pydantic_ai.messages import ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai_harness.conversation_store import SqliteConversationStore
from sqlalchemy.ext.asyncio import create_async_engine

import turnlog
from turnlog.adapters.frameworks.openai_agents import TurnlogSession


def require_full_sync_by_default(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE probe (x)")
        if connection.execute("PRAGMA synchronous").fetchone() != (2,):
            raise SystemExit("This SQLite does not default to synchronous=FULL, as the peers need.")


@asynccontextmanager
async def turnlog_adapter(target):
    async with turnlog.open(target) as log:

        async def conversation(name):
            return TurnlogSession(name, log).add_items

        yield conversation


@asynccontextmanager
async def _agents_sessions(make):
    sessions = []

    async def conversation(name):
        sessions.append(make(name))
        return sessions[-1].add_items

    yield conversation
    for session in sessions:
        session.close()


def sqlite_session(path):
    return _agents_sessions(lambda name: SQLiteSession(name, path))


def advanced_session(path):
    return _agents_sessions(lambda name: advanced(name, path))


def advanced(name, path):
    return AdvancedSQLiteSession(session_id=name, db_path=path, create_tables=True)


def async_engine(target):
    if str(target).startswith("postgresql"):
        url, _, schema = target.replace("postgresql", "postgresql+asyncpg").partition("?options=")
        settings = {"server_settings": {"search_path": schema.rpartition("%3D")[2]}}
        return create_async_engine(url, connect_args=settings)
    return create_async_engine(f"sqlite+aiosqlite:///{target}", connect_args={"timeout": 60})


@asynccontextmanager
async def sqlalchemy_session(target):
    engine = async_engine(target)

    async def conversation(name):
        session = SQLAlchemySession(name, engine=engine, create_tables=True)
        await session.get_items()
        return session.add_items

    yield conversation
    await engine.dispose()


@asynccontextmanager
async def conversation_store(path):
    store = SqliteConversationStore(database=path)

    async def conversation(name):
        held = Conversation(conversation_id=name)

        async def append(items):
            held.messages.extend(map(_as_pydantic_ai, items))
            await store.save(held)

        return append

    yield conversation


def _as_pydantic_ai(item):
    if item["role"] == "user":
        return ModelRequest(parts=[UserPromptPart(item["content"])])
    return ModelResponse(parts=[TextPart(item["content"])])
