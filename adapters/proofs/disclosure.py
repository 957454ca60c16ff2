"""Which events and which texts belong in the proof of a conversation.

The prover asks this of the log. The checker asks it of what the file holds, and so finds both
what is missing and what is foreign.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from turnlog.adapters.audit import conversation
from turnlog.adapters.audit.conversation import Origin, is_a, positions_of, records_at
from turnlog.adapters.audit.replay import Replica
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session import no_such_session
from turnlog.projections.sessions.lineage import copies
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows
from turnlog.projections.transcripts import segments, summaries

ERASURES = (events.TextErased, events.MessageRedacted)
ABOUT_SHARED_TEXT = (*ERASURES, events.NotesMerged)
"""Events that any session which shares a message may record about it."""


class Scope(NamedTuple):
    """The events to replay for a conversation.

    `sessions` are the session and all below it, oldest first. `own` are their events and their
    thoughts. `positions` adds the events that those rest on, whose text is not theirs.
    """

    sessions: list[str]
    lineage: dict[str, Origin]
    own: list[int]
    positions: list[int]


class Disclosure(NamedTuple):
    """The positions of all events of a proof, and of those whose bodies it must show."""

    positions: list[int]
    bodies: set[int]


def scope_of(log: Rows, session_id: str) -> Scope:
    origin = conversation.origin_of(log, session_id)
    if origin is None:
        raise no_such_session(session_id)
    members = _with_descendants(log, session_id, origin)
    lineage = conversation.lineage_of(log, members)
    own = [p for member in members for p in positions_of(log, f"session:{member}")]
    root = positions_of(log, f"root:{origin.root_id}")
    thoughts = [r.position for r in records_at(log, root) if _is_thought_in(r, members)]
    # A stream is given from its start, so that its chain shows nothing to be left out.
    positions = {*own, *root[: bisect_right(root, max(thoughts, default=0))]}
    for other, last in _reach(lineage).items():
        positions.update(positions_of(log, f"session:{other}", last))
        if lineage[other].source_id:
            positions.update(positions_of(log, f"copy:{other}")[:1])
    oldest_first = sorted(members, key=lambda id: (id != session_id, lineage[id].position))
    return Scope(oldest_first, lineage, sorted(own + thoughts), sorted(positions))


def disclosure_of(log: Rows, replayed: Rows, scope: Scope) -> Disclosure:
    """`replayed` holds the projections of the scope's events."""
    shown = set()
    for record in records_at(log, scope.own):
        if record.digest is not None:
            shown.add(record.position)
        elif isinstance(event := event_of(record), events.MessagePlaced) and event.shared:
            shown.add(event.shared)
    shown.update(_inherited_bodies(replayed, scope.sessions[0]))
    shown.update(conversation.notes_on(log, shown))
    positions, unseen = {*scope.positions, *shown}, shown
    while erasures := set(filter(None, bodies.erased_by(log, unseen).values())):
        # An erasure's own body is a replacement, which may have been erased in its turn.
        positions |= erasures
        unseen = {r.position for r in records_at(log, sorted(erasures)) if r.digest} - shown
        shown = shown | unseen
    return Disclosure(sorted(positions), shown)


def replay_part(replica: Replica, page: Sequence[Record]) -> None:
    """Replay the events of a proof, but no deletion: a deleted conversation can be proved too."""
    skipped = (events.SessionDeleted, events.SessionPurged, *ERASURES)
    conversation.replay_alone(replica, [record for record in page if not is_a(record, *skipped)])


def _inherited_bodies(replayed: Rows, session_id: str) -> list[int]:
    """The messages and summaries that a session began with. Only a copy has any."""
    if replayed.find(copies, session_id) is None:
        return []
    began = segments.as_it_began(replayed, replayed.get(sessions, session_id))
    covering = replayed.scalars(summaries.STACK, top=began["summary"] or 0)
    return segments.bodies_of(replayed, began) + covering


def _with_descendants(log: Rows, session_id: str, origin: Origin) -> set[str]:
    """A child that only ever thought has no parent on record, and counts as its root's."""
    below = defaultdict(list)
    for member in conversation.members_of(log, origin.family_id):
        if member.id != member.root_id:
            below[member.parent_id or member.root_id].append(member.id)
    found, waiting = {session_id}, [session_id]
    while waiting:
        children = below.pop(waiting.pop(), [])
        found.update(children)
        waiting += children
    return found


def _reach(lineage: dict[str, Origin]) -> dict[str, int]:
    """How far each stream is needed: a source's up to its copy, and a parent's only to exist."""
    reach = {session_id: origin.position for session_id, origin in lineage.items()}
    for origin in lineage.values():
        if origin.source_id:
            reach[origin.source_id] = max(reach[origin.source_id], origin.position)
    return reach


def _is_thought_in(record: Record, session_ids: set[str]) -> bool:
    event = event_of(record)
    return isinstance(event, ThoughtAppended) and event.session_id in session_ids
