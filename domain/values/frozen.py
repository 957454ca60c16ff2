"""The base of events, aggregates, commands and results."""

from typing import Annotated, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, SkipValidation

_T = TypeVar("_T")

Verbatim: TypeAlias = Annotated[_T, SkipValidation]
"""Marks a field of stored text, which pydantic must neither copy nor judge."""


class Frozen(BaseModel):
    """An immutable value."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
