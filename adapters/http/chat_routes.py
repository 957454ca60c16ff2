"""The routes that read and change one chat."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

import turnlog
from turnlog.adapters.http import ag_ui
from turnlog.adapters.http.chats import REPLY, Chats, Own
from turnlog.adapters.http.history import FEEDBACK, History, read_page
from turnlog.adapters.http.run_routes import Protocol
from turnlog.domain.context.fitting import without_surrogates

PINNED = "pinned"  # Of a family's tags.

router = APIRouter(prefix="/chat/{id}")


class Changes(BaseModel):
    title: str | None = Field(None, max_length=200)
    pinned: bool | None = None


class Version(BaseModel):
    """One of the `versions` in a reply's metadata."""

    version: str


class Draft(BaseModel):
    text: str = Field(max_length=100_000)


class Feedback(BaseModel):
    feedback: Literal["up", "down"] | None


@router.get("/messages")
async def messages(
    chats: Own,
    id: str,
    limit: Annotated[int, Query(ge=1, le=200, description="In turns.")] = 25,
    cursor: Annotated[int | None, Query(ge=0, le=2**53)] = None,
    protocol: Protocol = "vercel",
) -> History:
    """The selected version's last messages, oldest first."""
    page = await read_page(chats, await chats.selected(id), limit, cursor)
    if protocol == "ag-ui":
        page.messages = [each for message in page.messages for each in ag_ui.messages_of(message)]
    return page


@router.patch("", status_code=204)
async def change(chats: Own, id: str, changes: Changes) -> None:
    """Rename or pin a chat. An empty title gives it back its first message as its name."""
    session = await chats.read.session(await chats.selected(id))
    if changes.title is not None:
        await chats.log.update_session(id, title=changes.title.strip() or None)
    if changes.pinned is not None:
        others = [tag for tag in session.tags if tag != PINNED]
        await chats.log.update_session(id, tags=others + [PINNED] * changes.pinned)


@router.delete("", status_code=204)
async def delete(chats: Own, id: str) -> None:
    """Erase a chat with all its versions. One that is on hold is only deleted."""
    await chats.selected(id)
    try:
        await chats.log.purge(id, force=True)
    except turnlog.Held:
        await chats.log.delete(id, force=True)


@router.put("/version", status_code=204)
async def select_version(chats: Own, id: str, wanted: Version) -> None:
    """Show another version of a turn, in the branch that was last written in."""
    shown = await chats.read.session(await chats.selected(id))
    if shown.state is turnlog.SessionState.RUNNING:
        raise turnlog.Busy("A reply would make its version the selected one again.")
    for session in sorted(await chats.read.family(id), key=lambda each: each.updated_at)[::-1]:
        with suppress(turnlog.NotFound):
            if (await chats.read.turn(session.id, wanted.version)).start is not None:
                await chats.log.select_version(session.id)
                return
    raise turnlog.NotFound("There is no such version.")


@router.get("/draft")
async def draft(chats: Own, id: str) -> Draft:
    """What was typed in this chat and not sent."""
    await chats.selected(id)
    text = ((await chats.read.input(id)).content or {}).get("text")
    return Draft.model_construct(text=without_surrogates(text) if isinstance(text, str) else "")


@router.put("/draft", status_code=204)
async def save_draft(chats: Own, id: str, draft: Draft) -> None:
    await chats.selected(id)
    revision = (await chats.read.input(id)).revision
    await chats.log.save_input(id, draft.model_dump() if draft.text else None, revision=revision)


@router.put("/messages/{message_id}/feedback", status_code=204)
async def give_feedback(chats: Own, id: str, message_id: str, given: Feedback) -> None:
    session_id, entries = await _entries(chats, id, message_id)
    for entry in [each for each in entries[:-1] if FEEDBACK in each.notes] + entries[-1:]:
        await chats.log.annotate(session_id, entry.id, {FEEDBACK: given.feedback})


@router.delete("/messages/{message_id}", status_code=204)
async def remove_message(chats: Own, id: str, message_id: str) -> None:
    """Erase a message's text, in every version. A marker stays in its place."""
    session_id, entries = await _entries(chats, id, message_id)
    for entry in entries:
        await chats.log.redact(session_id, entry.id)


async def _entries(chats: Chats, id: str, message_id: str) -> tuple[str, list[turnlog.Entry]]:
    session_id = await chats.selected(id)
    turn = await chats.turn_of(session_id, message_id)
    if turn is None or turn.start is None:
        raise turnlog.NotFound("There is no such message.")
    asked, *answered = await chats.read.entries(session_id, turn_id=turn.id)
    if message_id != REPLY + turn.id:
        return session_id, [asked]
    if turn.status is turnlog.TurnStatus.RUNNING:
        raise turnlog.Busy("The reply is being written.")
    return session_id, answered
