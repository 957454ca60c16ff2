"""Unsent input as format 1 stored and exported it: a row for each part, told apart by name."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import MetaData, literal_column, select

from turnlog.domain.values.unsent import Streak, Typed, Unsent
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query, number, table, text

slots = table(
    MetaData(),
    "inputs",
    text("session_id", key=True),
    text("name", key=True),
    number("revision"),
    text("content", null=True),
    number("seen"),
    text("recent"),
)
_is_conflict = slots.c.name < literal_column("'current'")  # As its partial index has it.
_CONFLICTS = Query(
    select(*slots.c["session_id", "name"]).where(_is_conflict).order_by(slots.c.name)
)


class Slot(NamedTuple):
    session_id: str
    name: str
    revision: int
    content: str | None
    seen: int
    recent: str


def with_slots(unsent: Unsent, found: Iterable[Slot]) -> Unsent:
    for slot in found:
        typed, marks = Typed(slot.revision, slot.content, slot.seen), tuple(slot.recent.split())
        match slot.name:
            case "current":
                unsent = unsent._replace(current=typed, saves=marks)
            case "sending":
                unsent = unsent._replace(sending=typed)
            case "streak":
                unsent = unsent._replace(streak=Streak(slot.revision, slot.seen))
            case "receipts":
                unsent = unsent._replace(receipts=marks)
            case conflict_id:
                unsent = unsent._replace(conflicts=unsent.conflicts | {conflict_id: typed})
        unsent = unsent._replace(version=1)
    return unsent


def unsent_of(rows: Rows, session_id: str) -> Unsent:
    return with_slots(Unsent(), (Slot(**row) for row in rows.group(slots, session_id)))


def all_conflicts(rows: Rows) -> list[tuple[str, str]]:
    return rows.fetch(_CONFLICTS)
