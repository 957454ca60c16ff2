"""The tables of the log itself."""

from sqlalchemy import Column, LargeBinary, MetaData

from turnlog.projections import projector  # noqa: F401  (declares every projection's tables)
from turnlog.projections.inputs import typed_times
from turnlog.projections.receipts import receipts
from turnlog.projections.storage.schema import (
    NUMBER,
    Assigned,
    derived,
    index,
    number,
    position,
    primary,
    table,
    text,
)
from turnlog.projections.turns import deltas  # noqa: F401  (declares every projection's tables)


def counter(name: str, assigned: Assigned | None = None) -> Column[int]:
    return Column(name, NUMBER, nullable=False, server_default="0", info={"assigned": assigned})


head = table(
    primary,
    "head",
    number("id", key=True),  # There is one row.
    number("format"),
    number("position"),
    number("time"),
    position("unscrubbed"),  # That of an erasure whose traces may still be in the files.
    counter("epoch"),  # Rises when rows change under streams that do not, so that hosts reload.
    counter("commits"),  # Rises with every commit, whether or not it has events.
    counter("erasures", Assigned.POSITION),  # Rises, to its position, with an event that erases.
    text("key_store", null=True),  # The id of the one that has its keys, if it is encrypted.
)

leases = table(primary, "leases", text("host", key=True), number("expires"))

events = table(
    primary,
    "events",
    number("position", key=True),
    text("stream"),
    number("version"),
    text("topic"),
    text("state"),
    number("time"),
    number("source_time", null=True),
    text("host"),
    number("command"),  # The host's count of commands; a command's events share it.
    text("on_behalf_of", null=True),
    text("key", null=True),
    Column("digest", LargeBinary),
    Column("hash", LargeBinary, nullable=False),
)
index("events_stream", events.c.stream, events.c.version, unique=True)
index("events_key", events.c.key, unique=True, where=events.c.key.is_not(None))

caches = MetaData()
snapshots = table(
    caches,
    "snapshots",
    text("stream", key=True),
    number("version"),
    text("topic"),
    text("state"),
)

PRIMARY = tuple(primary.sorted_tables)
KEPT_BY_COMMANDS = (receipts, typed_times)
"""Beside the history, and with no text. A copy of the log takes their rows as they are."""
DERIVED = tuple(derived.sorted_tables)
SEARCH_TABLES = "turnlog_search_terms", "turnlog_search_progress"  # Made when asked for.
