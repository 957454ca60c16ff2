"""Applies events to every projection. Live commits and replays both come through here."""

from collections.abc import Sequence
from functools import cache

from turnlog.domain.aggregates.aggregate import Event
from turnlog.projections import (
    catalog,
    creations,
    inputs,
    lineage,
    recovery,
    scratchpads,
    sessions,
    summaries,
    transcripts,
    turns,
)
from turnlog.projections.storage.projection import Handler, Place
from turnlog.projections.storage.rows import Rows

# A projection may read what those before it have written for the same event.
_IN_ORDER = (
    sessions,
    summaries,
    transcripts,
    turns,
    scratchpads,
    lineage,
    catalog,
    creations,
    inputs,
    recovery,
)


def project(rows: Rows, events: Sequence[tuple[Event, Place]]) -> None:
    streams = {event.originator_id for event, _ in events}
    ids = [stream.removeprefix("session:") for stream in streams if stream.startswith("session:")]
    rows.preload(sessions.sessions, ids)
    for event, place in events:
        for handler in _handlers(type(event)):
            handler(rows, event, place)


@cache
def _handlers(kind: type[Event]) -> list[Handler]:
    return [
        handler
        for module in _IN_ORDER
        for kinds, handler in module.projection.handlers
        if issubclass(kind, kinds)
    ]
