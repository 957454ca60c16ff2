"""docker-agent's `session.db`, of any version. Rows are put back into the shape of its JSON."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from turnlog.adapters.importers.conversation import Conversation, Scratchpad, usable_id, without
from turnlog.adapters.importers.reading.json_records import parse, parse_object
from turnlog.adapters.importers.reading.sqlite_copy import Database
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.adapters.importers.sources.docker_agent import conversation_of
from turnlog.domain.values.jsontext import JsonObject

_ITEMS = "SELECT * FROM session_items WHERE session_id = ? ORDER BY position, rowid"
_THOUGHTS = """
    SELECT * FROM think_scratchpad WHERE root_id = ?
    ORDER BY session_id, agent_name, toolset_key, seq
"""


def recognises_database(database: Database) -> bool:
    columns = database.columns("sessions")
    has_items = "item_type" in database.columns("session_items")
    return {"id", "created_at"} <= columns and ("messages" in columns or has_items)


def read_database(database: Database, report: Report) -> Iterator[Conversation]:
    return _Sessions(database, report).conversations()


class _Sessions:
    def __init__(self, database: Database, report: Report) -> None:
        self._database, self._report = database, report
        self._has_items = bool(database.columns("session_items"))
        parent = "parent_id" if "parent_id" in database.columns("sessions") else "NULL"
        rows = database.rows(f"SELECT id, {parent} AS parent FROM sessions ORDER BY rowid")
        self._parents = {row["id"]: row["parent"] or None for row in rows}
        self._children: defaultdict[object, list[str]] = defaultdict(list)
        for session_id, parent_id in self._parents.items():
            self._children[parent_id].append(session_id)
        self._thinking = self._ids_in("think_scratchpad", "root_id")
        self._delegated = self._ids_in("session_items", "subsession_id")
        self._unread = set(self._parents)
        self._family: list[str] = []  # The sessions read for the conversation in hand.

    def conversations(self) -> Iterator[Conversation]:
        roots = [
            session_id
            for session_id, parent_id in self._parents.items()
            if parent_id not in self._parents and session_id not in self._delegated
        ]
        for session_id in (*roots, *self._parents):
            if session_id in self._unread:
                place = self._place(session_id)
                if self._parents[session_id]:
                    self._report.warn(place, "Its parent is missing, so it stands on its own.")
                with self._report.skipping(place):
                    yield self._conversation(session_id)
                self._pass_over_descendants(session_id)
        for root_id in sorted(self._thinking - self._parents.keys(), key=str):
            self._report.skip(
                self._place(root_id), "Its thoughts are here, but the session is not."
            )

    def _conversation(self, root_id: str) -> Conversation:
        self._family.clear()
        conversation = conversation_of(self._session(root_id), self._place(root_id))
        for session_id in self._family:
            if session_id in self._thinking:
                conversation.scratchpads += self._scratchpads(session_id)
        return conversation

    def _session(self, session_id: str) -> JsonObject:
        self._unread.discard(session_id)
        self._family.append(session_id)
        row = self._database.rows("SELECT * FROM sessions WHERE id IS ?", session_id)[0]
        rows = self._database.rows(_ITEMS, session_id) if self._has_items else []
        if rows:
            items = [self._item(item) for item in rows]
        else:
            items = parse(row.get("messages") or "null", self._place(session_id)) or []
            if not isinstance(items, list):
                raise Unreadable("Its messages are not a list.", self._place(session_id))
            self._unread -= {*_embedded_ids(items)}
        for child_id in self._children[session_id]:
            if child_id in self._unread:  # It is still running, so no item names it yet.
                items.append({"sub_session": self._session(child_id)})
        return without(row, "messages") | {"id": usable_id(session_id), "messages": items}

    def _item(self, row: dict[str, Any]) -> JsonObject:
        place = self._place(f"{row['session_id']}, position {row['position']}")
        used = ("id", "session_id", "position", "message_json", "summary_text", "subsession_id")
        item = {name: cell for name, cell in without(row, *used).items() if cell is not None}
        match row.get("item_type"):
            case "message":
                try:
                    return item | {"message": {"message": parse_object(row.get("message_json"))}}
                except Unreadable as problem:
                    self._report.leave_out(place, str(problem))
            case "summary":
                return item | {"summary": row.get("summary_text")}
            case "subsession" if row.get("subsession_id") in self._unread:
                return item | {"sub_session": self._session(row["subsession_id"])}
            case "subsession" if row.get("subsession_id") not in self._parents:
                self._report.warn(place, "This sub-session was deleted from the database.")
        return without(row, "id", "session_id", "position")

    def _scratchpads(self, root_id: str) -> Iterator[Scratchpad]:
        def pad_of(row: dict[str, Any]) -> tuple[str, str, str]:
            agent, toolset = row.get("agent_name") or "root", row.get("toolset_key") or "cfg:0"
            return usable_id(row["session_id"]), usable_id(agent), usable_id(toolset)

        for pad, rows in groupby(self._database.rows(_THOUGHTS, root_id), pad_of):
            yield Scratchpad(*pad, [row.get("thought") or "" for row in rows])

    def _pass_over_descendants(self, session_id: str) -> None:
        """Those of a skipped session are skipped with it, and are no conversations of their own."""
        waiting, seen = [session_id], {session_id}
        while waiting:
            children = set(self._children[waiting.pop()]) - seen
            seen |= children
            waiting += children
        self._unread -= seen

    def _ids_in(self, table: str, column: str) -> set[str]:
        if column not in self._database.columns(table):
            return set()
        return {
            row[column] for row in self._database.rows(f"SELECT DISTINCT {column} FROM {table}")
        }

    def _place(self, session: object) -> Place:
        return self._database.file.place._replace(part=f"session {session}")


def _embedded_ids(items: object) -> Iterator[str]:
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict) and isinstance(inner := item.get("sub_session"), dict):
            yield str(inner.get("id"))
            yield from _embedded_ids(inner.get("messages"))
