"""The routes that concern all of an owner's chats."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

import turnlog
from turnlog.adapters.followers.words import SearchQuery
from turnlog.adapters.http.chat_routes import PINNED
from turnlog.adapters.http.chats import Chats, Own
from turnlog.adapters.http.exporting import archive_of
from turnlog.adapters.http.history import visible_text
from turnlog.adapters.http.run_routes import event_source
from turnlog.domain.context.fitting import without_surrogates

_GONE = (turnlog.NotFound, turnlog.Deleted, turnlog.Abandoned)
_TITLE_LENGTH, _ZIP = 80, "application/zip"
Limit = Annotated[int, Query(ge=1, le=200)]

router = APIRouter()


class Chat(BaseModel):
    id: str
    title: str
    pinned: bool
    updated_at: datetime


class ChatPage(BaseModel):
    items: list[Chat]
    cursor: str | None


class Hit(BaseModel):
    """`version` can be selected to show it. That is None for a title. `snippet` is plain text."""

    chat: Chat
    version: str | None
    snippet: str


class Hits(BaseModel):
    items: list[Hit]
    cursor: str | None


@router.get("/chats")
async def list_chats(
    chats: Own, limit: Limit = 30, cursor: str | None = None, pinned: bool = False
) -> ChatPage:
    """The chats, or only those that are pinned, latest activity first."""
    page = await chats.read.catalog(limit=limit, cursor=cursor, tag=PINNED if pinned else None)
    items = [await _chat(chats, each.family_id, each) for each in page.items]
    return ChatPage(items=items, cursor=page.cursor)


@router.get("/search")
async def search(
    chats: Own,
    q: Annotated[str, Query(max_length=500)],
    limit: Limit = 20,
    cursor: str | None = None,
) -> Hits:
    """The titles and messages that hold all the words, of which the last may be unfinished."""
    page = await chats.read.search(q, limit=limit, cursor=cursor, as_typed=True)
    query, hits = SearchQuery(q, as_typed=True), []
    for hit in page.items:
        with suppress(*_GONE):
            session = await chats.read.session(hit.session_id)
            text, version = session.title or "", None
            if hit.entry_id is not None:
                text, version = await _message(chats, session.id, hit.entry_id)
            if session.parent_id is None and (snippet := query.snippet_of(text)):
                chat = await _chat(chats, session.family_id, session)
                hits.append(Hit(chat=chat, version=version, snippet=without_surrogates(snippet)))
    return Hits(items=hits, cursor=page.cursor)


@router.get("/changes")
async def changes(chats: Own) -> Response:
    """Server-sent events that each name a chat which has changed. Null stands for any."""

    async def events() -> AsyncIterator[str]:
        following: Any = chats.read.follow(after=await chats._whole_log.read.position())
        yield json.dumps({"chat": None})
        async with aclosing(following):
            async for event in following:
                if event.name in _VISIBLE or event.name.startswith(("Family", "Version")):
                    chat_id = None
                    with suppress(*_GONE, turnlog.InvalidInput):
                        chat_id = (await chats.read.session(event.session_id)).family_id
                    yield json.dumps({"chat": chat_id})

    return event_source(events(), {})


_VISIBLE = (
    *("RootTurnAdmitted", "TurnQueued", "TurnRetracted", "TurnPaused", "TurnResumed", "TurnEnded"),
    *("TurnInferred", "TranscriptRewound", "MessageRedacted", "NotesMerged"),
    *("SessionUpdated", "SessionDeleted"),
)


@router.get("/account/export", response_class=Response, responses={200: {"content": {_ZIP: {}}}})
async def export_account(chats: Own) -> Response:
    """A zip with a page for each chat, and the same as JSON that `turnlog import` reads."""
    headers = {
        "content-disposition": 'attachment; filename="chats.zip"',
        "cache-control": "no-store",
    }
    return StreamingResponse(archive_of(chats), media_type=_ZIP, headers=headers)


@router.delete("/account", status_code=204)
async def erase_account(chats: Own) -> None:
    """Erase all of the owner's text. A chat that is on hold is only deleted."""
    for held in (await chats.log.purge_owner(chats.owner)).held:
        await chats.log.delete(held, force=True)


async def _chat(chats: Chats, id: str, about: turnlog.CatalogItem | turnlog.SessionInfo) -> Chat:
    """An untitled one is named by its first message as that now reads, so none is kept twice."""
    if not (title := about.title):
        first = await chats.read.entries(about.id, before=3)
        title = " ".join(next(filter(None, (visible_text(e.message) for e in first)), "").split())
    title = without_surrogates(title[:_TITLE_LENGTH]) or "New chat"
    return Chat(id=id, title=title, pinned=PINNED in about.tags, updated_at=about.updated_at)


async def _message(chats: Chats, session_id: str, entry_id: int) -> tuple[str, str | None]:
    """An entry's visible text and its turn, if it is a message of the transcript."""
    [event] = await chats.read.events(after=entry_id - 1, limit=1)
    if (index := event.data.get("index")) is not None:
        for entry in await chats.read.entries(session_id, before=index + 1, limit=1):
            if entry.id == entry_id:
                return visible_text(entry.message), entry.turn_id
    return "", None
