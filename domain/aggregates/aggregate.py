"""What all events and aggregates share."""

from abc import abstractmethod
from typing import Any, ClassVar, Self

from pydantic import Field

from turnlog.domain.values.frozen import Frozen

_set = object.__setattr__


class Event(Frozen):
    """A fact in one aggregate's stream.

    The class name and `schema_version` are the stored name, and a field left at its default is
    not stored, so names and defaults are part of the format. Fields hold structure and ids.
    Text goes in `body`, which is stored apart so that it can be erased; a replay never sees it.
    """

    schema_version: ClassVar[int] = 1

    originator_id: str = Field(exclude=True)
    originator_version: int = Field(exclude=True)
    body: str | None = Field(default=None, exclude=True)

    @property
    def subject(self) -> str:
        """The id of the aggregate that this happened to."""
        return self.originator_id.partition(":")[2]

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        """The positions that its fields hold. They must be settled before it can be stored."""
        return ()

    @property
    def erases(self) -> tuple[int, ...]:
        """The positions of the bodies that it blanks."""
        return ()

    @classmethod
    def upcast(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Turn the fields of an older `version` into those of the next one."""
        raise ValueError(f"{cls.__name__} has no version {version}")


class Aggregate(Frozen):
    """The state that decisions need: no text, and nothing that grows with history.

    Version 0 is an aggregate to which nothing has happened yet.
    """

    stream_kind: ClassVar[str]

    id: str
    version: int = 0

    @abstractmethod
    def changes(self, event: Event) -> dict[str, Any]:
        """The fields that an event changes, with their new values."""

    def evolve(self, event: Event) -> Self:
        """As `model_copy` would make it, at half the cost."""
        state = self.__dict__ | self.changes(event)
        state["version"] = event.originator_version
        after = object.__new__(type(self))
        _set(after, "__dict__", state)
        _set(after, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(after, "__pydantic_extra__", None)
        _set(after, "__pydantic_private__", None)
        return after
