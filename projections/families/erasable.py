"""Finding the families that an owner's erasure or an expiry covers, a page at a time."""

from sqlalchemy import bindparam, select, tuple_

from turnlog.domain.values.states import CopyKind, Presence, RecoveryKind
from turnlog.projections.families.table import IS_HIDDEN, IS_LISTED, families, holds
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.creations import creations
from turnlog.projections.sessions.lineage import OF_SOURCE, copies
from turnlog.projections.sessions.table import FAMILY, UNPURGED, sessions
from turnlog.projections.storage.rows import Row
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
_UNSTARTED = Query(
    select(creations.c.id).where(creations.c.owner == bindparam("owner"), _its_session.is_(None))
)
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


def unstarted_creations(view: View, owner: str) -> list[str]:
    return view.rows.scalars(_UNSTARTED, owner=owner)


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


def preview_expiry(view: View, before: int) -> tuple[list[str], list[str]]:
    """The sessions that an expiry would purge, and the held families that it would skip."""
    purged: set[str] = set()
    held: list[str] = []
    cursor = None
    while True:
        ids, cursor = idle_families(view, cursor, before=before)
        view.rows.preload(holds, ids)
        for family_id in ids:
            covered = _covered(view, family_id)
            if any((view.rows.find(holds, each) or {}).get("held") for each in covered):
                held.append(family_id)
            else:
                purged.update(*covered.values())
        if cursor is None:
            return sorted(purged), sorted(held)


def _covered(view: View, family_id: str) -> dict[str, list[str]]:
    """The sessions of a family and of its unkept recovery branches, by family."""
    rows, covered, waiting = view.rows, {}, [family_id]
    while waiting:
        members = rows.whole(sessions, FAMILY, id=(family_id := waiting.pop()))
        covered[family_id] = [member["id"] for member in members]
        for member in members:
            for copy in rows.whole(copies, OF_SOURCE, id=member["id"]):
                if copy["kind"] == CopyKind.RECOVERY and _is_unkept(view, copy["id"], member):
                    waiting.append(copy["id"])
    return covered


def _is_unkept(view: View, branch_id: str, source: Row) -> bool:
    """A deleted branch has left the recovery table. It went with its source if that is gone."""
    if Presence(view.rows.get(sessions, branch_id)["presence"]).gone:
        return Presence(source["presence"]).gone
    return bool(
        view.rows.find(unfinished, branch_id, RecoveryKind.RECOVERY_BRANCH.value, branch_id, 0)
    )
