"""An event as it is stored, and the hashes that chain it to its stream and to its body."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from turnlog.adapters.sql.tables import events, head
from turnlog.domain.values import jsontext
from turnlog.projections.storage.projection import Moment
from turnlog.projections.storage.rows import Rows, Sql, damaged
from turnlog.projections.storage.schema import Query, given

PAGE = 200  # Larger pages keep enough objects alive to bring on full garbage collections.


class Record(NamedTuple):
    position: int
    stream: str
    version: int
    topic: str
    state: str
    time: int
    source_time: int | None
    host: str
    command: int
    on_behalf_of: str | None
    key: str | None
    digest: bytes | None
    hash: bytes

    @property
    def moment(self) -> Moment:
        if self.source_time is None:
            return Moment(self.position, self.time)
        return Moment(self.position, self.source_time, imported=True)


def body_digest(salt: bytes, text: bytes) -> bytes:
    return sha256(salt + text).digest()


def chain_hash(previous: bytes, fields: tuple[object, ...], digest: bytes | None) -> bytes:
    """The hash of an event, from its first eleven fields. Empty `previous` starts a stream."""
    lines = "\n".join(["" if field is None else str(field) for field in fields])
    return sha256(f"{previous.hex()}\n{lines}\n{digest.hex() if digest else ''}".encode()).digest()


_c = events.c
_RANGE = Query(
    select(events)
    .where(_c.position > given("after"), _c.position <= given("until"))
    .order_by(_c.position)
    .limit(given("limit"))
)
_other = events.alias("other")
_COMMAND_END = Query(
    select(_other.c.position - 1)
    .where(_other.c.position > given("position"))
    .where(
        (_other.c.host != bindparam("host"))
        | ~_other.c.command.between(given("first"), given("end") - 1)
    )
    .order_by(_other.c.position)
    .limit(1)
)
_HEAD = Query(select(head.c.position))
LAST_POSITION = Query(select(func.max(_c.position)))


def page(sql: Sql | Rows, after: int, until: int = 2**62, limit: int = PAGE) -> list[Record]:
    return list(map(Record._make, sql.fetch(_RANGE, after=after, until=until, limit=limit)))


def pages(sql: Sql | Rows, after: int, until: int) -> Iterator[list[Record]]:
    """Every record after one position and up to another. A gap is damage."""
    while after < until:
        found = page(sql, after, until)
        if not found or found[-1].position != after + len(found):
            present = {record.position for record in found}
            missing = next(p for p in range(after + 1, until + 1) if p not in present)
            raise damaged(f"the event at position {missing} is missing")
        yield found
        after = found[-1].position


def at(sql: Sql | Rows, position: int) -> Record | None:
    return next(iter(page(sql, position - 1, position)), None)


def end_of_command(sql: Sql | Rows, record: Record) -> int:
    """The position of the last event of the command that wrote this one."""
    return end_of_commands(sql, record.position, record.host, record.command, record.command + 1)


def end_of_commands(sql: Sql | Rows, position: int, host: str, first: int, end: int) -> int:
    """Where a run of events ends that a host's commands from `first` up to `end` wrote."""
    asked = {"position": position, "host": host, "first": first, "end": end}
    last = int(sql.fetch(LAST_POSITION)[0][0])  # Read first, since the log may grow meanwhile.
    return min([last, *(before for (before,) in sql.fetch(_COMMAND_END, **asked))])


def stored_key(subject: str, key: str) -> str:
    return jsontext.encode([subject, key])


def last_position(sql: Sql | Rows) -> int:
    """As the head row has it, in any format."""
    found = sql.fetch(_HEAD)
    if len(found) != 1 or type(found[0][0]) is not int:
        raise damaged(f"the row of {head.name} is unreadable")
    return found[0][0]
