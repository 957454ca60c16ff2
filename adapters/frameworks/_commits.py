"""Writing for a framework, which has no way to repeat a command with a key."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from uuid import uuid4

import turnlog
from turnlog.adapters.runner.settling import settled
from turnlog.domain.commands.links import LINK
from turnlog.domain.values.jsontext import JsonObject


class Change:
    """A batch that commits only if a session is still as it was read. None is an unused id.

    `revision` is what the transcript's will be afterwards.
    """

    def __init__(
        self, log: turnlog.Log, session_id: str, session: turnlog.SessionInfo | None
    ) -> None:
        self._log = log
        self._versions: dict[str, int] = {}
        self.session_id, self.session = session_id, session
        self.revision = session.revision if session else 0
        self.batch = log.batch()
        self.rely_on(session_id, session)

    def rely_on(self, session_id: str, session: turnlog.SessionInfo | None) -> None:
        self._versions[session_id] = session.version if session else 0
        self.batch.expect(session_id, version=self._versions[session_id])

    def rewind(self, count: int) -> None:
        self.batch.rewind(self.session_id, count)
        self.revision += 1

    def add(self, messages: Sequence[JsonObject], is_input: Callable[[JsonObject], bool]) -> None:
        """Add messages. Unless a turn is under way, each input opens one."""
        if messages and self.session and self.session.active_turn_id:
            self.batch.append(self.session_id, messages)
            self.revision += 1
            return
        starts = [n for n, message in enumerate(messages) if n == 0 or is_input(message)]
        for start, end in pairwise([*starts, len(messages)]):
            turn_id = f"turn-{uuid4().hex[:20]}" if is_input(messages[start]) else None
            self.batch.record(self.session_id, messages[start:end], turn_id=turn_id)
            self.revision += 1

    async def commit(self) -> bool:
        """False if another writer came first, so that the caller must read and decide again."""
        try:
            await settled(lambda key: self._log.commit(self.batch, key=key))
        except (turnlog.Conflict, turnlog.Deleted):
            if await self._is_current():
                raise
            return False
        return True

    async def _is_current(self) -> bool:
        for session_id, version in self._versions.items():
            try:
                if (await self._log.read.session(session_id)).version != version:
                    return False
            except turnlog.NotFound:
                continue
            except turnlog.Deleted:
                return False
        return True


def link(batch: turnlog.Batch, source: turnlog.SessionInfo, copy_id: str) -> None:
    """Let a redaction in either session reach the messages that the other has stored again.

    The source keeps its time, so that being copied does not put off its expiry.
    """
    batch.put_state(copy_id, {LINK + source.id: True})
    batch.at(source.updated_at).put_state(source.id, {LINK + copy_id: True})
    batch.at(None)


async def erase(log: turnlog.Log, session_id: str) -> None:
    """What a framework means by deleting. Under a hold, the text stays until it is purged."""
    try:
        await settled(lambda key: log.purge(session_id, force=True, key=key))
    except turnlog.Held:
        await settled(lambda key: log.delete(session_id, force=True, key=key))
