"""Which texts of purged sessions other sessions still rest on."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from turnlog.projections import lineage, summaries
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.rows import Rows
from turnlog.projections.transcripts import bodies_of, segments


class Retention(NamedTuple):
    """Of the bodies that some sessions ever included, those that may go and those that stay."""

    free: set[int]
    retained: set[int]
    retained_by: set[str]


def retention_of(
    rows: Rows, purging: set[str], own_bodies: Callable[[str], Iterable[int]]
) -> Retention:
    """A body stays while an unpurged session has included it, as its owner or through a copy.

    What a copy inherited from a purged source goes with the last copy that held it.
    """

    def is_purged(session_id: str) -> bool:
        return session_id in purging or bool(rows.get(sessions, session_id)["purged"])

    included = {body for session_id in purging for body in own_bodies(session_id)}
    purged_line = set(purging)
    held: dict[str, set[int]] = {}
    for copy_id in purging:
        if next(_sources(rows, copy_id), copy_id) in purging:
            continue  # It is no copy, or its source has included all that it inherited.
        inherited = _inherited_bodies(rows, copy_id)
        included |= inherited
        for source in _sources(rows, copy_id):
            if not is_purged(source):
                held.setdefault(source, set()).update(inherited)
                break
            purged_line.add(source)
            inherited.difference_update(own_bodies(source))
    for heir in _heirs(rows, purged_line, is_purged):
        held.setdefault(heir, set()).update(_inherited_bodies(rows, heir) & included)
    retained = set().union(*held.values())
    return Retention(included - retained, retained, {holder for holder in held if held[holder]})


def _sources(rows: Rows, session_id: str) -> Iterator[str]:
    """The session that this one was copied from, then that one's source, and so on."""
    while copy := rows.find(lineage.copies, session_id):
        session_id = copy["source_id"]
        yield session_id


def _heirs(rows: Rows, purged: set[str], is_purged: Callable[[str], bool]) -> Iterator[str]:
    """The nearest unpurged copies. Their own copies can hold nothing of this that they do not."""
    seen, waiting = set(purged), list(purged)
    while waiting:
        for copy_id in rows.scalars(lineage.OF_SOURCE, id=waiting.pop()):
            if copy_id not in seen:
                seen.add(copy_id)
                if is_purged(copy_id):
                    waiting.append(copy_id)
                else:
                    yield copy_id


def _inherited_bodies(rows: Rows, copy_id: str) -> set[int]:
    """The messages and summaries that a copy began with."""
    first = rows.get(segments, rows.get(sessions, copy_id)["created"])
    began = {"id": copy_id, "segment": first["id"], "length": first["base"], "lead": first["lead"]}
    return {*bodies_of(rows, began), *rows.scalars(summaries.STACK, top=first["summary"] or 0)}
