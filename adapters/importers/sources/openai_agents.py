"""OpenAI Agents' `SQLiteSession` and `AdvancedSQLiteSession`. Items are stored as they are.

Each branch of an `AdvancedSQLiteSession` is a version, and the one with the newest item shows.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from turnlog.adapters.importers.conversation import Conversation, Origin, Step, is_input, usable_id
from turnlog.adapters.importers.reading.json_records import parse_object
from turnlog.adapters.importers.reading.sqlite_copy import Database
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.domain.values.jsontext import JsonObject

ORIGIN = Origin("openai-agents")

_SESSIONS = """
    SELECT session_id, created_at FROM agent_sessions
    UNION ALL
    SELECT DISTINCT session_id, NULL FROM agent_messages
    WHERE session_id NOT IN (SELECT session_id FROM agent_sessions)
"""
_ITEMS = "SELECT id, message_data, created_at FROM agent_messages WHERE session_id IS ? ORDER BY id"
_BRANCHES = """
    SELECT branch_id, message_id FROM message_structure WHERE session_id IS ?
    ORDER BY sequence_number
"""

_Item = tuple[JsonObject, datetime | None]


def recognises_database(database: Database) -> bool:
    return "message_data" in database.columns("agent_messages")


def read_database(database: Database, report: Report) -> Iterator[Conversation]:
    has_branches = "branch_id" in database.columns("message_structure")
    for session in database.rows(_SESSIONS):
        given = session["session_id"]
        place = database.file.place._replace(part=f"session {given}")
        with report.skipping(place):
            time = time_of(session["created_at"])
            conversation = Conversation(ORIGIN, usable_id(given), place, time=time)
            items: dict[object, _Item] = {}
            for row in database.rows(_ITEMS, given):
                try:
                    items[row["id"]] = parse_object(row["message_data"]), time_of(row["created_at"])
                except Unreadable as problem:
                    part = f"session {given}, row {row['id']}"
                    report.leave_out(place._replace(part=part), str(problem))
            links = database.rows(_BRANCHES, given) if has_branches else []
            _add_branches(conversation, items, links)
            yield conversation


def _add_branches(
    conversation: Conversation, items: dict[object, _Item], links: list[JsonObject]
) -> None:
    """Each branch is a version, and rows that are in none make one more. The latest is shown."""
    branches: defaultdict[object, list[object]] = defaultdict(list)
    for link in links:
        branches[link["branch_id"]].append(link["message_id"])
    linked = {link["message_id"] for link in links}
    paths = [*branches.values(), [row_id for row_id in items if row_id not in linked]]
    below: defaultdict[Step | None, list[Step]] = defaultdict(list)
    steps: dict[object, Step] = {}
    for path in paths:
        parent = None
        for row_id in filter(items.__contains__, path):
            item, time = items[row_id]
            step = next((each for each in below[parent] if each.message == item), None)
            if step is None:
                step = Step(item, parent, time, is_input(item))
                below[parent].append(step)
                conversation.steps.append(step)
            parent = steps[row_id] = step
    conversation.rearranged = sum(map(bool, paths)) > 1
    conversation.end_at_leaf(steps[next(reversed(items))] if items else None)
