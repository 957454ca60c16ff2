"""A projection's position, kept in the host's own database so that it commits with its rows."""

from contextlib import suppress
from dataclasses import dataclass

from eventsourcing.persistence import Tracking, TrackingRecorder
from sqlalchemy import BigInteger, Column, Connection, MetaData, String, Table, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from turnlog.domain.errors import InvalidInput

_positions = Table(
    "turnlog_projection_positions",
    MetaData(),
    Column("name", String(256), primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("hash", String(64), nullable=False),
)
_c = _positions.c


@dataclass(frozen=True)
class Reached(Tracking):
    """The last event that a projection has handled. Its hash tells one log from another."""

    hash: str = ""


class PositionRecorder(TrackingRecorder):
    """It works in the transaction of a SQLAlchemy connection, to any database."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def register(self, name: str) -> None:
        """Commit the table and the projection's row, unless another host gets there first."""
        try:
            with self._connection.begin():
                _positions.create(self._connection, checkfirst=True)
        except DBAPIError:
            with self._connection.begin():
                _positions.create(self._connection, checkfirst=True)
        with suppress(IntegrityError), self._connection.begin():
            if self.reached(name) is None:
                self._connection.execute(_positions.insert().values(name=name, position=0, hash=""))

    def reached(self, name: str) -> Reached | None:
        row = self._connection.execute(select(_positions).where(_c.name == name)).first()
        return None if row is None else Reached(*row)

    def max_tracking_id(self, application_name: str) -> int | None:
        reached = self.reached(application_name)
        return (reached and reached.notification_id) or None

    def lock(self, name: str) -> int | None:
        """Keep other hosts from this projection until the transaction ends. Gives its position."""
        self._connection.execute(_positions.update().where(_c.name == name).values(hash=_c.hash))
        driver = self._connection.connection.driver_connection
        if getattr(driver, "in_transaction", getattr(driver, "autocommit", 0) is not True) is False:
            raise InvalidInput("engine commits each statement. Give one that has transactions.")
        return self.max_tracking_id(name)

    def insert_tracking(self, tracking: Tracking) -> None:
        self._connection.execute(
            _positions.update()
            .where(_c.name == tracking.application_name)
            .values(position=tracking.notification_id, hash=getattr(tracking, "hash", ""))
        )
