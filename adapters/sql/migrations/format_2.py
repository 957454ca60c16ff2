"""Format 2: leases, deltas, one row for each session's unsent input, and new projections.

No event, body or hash changes. Every projection's table is made anew, for a replay to fill.
"""

import json
from typing import Any

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.migrations import ddl, format_1

_KEPT = ("bodies", "events", "head", "inputs")

_TABLES = {
    "annotations": "body:number* position:number* kind:text",
    "copies": (
        "id:text* kind:text source_id:text turn_id:text? family_index:number position:number"
    ),
    "creations": (
        "id:text* session_id:text topic_id:text directory:text phase:text settings:number "
        "owner:text? failure:text? failed:number? host:text? unsettled:number?"
    ),
    "deltas": (
        "session_id:text* turn_id:text* number:number* before:number commit:number version:number "
        "writer:text sequence:number json:text"
    ),
    "families": (
        "id:text* current_id:text activity:number active_at:number imported:number listing:number "
        "archived:number details:number owner:text? workspace:text?"
    ),
    "holds": "family_id:text* held:number position:number",
    "leases": "host:text* expires:number",
    "messages": (
        "segment:number* place:number* body:number placed:number revision:number partial:number "
        "role:text time:number"
    ),
    "request_texts": "session_id:text* version:number* body:number",
    "requests": (
        "session_id:text* turn_id:text* position:number* time:number revision:number parts:text "
        "summary:number? settings:number?"
    ),
    "segments": (
        "id:number* session_id:text parent:number? base:number revision:number "
        "system_message:number? system_count:number summary:number? preview:number?"
    ),
    "sessions": (
        "id:text* presence:text purged:number ready:number version:number root_id:text "
        "family_id:text parent_id:text? parent_turn_id:text? agent:text? owner:text? origin:text? "
        "workspace:text? created:number created_at:number updated_at:number details:number? "
        "user_activity:number replaces:number? segment:number? length:number revision:number "
        "stamp:number? system_message:number? system_count:number preview:number? summary:number? "
        "turns:number span_turn_id:text? active_turn_id:text? active_start:number? waiting:number "
        "usage:text"
    ),
    "snapshots": "stream:text* version:number topic:text state:text",
    "spans": "segment:number* turn_id:text* start:number stop:number opens:number",
    "state": "session_id:text* name:text* version:number body:number",
    "submissions": "session_id:text* id:text* revision:number status:text host:text",
    "summaries": (
        "position:number* session_id:text turn_id:text covers:number in_turn:number beneath:number?"
    ),
    "system_messages": "session_id:text* revision:number* body:number",
    "tags": "family_id:text* tag:text* owner:text? activity:number active_at:number",
    "thoughts": "session_id:text* agent:text* body:number* toolset:text number:number",
    "turns": (
        "session_id:text* id:text* status:text position:number input:number message_id:text? "
        "number:number? previous_id:text? next_id:text? inferred:number usage:number? "
        "totals:text? additions:number reason:number? deadline:text? stopped:number pauses:number "
        "started_at:number ended_at:number?"
    ),
    "unfinished": (
        "session_id:text* kind:text* item_id:text* shadowed:number* host:text? turn_id:text? "
        "place:number? due:number? position:number"
    ),
    "unsent": "session_id:text* version:number conflicts:number padding:text document:text",
    "usage": "owner:text* day:number* name:text* amount:text",
    "usage_additions": "session_id:text* turn_id:text* body:number* totals:text",
    "versions": (
        "position:number* original:number family_id:text session_id:text turn_id:text "
        "source_id:text source_turn_id:text"
    ),
    "workspaces": "directory:text* merged_into:text? removed:number",
}

_INDEXES = [
    ("copies_source", "copies", "source_id", None, False),
    ("creations_owner", "creations", "owner", "owner IS NOT NULL", False),
    ("creations_session", "creations", "session_id", None, True),
    ("creations_unsettled", "creations", "unsettled", "unsettled IS NOT NULL", False),
    ("deltas_commit", "deltas", "commit", None, False),
    ("families_activity", "families", "active_at activity", "listing = 1", False),
    ("families_archived", "families", "archived active_at activity", "archived = 1", False),
    ("families_hidden", "families", "active_at activity", "listing = 0", False),
    (
        "families_owner",
        "families",
        "owner active_at activity",
        "owner IS NOT NULL AND listing = 1",
        False,
    ),
    (
        "families_workspace",
        "families",
        "workspace active_at activity",
        "workspace IS NOT NULL",
        False,
    ),
    ("holds_position", "holds", "position", None, False),
    ("segments_session", "segments", "session_id revision", None, False),
    ("sessions_family", "sessions", "family_id", None, False),
    ("sessions_owner", "sessions", "owner id", "owner IS NOT NULL", False),
    ("sessions_parent", "sessions", "parent_id", "parent_id IS NOT NULL", False),
    ("sessions_workspace", "sessions", "workspace", "workspace IS NOT NULL", False),
    ("spans_start", "spans", "segment start", None, False),
    ("submissions_pending", "submissions", "session_id", "status = 'pending'", False),
    ("summaries_turn", "summaries", "session_id turn_id", None, False),
    ("tags_activity", "tags", "tag active_at activity", None, False),
    ("tags_owner", "tags", "owner tag active_at activity", "owner IS NOT NULL", False),
    ("turns_message", "turns", "session_id message_id", "message_id IS NOT NULL", False),
    ("turns_unstarted", "turns", "session_id", "number IS NULL", False),
    ("unsent_conflicts", "unsent", "session_id", "conflicts > 0", False),
    ("usage_day", "usage", "day", None, False),
    ("versions_original", "versions", "original family_id", None, False),
]


def upgrade(connection: Connection) -> None:
    ddl.add_columns(connection, {"head": "epoch:number=0 commits:number=0"})
    ddl.drop_tables(connection, [table for table in format_1.TABLES if table not in _KEPT])
    ddl.create_tables(connection, _TABLES)
    ddl.create_indexes(connection, _INDEXES)
    for (session_id,) in connection.run("SELECT DISTINCT session_id FROM turnlog_inputs"):
        _move_input(connection, session_id)
    ddl.drop_tables(connection, ["inputs"])


def _move_input(connection: Connection, session_id: str) -> None:
    """Format 1 had a row for each part of an input. Any part with no fixed name is a conflict."""
    mark = "?" if connection.dialect.name == "sqlite" else "$"
    parts = connection.run(
        "SELECT name, revision, content, seen, recent FROM turnlog_inputs "
        f"WHERE session_id = {mark}1",
        [session_id],
    )
    typed: dict[str, Any] = {name: values for name, *values, _ in parts}
    recent = {name: marks.split() for name, *_, marks in parts}
    current, sending = typed.pop("current", [0, None, 0]), typed.pop("sending", None)
    streak, _ = typed.pop("streak", None), typed.pop("receipts", None)
    marks = recent.get("current", []), recent.get("receipts", [])
    document = [current, sending, typed, streak and [streak[0], streak[2]], *marks, 1]
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    connection.run(
        f"INSERT INTO turnlog_unsent VALUES ({mark}1, 1, {len(typed)}, '{' ' * 1002}', {mark}2)",
        [session_id, text],
    )
