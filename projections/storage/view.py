"""What a reader sees: projection rows, the bodies they point at, and which hosts are alive."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, LargeBinary, select

from turnlog.domain import jsontext
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Among, Query, number, primary, table, text

bodies = table(
    primary,
    "bodies",
    number("position", key=True),  # That of the event which brought it.
    Column("salt", LargeBinary),
    text("json", null=True),
    number("erased_by", null=True),  # The position of the event that erased it.
)

_TEXTS = Query(
    select(bodies.c.position, bodies.c.json).where(
        Among(bodies.c.position, "positions"),
        bodies.c.json.is_not(None) | bodies.c.erased_by.is_not(None),
    )
)


class View(NamedTuple):
    """One consistent moment. In a view of the past, `rows` is a replay and `log` the present."""

    rows: Rows
    log: Rows
    is_alive: Callable[[str], bool]
    until: int | None = None  # In a view of the past, its last position.

    def texts(self, positions: Sequence[int]) -> list[str | None]:
        """The JSON text of each body, or None for one that was erased."""
        if not positions:
            return []
        found: dict[int, str | None] = dict(
            self.log.fetch(_TEXTS, positions=jsontext.encode(positions))
        )
        try:
            return [found[position] for position in positions]
        except KeyError as missing:
            raise damaged(f"the body at position {missing} is missing") from None

    def values(self, positions: Sequence[int], erased: str) -> list[Any]:
        """The value of each body. An erased one reads as the JSON text `erased`."""
        kind = type(jsontext.decode(erased))
        values = []
        for position, body in zip(positions, self.texts(positions), strict=True):
            try:
                value = jsontext.decode(erased if body is None else body)
            except (ValueError, TypeError):
                value = None
            if type(value) is not kind:
                raise damaged(f"the body at position {position} is unreadable")
            values.append(value)
        return values

    def by_position(self, positions: Sequence[int], erased: str) -> dict[int, Any]:
        return dict(zip(positions, self.values(positions, erased), strict=True))
