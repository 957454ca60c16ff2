"""A projection of the host's own: each step is one transaction in the host's database."""

import inspect
from collections.abc import Callable, Sequence
from typing import TypeAlias

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from turnlog.adapters.audit.feed import LoggedEvent
from turnlog.adapters.followers.tracking import PositionRecorder, Reached
from turnlog.domain.errors import Conflict, InvalidInput

Handler: TypeAlias = Callable[[LoggedEvent, Connection], object]
Reset: TypeAlias = Callable[[Connection], object]

EVENTS_A_TRANSACTION = 50  # Each has a savepoint, and PostgreSQL slows down beyond 64 of those.


class HostProjection:
    def __init__(self, name: str, handler: Handler, reset: Reset | None) -> None:
        for field, function in ("handler", handler), ("reset", handler if reset is None else reset):
            if not callable(function) or inspect.iscoroutinefunction(function):
                raise InvalidInput(f"{field} must be a plain function, not an async one.")
        self.name, self._handler, self._reset = name, handler, reset

    def start(self, connection: Connection) -> None:
        recorder = PositionRecorder(connection)
        recorder.register(self.name)
        if self._reset is not None:
            with connection.begin():
                recorder.lock(self.name)
                self._reset(connection)
                recorder.insert_tracking(Reached(self.name, 0))

    def reached(self, connection: Connection) -> Reached:
        with connection.begin():
            reached = PositionRecorder(connection).reached(self.name)
        if reached is None:
            raise Conflict(f"The position of projection {self.name!r} was deleted. Reset it.")
        return reached

    def handle(self, connection: Connection, events: Sequence[LoggedEvent]) -> None:
        """Do nothing if the events are no longer the next ones, since another host was quicker.

        If the handler raises, the events before that one are committed first.
        """
        recorder, after, failure = PositionRecorder(connection), events[0].position - 1, None
        transaction = connection.begin()
        try:
            position = recorder.lock(self.name) or 0
        except DBAPIError:  # Some databases refuse the slower of two hosts, or tire of waiting.
            transaction.rollback()
            if self.reached(connection).notification_id == after:
                raise
            return
        with transaction:
            if position != after:
                return
            done = None
            for event in events:
                try:
                    self._handle_one(connection, event)
                except Exception as error:
                    error.add_note(
                        f"The projection {self.name!r} stopped at event {event.position} "
                        f"({event.name}). The log is unharmed, and the next run starts there."
                    )
                    if not transaction.is_active or connection.invalidated:
                        raise
                    failure = error
                    break
                done = event
            if done is not None:
                recorder.insert_tracking(Reached(self.name, done.position, done.hash))
        if failure is not None:
            raise failure

    def _handle_one(self, connection: Connection, event: LoggedEvent) -> None:
        with connection.begin_nested() as savepoint:
            answer = self._handler(event, connection)
            if inspect.iscoroutine(answer):
                answer.close()
                raise InvalidInput("handler must be a plain function, not an async one.")
            if not savepoint.is_active:
                raise InvalidInput(
                    "handler must not commit or roll back. Remove that, and reset the projection."
                )

    def require_same_log(self, reached: Reached, there: Sequence[LoggedEvent]) -> None:
        """`there` is the event that the log has at the projection's position, if it has one."""
        if [event.hash for event in there] != [reached.hash]:
            raise Conflict(
                f"The projection {self.name!r} has handled an event {reached.notification_id} that "
                "this log does not have. It followed another log, or a later state. Reset it."
            )
