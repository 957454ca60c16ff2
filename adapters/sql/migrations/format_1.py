"""Format 1: the first tables."""

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.migrations import ddl

TABLES = {
    "bodies": ("position:number* salt:bytes? json:text? erased_by:number?"),
    "events": (
        "position:number* stream:text version:number topic:text state:text time:number "
        "source_time:number? host:text command:number on_behalf_of:text? key:text? "
        "digest:bytes? hash:bytes"
    ),
    "head": ("id:number* format:number position:number time:number unscrubbed:number"),
    "inputs": ("session_id:text* name:text* revision:number content:text? seen:number recent:text"),
    "snapshots": ("stream:text* version:number topic:text state:text"),
    "copies": (
        "id:text* kind:text source_id:text turn_id:text? family_index:number position:number"
    ),
    "creations": (
        "id:text* session_id:text topic_id:text directory:text phase:text settings:number "
        "failure:text? failed:number?"
    ),
    "families": (
        "id:text* current_id:text activity:number active_at:number listed:number "
        "archived:number details:number owner:text? workspace:text?"
    ),
    "messages": ("segment:number* place:number* body:number role:text time:number"),
    "segments": (
        "id:number* session_id:text parent:number? base:number revision:number lead:number? "
        "summary:number?"
    ),
    "sessions": (
        "id:text* presence:text purged:number ready:number version:number root_id:text "
        "family_id:text parent_id:text? parent_turn_id:text? agent:text? owner:text? "
        "origin:text? workspace:text? created:number created_at:number updated_at:number "
        "details:number? heard:number segment:number? length:number revision:number "
        "stamp:number? lead:number? leading:number preview:number? summary:number? turns:number "
        "span_turn_id:text? active_turn_id:text? active_start:number? waiting:number usage:text"
    ),
    "spans": ("segment:number* turn_id:text* start:number stop:number opens:number"),
    "submissions": ("session_id:text* id:text* revision:number status:text host:text"),
    "summaries": (
        "position:number* session_id:text turn_id:text covers:number in_turn:number beneath:number?"
    ),
    "thoughts": ("session_id:text* agent:text* body:number* toolset:text number:number"),
    "turns": (
        "session_id:text* id:text* status:text position:number input:number message_id:text? "
        "number:number? previous_id:text? next_id:text? inferred:number usage:number? "
        "totals:text? started_at:number ended_at:number?"
    ),
    "unfinished": (
        "session_id:text* kind:text* item_id:text* shadowed:number* host:text? turn_id:text? "
        "place:number? position:number"
    ),
    "workspaces": ("directory:text* merged_into:text? removed:number"),
}

_INDEXES = [
    ("events_key", "events", "key", '"key" IS NOT NULL', True),
    ("events_stream", "events", "stream version", None, True),
    ("inputs_conflicts", "inputs", "name session_id", "name < 'current'", False),
    ("copies_source", "copies", "source_id", None, False),
    ("creations_session", "creations", "session_id", None, True),
    ("families_activity", "families", "activity", None, False),
    ("families_archived", "families", "archived activity", "archived = 1", False),
    ("families_owner", "families", "owner activity", "owner IS NOT NULL", False),
    ("families_workspace", "families", "workspace activity", "workspace IS NOT NULL", False),
    ("segments_session", "segments", "session_id revision", None, False),
    ("sessions_family", "sessions", "family_id", None, False),
    ("sessions_parent", "sessions", "parent_id", "parent_id IS NOT NULL", False),
    ("sessions_workspace", "sessions", "workspace", "workspace IS NOT NULL", False),
    ("spans_start", "spans", "segment start", None, False),
    ("submissions_pending", "submissions", "session_id", "status = 'pending'", False),
    ("summaries_turn", "summaries", "session_id turn_id", None, False),
    ("turns_message", "turns", "session_id message_id", "message_id IS NOT NULL", False),
]


def upgrade(connection: Connection) -> None:
    ddl.create_tables(connection, TABLES)
    ddl.create_indexes(connection, _INDEXES)
    connection.run("INSERT INTO turnlog_head VALUES (1, 1, 0, 0, 0)")
