"""Finding the families that an owner's erasure or an expiry covers, a page at a time."""

from sqlalchemy import bindparam, select, tuple_

from turnlog.projections.families.table import IS_HIDDEN, IS_LISTED, families
from turnlog.projections.receipts import receipts
from turnlog.projections.sessions.creations import creations
from turnlog.projections.sessions.table import UNPURGED, sessions
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View

_PAGE = 200
_OF_OWNER = Query(
    select(*sessions.c["id", "family_id"])
    .where(sessions.c.owner == bindparam("owner"), sessions.c.id > bindparam("after"), UNPURGED)
    .order_by(sessions.c.id)
    .limit(_PAGE)
)
_its_session = (
    select(sessions.c.id).where(sessions.c.id == creations.c.session_id).scalar_subquery()
)
_its_owner = (
    select(sessions.c.owner).where(sessions.c.id == creations.c.session_id).scalar_subquery()
)
_UNSTARTED = Query(
    select(creations.c.id).where(
        creations.c.owner == bindparam("owner"), _its_owner.is_distinct_from(creations.c.owner)
    )
)
_ALL_UNSTARTED = Query(select(creations.c.id).where(_its_session.is_(None)))
_moment = families.c["active_at", "activity"]
_IDLE = [
    Query(
        select(*_moment, families.c.id)
        .where(listing, tuple_(*_moment) > tuple_(given("at"), given("after")))
        .where(families.c.active_at < given("before"))
        .order_by(*_moment)
        .limit(_PAGE)
    )
    for listing in (IS_LISTED, IS_HIDDEN)
]


def unstarted_creations(view: View, owner: str | None) -> list[str]:
    """An owner's, or everybody's."""
    if owner is None:
        return view.rows.scalars(_ALL_UNSTARTED)
    return view.rows.scalars(_UNSTARTED, owner=owner)


def is_spent(view: View, subject: str, key: str) -> bool:
    return view.log.find(receipts, subject, key) is not None


def families_of(view: View, after: str | None, *, owner: str) -> tuple[list[str], str | None]:
    found = view.rows.fetch(_OF_OWNER, owner=owner, after=after or "")
    return list({family_id: None for _, family_id in found}), found[-1][0] if len(
        found
    ) == _PAGE else None


def idle_families(
    view: View, after: tuple[int, int] | None, *, before: int
) -> tuple[list[str], tuple[int, int] | None]:
    at, position = after or (-(2**62), 0)
    asked = {"at": at, "after": position, "before": before}
    found = sorted(row for query in _IDLE for row in view.rows.fetch(query, **asked))[:_PAGE]
    return [row[2] for row in found], found[-1][:2] if len(found) == _PAGE else None
