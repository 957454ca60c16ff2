"""Which bodies of purged sessions other sessions still rest on."""

from collections.abc import Collection

from turnlog.projections import lineage, summaries
from turnlog.projections.rows import Rows
from turnlog.projections.sessions import sessions
from turnlog.projections.transcripts import bodies_of, segments


def owners_and_heirs(rows: Rows, purging: Collection[str]) -> tuple[set[str], set[str]]:
    """The purged sessions whose text may now go, and the unpurged copies that may hold some of it.

    The owners include purged sources, since what is being purged may have been their last heir.
    The search stops at an heir, whose own copies can hold nothing of this that it does not.
    """

    def is_purged(session_id: str) -> bool:
        return session_id in purging or bool(rows.get(sessions, session_id)["purged"])

    owners, sources = set(purging), set(purging)
    for session_id in purging:
        copy = rows.find(lineage.copies, session_id)
        while copy and copy["source_id"] not in sources:
            sources.add(copy["source_id"])
            copy = rows.find(lineage.copies, copy["source_id"])
    owners.update(filter(is_purged, sources))
    heirs, seen, waiting = set(), set(owners), list(owners)
    while waiting:
        for copy_id in rows.scalars(lineage.OF_SOURCE, id=waiting.pop()):
            if not is_purged(copy_id):
                heirs.add(copy_id)
            elif copy_id not in seen:
                seen.add(copy_id)
                waiting.append(copy_id)
    return owners, heirs


def inherited_bodies(rows: Rows, copy_id: str) -> set[int]:
    """The messages and summaries that a copy began with."""
    first = rows.get(segments, rows.get(sessions, copy_id)["created"])
    began = {"id": copy_id, "segment": first["id"], "length": first["base"], "lead": first["lead"]}
    return {*bodies_of(rows, began), *rows.scalars(summaries.STACK, top=first["summary"] or 0)}
