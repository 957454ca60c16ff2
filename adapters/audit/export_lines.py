"""The lines of an export.

There is a header, a line for each event with its body, optionally a line for each session's
unsent input, and a trailer with the seal. Bodies and states are strings, so they keep their bytes.
"""

from functools import cache
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

_Number = Annotated[int, Field(ge=-(2**62), le=2**62)]
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class _Line(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, ser_json_bytes="hex", val_json_bytes="hex"
    )

    def encoded(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode() + b"\n"


class Header(_Line):
    model_config = ConfigDict(extra="ignore")  # So that a newer format is refused as just that.

    type: Literal["turnlog"] = "turnlog"
    format: Annotated[_Number, Field(gt=0)]
    events: _Number
    key_store: _Text | None = None  # The id of the one that has its keys, if it is encrypted.


class EventLine(_Line):
    type: Literal["event"] = "event"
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
    digest: bytes | None = None
    hash: bytes
    salt: bytes | None = None
    body: _Text | None = None
    erased_by: _Number | None = None


class UnsentLine(_Line):
    type: Literal["unsent"] = "unsent"
    session_id: _Text
    document: _Text


class InputLine(_Line):
    """One part of a session's unsent input, in an export of format 1."""

    type: Literal["input"] = "input"
    session_id: _Text
    name: _Text
    revision: _Number
    content: _Text | None = None
    seen: _Number
    recent: _Text


class RowLine(_Line):
    """A receipt, the time at which an input was typed, or an encrypted input."""

    type: Literal["row"] = "row"
    table: _Text
    values: tuple[_Text | _Number | None, ...]


class Trailer(_Line):
    type: Literal["end"] = "end"
    seal: str
    inputs: int


Line: TypeAlias = Header | EventLine | UnsentLine | InputLine | RowLine | Trailer


def parse(line: bytes) -> Line:
    """Raises `ValueError` for anything else."""
    return _any_line().validate_json(line)


@cache
def _any_line() -> TypeAdapter[Line]:
    return TypeAdapter(Annotated[Line, Field(discriminator="type")])
