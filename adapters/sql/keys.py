"""Finding the command that a key names.

A caller's key is stored with the command's first event. A key that the log makes up is stored
nowhere, so that it costs nothing until it is needed: it says where the attempt would be.
"""

import re
import zlib

from sqlalchemy import bindparam, select

from turnlog.adapters.sql import records
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import events
from turnlog.domain import jsontext
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query

_ATTEMPT = re.compile(r"attempt-([0-9a-f]+)-([0-9]{1,18})-([0-9]{1,18})-[0-9a-f]+")
_BY_KEY = Query(select(events).where(events.c.key == bindparam("key")))


def stored_key(subject: str, key: str) -> str:
    return jsontext.encode([subject, key])


def attempt_key(subject: str, host: str, command: int, position: int) -> str:
    return f"attempt-{host}-{command}-{position}-{zlib.crc32(subject.encode()):x}"


def landed(rows: Rows, subject: str, key: str) -> Record | None:
    """The first event of the attempt that a made-up key names, if that attempt committed."""
    match = _ATTEMPT.fullmatch(key)
    record = records.at(rows, int(match[3])) if match else None
    if record and key == attempt_key(subject, record.host, record.command, record.position):
        return record
    return None


def first_event(rows: Rows, subject: str, key: str) -> Record | None:
    found = rows.fetch(_BY_KEY, key=stored_key(subject, key))
    return Record._make(found[0]) if found else landed(rows, subject, key)


def is_attempt(key: str) -> bool:
    return _ATTEMPT.fullmatch(key) is not None
