"""Applies events to every projection. Live commits and replays both come through here."""

from collections.abc import Sequence
from functools import cache

from turnlog.domain.aggregates.aggregate import Event
from turnlog.projections import inputs, recovery
from turnlog.projections.families import table as families
from turnlog.projections.families import versions
from turnlog.projections.sessions import creations, lineage, scratchpads, state
from turnlog.projections.sessions import handlers as session_handlers
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Handler, Moment
from turnlog.projections.storage.rows import Rows
from turnlog.projections.transcripts import annotations, requests, summaries
from turnlog.projections.transcripts import segments as transcripts
from turnlog.projections.turns import assignments, usage
from turnlog.projections.turns import table as turns

# Those before `session_handlers` see the session's row as it was before the event.
_IN_ORDER = (
    summaries.projection,
    transcripts.projection,
    turns.projection,
    versions.projection,
    usage.projection,
    session_handlers.projection,
    turns.usage_projection,
    scratchpads.projection,
    lineage.projection,
    families.projection,
    creations.projection,
    inputs.projection,
    recovery.projection,
    assignments.projection,
    annotations.projection,
    state.projection,
    requests.projection,
)


def project(rows: Rows, events: Sequence[tuple[Event, Moment]]) -> None:
    """Replay a page of events, reading the rows of all their sessions at once."""
    streams = {event.originator_id for event, _ in events}
    ids = [stream.removeprefix("session:") for stream in streams if stream.startswith("session:")]
    rows.preload(sessions, ids)
    for event, moment in events:
        for handler in handlers_of(type(event)):
            handler(rows, event, moment)


@cache
def handlers_of(kind: type[Event]) -> list[Handler]:
    return [
        handler
        for projection in _IN_ORDER
        for kinds, handler in projection.handlers
        if issubclass(kind, kinds)
    ]
