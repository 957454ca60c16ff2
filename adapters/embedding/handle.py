"""What every group of the log's methods shares: the way to the host."""

import copy
from collections.abc import Awaitable, Callable
from typing import Any, Self

from turnlog.adapters.actors.engine import Engine
from turnlog.adapters.actors.ticket import Order
from turnlog.adapters.embedding.reader import Reader
from turnlog.adapters.embedding.waiters import Waiter
from turnlog.domain.decision import Command, R
from turnlog.domain.ids import check_id, check_optional_id
from turnlog.domain.limits import Limits


class Handle:
    read: Reader

    _engine: Engine
    _limits: Limits
    _waiter: Callable[[], Waiter]
    _on_behalf_of: str | None = None

    def _run(self, command: Command[R], *, firm: bool = False) -> Awaitable[R]:
        order = Order(command, self._on_behalf_of, firm=firm)
        return self._waiter().wait(self._engine, order)

    def _using(self, waiter: Callable[[], Waiter]) -> Self:
        """The same log, for a caller that waits in another way."""
        other = copy.copy(self)
        other._waiter = waiter
        return other


def about(subject: str, key: str | None, field: str = "session_id") -> dict[str, Any]:
    """The checked subject and key of a command."""
    return {"subject": check_id(subject, field), "key": check_optional_id(key, "key")}
