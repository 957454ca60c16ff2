"""Checks a log against itself, and against a seal, in one snapshot and in bounded memory."""

from contextlib import closing, suppress

from turnlog.adapters.audit.chain import ChainCheck
from turnlog.adapters.audit.comparison import compare_with_replay
from turnlog.adapters.audit.fault import Fault
from turnlog.adapters.audit.replay import Replica
from turnlog.adapters.audit.scanning import all_inputs, all_rows, is_well_typed
from turnlog.adapters.audit.seals import Seal, Sealer
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import PAGE, last_position
from turnlog.adapters.sql.replay import Progress
from turnlog.adapters.sql.tables import KEPT_BY_COMMANDS, head, leases
from turnlog.domain.errors import Damaged
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.unsent import Unsent
from turnlog.projections import inputs
from turnlog.projections.storage.rows import Rows
from turnlog.projections.turns.deltas import deltas


class Verification(Frozen):
    """If it is not `ok`, `problem` names the first fault, and `position` its event if it has one.

    `events` is how many were found sound, and `seal` commits to a log that is `ok`.
    """

    ok: bool
    events: int
    seal: str | None = None
    problem: str | None = None
    position: int | None = None


def verify(database: Database, seal: Seal | None, progress: Progress | None) -> Verification:
    """Damage is a finding. Only a database that cannot be reached raises."""
    sealer = Sealer()
    try:
        with database.reading() as connection:
            chain = ChainCheck(connection, sealer, seal)
            _check_events_and_projections(connection, chain, progress, database.older_format)
            for session_id, unsent in all_inputs(connection, database.older_format):
                check_input(session_id, unsent)
            if database.older_format is None:
                _check_types(connection)
            _check_file(connection)
    except (Fault, Damaged) as fault:
        position = fault.position if isinstance(fault, Fault) else None
        sound = sealer.position if position is None else max(position - 1, 0)
        return Verification(ok=False, events=sound, problem=str(fault), position=position)
    return Verification(ok=True, events=sealer.position, seal=str(sealer.seal))


def check_input(session_id: str, unsent: Unsent) -> str:
    """Unsent input is in no event and under no hash, so only its form can be checked."""
    with suppress(ValueError, TypeError, RecursionError):
        inputs.parse(document := inputs.document_of(unsent))
        return document
    raise Fault(inputs.unreadable(session_id))


def _check_events_and_projections(
    connection: Connection, chain: ChainCheck, progress: Progress | None, older_format: int | None
) -> None:
    """An older format's projections are never read, since its readers replay the events."""
    last = last_position(Rows(connection))
    with closing(Replica()) as replica:
        for page in chain.pages():
            replica.add(page)
            if progress:
                progress(replica.position, last)
        if older_format is None:
            compare_with_replay(connection, replica.connection)


def _check_types(connection: Connection) -> None:
    """These rows are in no event and under no hash, so only their form can be checked."""
    for table in (head, leases, deltas, inputs.unsent, *KEPT_BY_COMMANDS):
        for row in all_rows(connection, table, step=8 if table is inputs.unsent else PAGE):
            if not is_well_typed(table, row):
                raise Fault(f"the row {row[0]!r} of {table.name} is unreadable")


def _check_file(connection: Connection) -> None:
    """Readers also go through indexes, which a walk along the tables never meets."""
    if connection.dialect.name == "sqlite":
        [(verdict,)] = connection.run("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise Fault(f"SQLite finds the file damaged: {' '.join(verdict.split())}")
