"""One owner's chats, by the ids that clients know.

A chat is a family, and requests go to its selected version. A user's message keeps its id
through every version: that of the turn which first stood at its place.
"""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from sqlalchemy import bindparam, select

import turnlog
from turnlog.domain.aggregates.session import no_such_session
from turnlog.domain.commands.drafts import first_turn_id
from turnlog.domain.values.ids import check_id, derive_id
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.families.table import families
from turnlog.projections.sessions.table import sessions, stored
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View
from turnlog.projections.turns.assignments import owner_and_input
from turnlog.projections.turns.table import turns

REPLY = "reply-"  # Before a turn's id, it is the id of that turn's reply.
_WITH_TURN = Query(
    select(turns.c.session_id)
    .join_from(sessions, turns, turns.c.session_id == sessions.c.id)
    .where(sessions.c.family_id == bindparam("family_id"), turns.c.id == bindparam("turn_id"))
    .order_by(turns.c.position)
)


class Pause(NamedTuple):
    """`approvals` is None until it has been answered."""

    position: int
    client_calls: tuple[str, ...]
    approvals: dict[str, bool] | None = None


class Place(NamedTuple):
    session_id: str
    turn_id: str


class Chats:
    def __init__(self, log: turnlog.Log, runner: turnlog.Runner, owner: str) -> None:
        self.log, self.runner, self.owner = log.for_owner(owner), runner, owner
        self.read, self._whole_log = self.log.read, log

    async def selected(self, chat_id: str) -> str:
        return await self.read._read(_selected, check_id(chat_id, "id"))

    async def selected_unless_new(self, chat_id: str) -> str | None:
        """None if nobody has such a chat."""
        try:
            await self._whole_log.read.session(chat_id)
        except turnlog.NotFound:
            return None
        return await self.selected(chat_id)

    async def turn_of(self, session_id: str, message_id: str) -> turnlog.Turn | None:
        """The turn that has this user's message, or this reply, in a version."""
        for turn_id in dict.fromkeys([message_id, message_id.removeprefix(REPLY)]):
            if turn := await self._turn(session_id, turn_id):
                return turn
        version = await self.read.session(session_id)
        while version.source_id and version.copy_kind == "retry":
            if turn := await self._turn(session_id, first_turn_id(version.id)):
                if (await self.read.alternatives(session_id, turn.id))[0].turn_id == message_id:
                    return turn
            version = await self.read.session(version.source_id)
        return None

    async def first_sent(self, chat_id: str, message_id: str) -> Place | None:
        """Where a user's message first stood, in whichever version."""
        found = await self.read._read(_with_turn, chat_id, message_id)
        return Place(found[0], message_id) if found else None

    async def send(
        self,
        chat_id: str,
        session_id: str | None,
        message_id: str,
        message: JsonObject,
        run_id: str | None = None,
    ) -> Place:
        """One that was sent before is a repeat where it first stood, even after an edit."""
        earlier = await self.first_sent(chat_id, message_id) if session_id else None
        place = earlier or Place(session_id or chat_id, message_id)
        await self.runner.send(*place, message, owner=self.owner, message_id=run_id)
        return place

    async def input_of(self, turn: turnlog.Turn) -> JsonObject:
        return (await self.read._read(owner_and_input, turn.session_id, turn.id))[1]

    async def entry_of(self, session_id: str, turn_id: str) -> turnlog.Entry:
        """The input of a turn that has started."""
        start = (await self.read.turn(session_id, turn_id)).start or 0
        [entry] = await self.read.entries(session_id, before=start + 1, limit=1)
        return entry

    async def retry(
        self,
        session_id: str,
        turn: turnlog.Turn,
        message: JsonObject | None,
        target_id: str | None = None,
    ) -> Place:
        """Requests that race for the same new version name the same target."""
        if target_id is None:
            tried = len(await self.read.alternatives(session_id, turn.id))
            target_id, won = (
                derive_id("version", session_id, turn.id, n, message) for n in (tried, tried - 1)
            )
            # Another request may have made that version since this one found its session.
            if await self.selected((await self.read.session(session_id)).family_id) == won:
                target_id = won
        await self.stop(session_id)
        retried = await self.runner.retry(
            session_id, turn.id, target_id, message=message, owner=self.owner
        )
        return Place(target_id, retried.turn_id)

    async def stop(self, session_id: str, *, queued_too: bool = True) -> None:
        session = await self.read.session(session_id)
        waiting = await self.queued(session_id) if queued_too else []
        for turn_id in filter(None, [*waiting, session.active_turn_id]):
            await self.log.cancel_turn(session_id, turn_id)

    async def queued(self, session_id: str) -> list[str]:
        last = await self.read.turns(session_id, limit=self.log._limits.queued_turns)
        return [turn.id for turn in last if turn.status is turnlog.TurnStatus.QUEUED]

    async def pauses(self, turn: turnlog.Turn) -> list[Pause]:
        found: list[Pause] = []
        after, is_waiting = turn.position, turn.status is turnlog.TurnStatus.WAITING
        while turn.pauses and (
            page := await self.read.events(after=after, session_id=turn.session_id)
        ):
            for event in page:
                if event.name == "TurnPaused":
                    found.append(Pause(event.position, tuple(event.data.get("client_calls", ()))))
                elif event.name == "TurnResumed" and found and found[-1].approvals is None:
                    found[-1] = found[-1]._replace(approvals=event.data.get("approvals", {}))
                if event.name == "TurnEnded" or (is_waiting and len(found) == turn.pauses):
                    return found
            after = page[-1].position
        return found

    async def _turn(self, session_id: str, turn_id: str) -> turnlog.Turn | None:
        try:
            return await self.read.turn(session_id, turn_id)
        except turnlog.NotFound:
            return None


def _with_turn(view: View, chat_id: str, turn_id: str) -> list[str]:
    return view.rows.scalars(_WITH_TURN, family_id=chat_id, turn_id=check_id(turn_id, "id"))


def _selected(view: View, chat_id: str) -> str:
    if stored(view, chat_id)["family_id"] != chat_id:
        raise no_such_session(chat_id)
    return str(view.rows.get(families, chat_id)["current_id"])


async def _of_request(request: Request) -> Chats:
    chats: Chats = request.scope["turnlog.chats"]
    return chats


Own = Annotated[Chats, Depends(_of_request)]
