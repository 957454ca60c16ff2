"""The cache, the numbering and the unanswered attempts that a host's decisions have in common."""

import threading

from turnlog.adapters.actors.cache import Cache
from turnlog.adapters.sql.database import Database
from turnlog.domain.deciding.keys import Attempt


class HostState:
    """What all of a host's decisions share."""

    def __init__(self, database: Database) -> None:
        self.database, self.cache = database, Cache()
        self.position = 0  # The log is known to reach this far.
        self.in_doubt: dict[tuple[str, str], list[Attempt]] = {}  # By subject and key.
        self._number, self._numbering = 1, threading.Lock()

    def numbers_for(self, commands: int) -> int:
        """The first of this many numbers that no other attempt on this host will have."""
        with self._numbering:
            self._number += commands
            return self._number - commands
