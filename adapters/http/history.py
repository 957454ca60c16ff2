"""A chat's stored messages, a page at a time, as a person may see them."""

from itertools import groupby
from typing import Any

from pydantic import BaseModel

import turnlog
from turnlog.adapters.http.chats import REPLY, Chats
from turnlog.adapters.http.showing import Reply, Shown
from turnlog.adapters.http.vercel import UIMessage, parts_of
from turnlog.domain.context.fitting import without_surrogates
from turnlog.domain.dialects import PartKind, Role, display_of
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.families.versions import read_alternatives
from turnlog.projections.storage.view import View
from turnlog.projections.turns.readers import read_entries, read_turns
from turnlog.projections.turns.table import UNSTARTED
from turnlog.projections.turns.table import turns as turn_rows

FEEDBACK = "feedback"  # Of an entry's notes: the only one that its owner is shown.


class History(BaseModel):
    """Pass `cursor` to get the page before. `running` names the reply that a stream would give."""

    messages: list[Any]
    cursor: str | None
    running: str | None = None


async def read_page(chats: Chats, session_id: str, limit: int, before: int | None) -> History:
    """The last `limit` turns. A reply that is being written is left to its stream."""
    turns, entries, versions, start = await chats.read._read(
        _read_stretch, session_id, limit, before
    )
    of_turn = {
        turn_id: list(found) for turn_id, found in groupby(entries, lambda e: e.turn_id or e.id)
    }
    by_id: dict[object, turnlog.Turn] = {turn.id: turn for turn in turns}
    messages, running = list[UIMessage](), None
    for name, found in of_turn.items():
        if (turn := by_id.get(name)) and found[0].index == turn.start:
            messages += await _of_turn(chats, turn, found, versions[turn.id])
            running = REPLY + turn.id if turn.status is turnlog.TurnStatus.RUNNING else running
        else:
            messages += [m for entry in found for m in _alone(f"entry-{entry.id}", entry.message)]
    for turn in turns:
        if turn.status is turnlog.TurnStatus.QUEUED:
            messages += _alone(turn.id, await chats.input_of(turn), status=turn.status)
            running = running or REPLY + turn.id
    return History(messages=messages, cursor=str(start) if start else None, running=running)


def _read_stretch(
    view: View, session_id: str, limit: int, before: int | None
) -> tuple[list[turnlog.Turn], list[turnlog.Entry], dict[str, list[str]], int]:
    """Turns, entries and versions from one snapshot, and their start. Queued turns are extra."""
    reach = limit + 1 + len(view.rows.whole(turn_rows, UNSTARTED, id=session_id))
    turns = read_turns(view, session_id, before, None, reach)
    starts = [turn.start for turn in turns if turn.start is not None]
    start = starts[-limit] if len(starts) > limit else 0
    entries = read_entries(view, session_id, None, None, before, start - 1 if start else None)
    versions = {
        turn.id: [each.turn_id for each in read_alternatives(view, session_id, turn.id)]
        for turn in turns
        if turn.start is not None and turn.start >= start
    }
    return turns, entries, versions, start


def visible_text(message: JsonObject) -> str:
    speaker, parts = display_of(message)
    is_shown = speaker in (Role.USER, Role.ASSISTANT)
    return "\n".join(part.text for part in parts if is_shown and part.kind is PartKind.WORDS)


async def _of_turn(
    chats: Chats, turn: turnlog.Turn, entries: list[turnlog.Entry], versions: list[str]
) -> list[UIMessage]:
    asked, *answered = entries
    found = _alone(versions[0], asked.message, removed=asked.redacted)
    if turn.status is turnlog.TurnStatus.RUNNING:
        return found
    pauses = await chats.pauses(turn)
    reply = Reply(pauses)
    shown = [each for entry in answered for each in reply.message(entry.message)]
    ending = reply.ending(turn, pauses)
    metadata = {
        "status": turn.status,
        "error": ending.error,
        "feedback": next((e.notes[FEEDBACK] for e in answered[::-1] if FEEDBACK in e.notes), None),
        "removed": bool(answered) and all(entry.redacted for entry in answered),
        "versions": versions,
        "version": turn.id,
    }
    parts = without_surrogates(parts_of(shown, ending.approvals))
    return [*found, UIMessage(id=REPLY + turn.id, role="assistant", parts=parts, metadata=metadata)]


def shown_alone(message: JsonObject) -> list[Shown]:
    """What is shown of a message that is not part of a reply."""
    speaker, parts = display_of(message)
    return [
        Shown("text", part.text) if part.kind is PartKind.WORDS else Shown("file", None, part)
        for part in parts
        if part.kind in (PartKind.WORDS, PartKind.ATTACHMENT)
        and speaker in (Role.USER, Role.ASSISTANT)
    ]


def _alone(id: str, message: JsonObject, **metadata: Any) -> list[UIMessage]:
    if not (shown := shown_alone(message)):
        return []
    role: Any = display_of(message).speaker.value
    return [
        UIMessage(
            id=id, role=role, parts=without_surrogates(parts_of(shown, {})), metadata=metadata
        )
    ]
