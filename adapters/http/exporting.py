"""An owner's archive, with only what a browser may see of each chat."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from anyio import to_thread

import turnlog
from turnlog.adapters.http.chats import Chats
from turnlog.adapters.http.history import FEEDBACK, shown_alone
from turnlog.adapters.http.protocol import RESULTS, TOOL_FAILED
from turnlog.adapters.http.showing import Reply, Shown
from turnlog.adapters.report.archive import Archive, Version
from turnlog.domain.dialects import ASIDE, PartKind, Role, display_of
from turnlog.domain.dialects.base import DENIED
from turnlog.domain.dialects.files import file_in
from turnlog.domain.values.jsontext import JsonObject


async def archive_of(chats: Chats) -> AsyncIterator[bytes]:
    written = bytearray()
    archive = Archive(written.extend)
    for selected_id in await _selected_ids(chats):
        with suppress(turnlog.NotFound, turnlog.Deleted, turnlog.Abandoned):
            await _add(archive, chats, selected_id)
        yield bytes(written)
        written.clear()
    await to_thread.run_sync(archive.finish)
    yield bytes(written)


async def _selected_ids(chats: Chats) -> list[str]:
    """They are listed ahead, since a chat that is used meanwhile moves in the catalog."""
    ids, cursor = list[str](), None
    while True:
        page = await chats.read.catalog(limit=200, cursor=cursor, archived=None)
        ids += [item.id for item in page.items]
        if (cursor := page.cursor) is None:
            return ids


async def _add(archive: Archive, chats: Chats, selected_id: str) -> None:
    family, versions, queued = await chats.read.family(selected_id), [], []
    for session in family:
        entries = await chats.read.entries(session.id)
        turns = {turn.id: turn for turn in await chats.read.turns(session.id)}
        visible: list[turnlog.Entry] = []
        for turn_id, found in groupby(entries, lambda entry: entry.turn_id):
            turn = turns.get(turn_id or "")
            reply = Reply(await chats.pauses(turn) if turn else ())
            for entry in found:
                is_reply = turn is not None and entry.index != turn.start
                messages = (
                    _messages(reply.message(entry.message), Role.ASSISTANT)
                    if is_reply
                    else _alone(entry.message)
                )
                notes = {FEEDBACK: entry.notes[FEEDBACK]} if FEEDBACK in entry.notes else {}
                visible += [
                    entry.model_copy(update={"message": m, "notes": notes}) for m in messages
                ]
        for turn in turns.values():
            if turn.status is turnlog.TurnStatus.QUEUED:
                queued += _alone(await chats.input_of(turn))
        versions.append(Version(session, visible))
    draft = (await chats.read.input(family[0].family_id)).content
    await to_thread.run_sync(lambda: archive.add(versions, selected_id, draft=draft, queued=queued))


def _alone(message: JsonObject) -> list[JsonObject]:
    return list(_messages(shown_alone(message), display_of(message).speaker))


def _messages(shown: Iterable[Shown], speaker: Role) -> Iterator[JsonObject]:
    """What was shown of one message, in the dialect of OpenAI's chat."""
    for kind, run in groupby(shown, lambda s: s.kind if s.kind in (*RESULTS, "reasoning") else ""):
        if kind == "reasoning":
            text = "\n\n".join(each.value for each in run)
            yield {"type": ASIDE, "role": "assistant", "content": text}
        elif kind:
            for _, _, part in run:
                text = TOOL_FAILED if part.kind is PartKind.ERROR else part.text
                said = DENIED if kind == "denied" else text
                yield {"role": "tool", "tool_call_id": part.call_id, "content": said}
        else:
            yield _speech(list(run), speaker)


def _speech(shown: list[Shown], speaker: Role) -> JsonObject:
    blocks = [_block(each) for each in shown if each.kind != "call"]
    is_plain = [block["type"] for block in blocks] == ["text"]
    message = {"role": speaker.value, "content": blocks[0]["text"] if is_plain else blocks or None}
    calls = [
        {"id": p.call_id, "type": "function", "function": {"name": p.name, "arguments": p.text}}
        for kind, _, p in shown
        if kind == "call"
    ]
    return message | ({"tool_calls": calls} if calls else {})


def _block(shown: Shown) -> JsonObject:
    if shown.kind == "text":
        return {"type": "text", "text": shown.value}
    file = file_in(shown.part.value or {}, shown.part.name)
    if file.medium == "image" and (file.data or file.url):
        return {"type": "image_url", "image_url": {"url": file.address}}
    if file.data:
        return {
            "type": "file",
            "file": {"filename": file.name or "file", "file_data": file.address},
        }
    return {"type": "text", "text": f"[{file.url or file.name or file.medium}]"}
