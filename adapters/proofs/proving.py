"""Writing the proof of one conversation."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import BinaryIO

from turnlog.adapters.audit.conversation import hash_of, pages_at, records_at
from turnlog.adapters.audit.export import check_file, flush, write
from turnlog.adapters.audit.replay import Replica
from turnlog.adapters.proofs.disclosure import Disclosure, disclosure_of, replay_part, scope_of
from turnlog.adapters.proofs.lines import LONGEST_LINE, VERSION, EventLine, Header
from turnlog.adapters.proofs.merkle import Tree
from turnlog.adapters.proofs.signer import KeyPath, Signer, tree_of
from turnlog.adapters.sql import records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.replay import Progress, reporting_damage
from turnlog.domain.errors import LimitExceeded
from turnlog.domain.values.ids import check_id
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, damaged


def prove(
    database: Database,
    session_id: str,
    file: BinaryIO,
    key: KeyPath,
    since: str | None,
    progress: Progress | None,
) -> str:
    """Write the proof, and return its signed checkpoint. Every event is checked on its way out."""
    check_id(session_id, "id")
    check_file(file)
    with ExitStack() as snapshot:
        with Signer.locked(key) as signer:
            connection = snapshot.enter_context(database.reading())
            disclosure = _disclosure(Rows(connection), session_id)
            tree = tree_of(Rows(connection), progress)
            checkpoint = signer.sign(tree, since)
        header = Header(
            type="turnlog-proof",
            version=VERSION,
            session=session_id,
            events=len(disclosure.positions),
            checkpoint=str(checkpoint),
        )
        write(file, header.encoded())
        for line in _event_lines(connection, tree, disclosure):
            write(file, line)
    flush(file)
    return checkpoint.note


def _disclosure(log: Rows, session_id: str) -> Disclosure:
    with reporting_damage("a row is not as turnlog wrote it"), closing(Replica()) as replica:
        scope = scope_of(log, session_id)
        for page in pages_at(log, scope.positions):
            replay_part(replica, page)
        return disclosure_of(log, Rows(replica.connection), scope)


def _event_lines(connection: Connection, tree: Tree, disclosure: Disclosure) -> Iterator[bytes]:
    log = Rows(connection)
    last_seen: dict[str, tuple[int, bytes]] = {}
    for record in records_at(log, disclosure.positions):
        with reporting_damage(f"the event at position {record.position} is unreadable"):
            version, previous = last_seen.get(record.stream, (0, None))
            if version != record.version - 1:
                previous = hash_of(log, record.stream, record.version - 1)
            last_seen[record.stream] = record.version, record.hash
            path = tree.inclusion_path(record.position - 1)
            line = EventLine(**record._asdict(), previous=previous, path=path)
            if not line.matches_hash():
                raise damaged(f"the event at position {record.position} does not match its hash")
        text = None
        if record.position in disclosure.bodies:
            line.salt, text, line.erased_by = _body_of(connection, record)
        encoded = line.encoded()
        if len(encoded) > LONGEST_LINE:
            raise LimitExceeded(
                f"The event at position {record.position} is too large for a proof, whose lines "
                f"hold {LONGEST_LINE:,} bytes apart from bodies. Hand over an export instead."
            )
        yield encoded if text is None else encoded + text + b"\n"


def _body_of(
    connection: Connection, record: Record
) -> tuple[bytes | None, bytes | None, int | None]:
    """Its salt and text, or else what erased it. Bodies can be large, so they come one by one."""
    for body in bodies.stored(connection, connection.dialect.name, [record.position]):
        if body.text is None and body.erased_by is not None:
            return None, None, body.erased_by
        if body.text is not None and isinstance(body.salt, bytes):
            if records.body_digest(body.salt, body.text) == record.digest:
                return body.salt, body.text, None
    raise damaged(f"the body at position {record.position} is missing or was changed")
