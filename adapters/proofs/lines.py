"""The lines of the proof of one conversation.

There is a header, and then a line for each event. An event that has a `salt` is followed by its
body, exactly as stored, on a line of its own. So only bodies can be long, and a reader can hash
one before it holds it in memory.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from turnlog.adapters.sql.records import Record, chain_hash

VERSION = 1
OPENING = b'{"type":"turnlog-proof"'
LONGEST_LINE = 4 * 2**20  # Of a header or an event.

_Number = Annotated[int, Field(ge=-(2**62), le=2**62)]
_Text = Annotated[str, Field(pattern=r"^[^\x00\n]+$")]
_Hash = Annotated[bytes, Field(min_length=32, max_length=32)]


class _Line(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, ser_json_bytes="hex", val_json_bytes="hex"
    )

    def encoded(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode() + b"\n"


class Header(_Line):
    model_config = ConfigDict(extra="ignore")  # So that a newer version is refused as just that.

    type: Literal["turnlog-proof"]
    version: Annotated[_Number, Field(gt=0)]
    session: _Text
    events: _Number
    checkpoint: str


class EventLine(_Line):
    """An event's columns, the hash before it in its stream, and its inclusion path."""

    position: _Number
    stream: _Text
    version: _Number
    topic: _Text
    state: _Text
    time: _Number
    source_time: _Number | None = None
    host: _Text
    command: _Number
    on_behalf_of: _Text | None = None
    key: _Text | None = None
    digest: _Hash | None = None
    previous: _Hash | None = None
    hash: _Hash
    path: Annotated[list[_Hash], Field(max_length=63, fail_fast=True)]
    # The length is fixed, or the start of a body could be passed off as the end of its salt.
    salt: Annotated[bytes, Field(min_length=16, max_length=16)] | None = None
    erased_by: _Number | None = None

    @property
    def record(self) -> Record:
        return Record._make(getattr(self, name) for name in Record._fields)

    def matches_hash(self) -> bool:
        fields = self.record[:-2]
        return self.hash == chain_hash(self.previous or b"", fields, self.digest)
