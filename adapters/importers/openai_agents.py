"""The file of OpenAI Agents' `SQLiteSession`. Items are stored exactly as they are."""

from collections.abc import Iterator

from turnlog.adapters.importers.conversation import Conversation, Origin, usable_id
from turnlog.adapters.importers.json_records import parse
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sqlite_copy import Database
from turnlog.adapters.importers.times import time_of

ORIGIN = Origin("openai-agents")

_SESSIONS = """
    SELECT session_id, created_at FROM agent_sessions
    UNION ALL
    SELECT DISTINCT session_id, NULL FROM agent_messages
    WHERE session_id NOT IN (SELECT session_id FROM agent_sessions)
"""
_ITEMS = "SELECT id, message_data, created_at FROM agent_messages WHERE session_id IS ? ORDER BY id"


def recognises_database(database: Database) -> bool:
    return "message_data" in database.columns("agent_messages")


def read_database(database: Database, report: Report) -> Iterator[Conversation]:
    for session in database.rows(_SESSIONS):
        given = session["session_id"]
        place = database.file.place._replace(part=f"session {given}")
        with report.skipping(place):
            time = time_of(session["created_at"])
            conversation = Conversation(ORIGIN, usable_id(given), place, time=time)
            for row in database.rows(_ITEMS, given):
                row_place = place._replace(part=f"session {given}, row {row['id']}")
                if not isinstance(item := parse(row["message_data"], row_place), dict):
                    raise Unreadable("The item is not a JSON object.", row_place)
                conversation.add(item, time_of(row["created_at"]))
            yield conversation
