"""Which session was copied from which."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.conversation_copy import CopyCommitted
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query, derived, index, number, position, table, text

copies = table(
    derived,
    "copies",
    text("id", key=True),
    text("kind"),
    text("source_id"),
    text("turn_id", null=True),
    number("family_index"),
    position("position"),
)
index("copies_source", copies.c.source_id)

OF_SOURCE = Query(
    select(copies).where(copies.c.source_id == bindparam("id")).order_by(copies.c.position)
)

projection = Projection()


@projection.on(CopyCommitted)
def _copied(rows: Rows, event: CopyCommitted, at: Moment) -> None:
    rows.insert(
        copies,
        id=event.subject,
        kind=event.kind.value,
        source_id=event.source_id,
        turn_id=event.turn_id,
        family_index=event.index,
        position=at.position,
    )
