"""What a reader sees: projection rows, the bodies they point at, and which hosts are alive."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from turnlog.domain.values import jsontext
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, damaged


class View(NamedTuple):
    """One consistent moment. In a view of the past, `rows` is a replay and `log` the present."""

    rows: Rows
    log: Rows
    is_alive: Callable[[str], bool]
    until: int | None = None  # In a view of the past, its last position.
    owner: str | None = None  # If it is set, the view shows this owner's sessions alone.
    now: Callable[[], int] = int  # The database's clock.
    format: int | None = None  # The stored format, if it is an older one.

    @property
    def is_replay(self) -> bool:
        """Whether the rows lie in another database than the bodies, so no query can join them."""
        return self.rows is not self.log

    def texts(self, positions: Sequence[int]) -> list[str | None]:
        """The JSON text of each body, or None for one that was erased."""
        return [body.json for body in bodies.get(self.log, positions)]

    def values(self, positions: Sequence[int], erased: str) -> list[Any]:
        """The value of each body. An erased one reads as the JSON text `erased`."""
        return decoded(positions, self.texts(positions), erased)

    def by_position(self, positions: Sequence[int], erased: str) -> dict[int, Any]:
        return dict(zip(positions, self.values(positions, erased), strict=True))

    def value(self, position: int, joined: str | None, erased: str) -> Any:
        """The value of a body whose text a query may have brought along."""
        if joined is None:
            return self.values([position], erased)[0]
        return decoded([position], [joined], erased)[0]


def decoded(positions: Sequence[int], texts: Sequence[str | None], erased: str) -> list[Any]:
    """The values of bodies, each of which must be of the same type as `erased`."""
    kind = type(jsontext.decode(erased))
    values = []
    for position, body in zip(positions, texts, strict=True):
        try:
            value = jsontext.decode(erased if body is None else body)
        except (ValueError, TypeError):
            value = None
        if type(value) is not kind:
            raise damaged(f"the body at position {position} is unreadable")
        values.append(value)
    return values
