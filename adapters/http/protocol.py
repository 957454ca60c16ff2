"""What the two protocols share: a request's meaning, and a reply's stream."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import turnlog
from turnlog.adapters.http.chats import Chats, Place
from turnlog.adapters.http.refusals import Refusal, refusal_for
from turnlog.adapters.http.showing import Ending, Reply, Shown
from turnlog.domain.dialects.files import File
from turnlog.domain.values.jsontext import JsonObject

TOOL_FAILED = "The tool failed."  # What it said may be an exception's text.
RESULTS = ("result", "denied")
_EVENT_ID = re.compile(r"([0-9]{1,18})-([0-9]{1,18})\.([0-9]{1,12})\.([01])\.([a-z]*)\.(.+)")


class Encoder(ABC):
    """Writes a reply as one protocol's events.

    `open` is the kind of text that is under way, and `results` counts the tools' results so far.
    """

    headers: dict[str, str] = {}  # noqa: RUF012
    last_line: str | None = None

    def __init__(self, turn_id: str) -> None:
        self.turn_id, self.open, self.results = turn_id, "", 0

    @abstractmethod
    def start(self) -> Iterator[JsonObject]: ...
    @abstractmethod
    def begin_text(self) -> Iterator[JsonObject]: ...
    @abstractmethod
    def end_text(self) -> Iterator[JsonObject]: ...
    @abstractmethod
    def piece(self, shown: Shown) -> Iterator[JsonObject]: ...
    @abstractmethod
    def end(self, ending: Ending) -> Iterator[JsonObject]: ...

    def events(self, shown: Shown | Ending) -> Iterator[JsonObject]:
        kind = shown.kind if isinstance(shown, Shown) else "end"
        if kind not in (self.open, "data"):
            yield from self.end_text() if self.open else ()
            self.open = kind if kind in ("text", "reasoning") else ""
            yield from self.begin_text() if self.open else ()
        yield from self.piece(shown) if isinstance(shown, Shown) else self.end(shown)
        self.results += kind in RESULTS


class Resumed(NamedTuple):
    """Where a stream goes on: after a message and a delta, with what was under way there."""

    message: int = 0
    delta: int = 0
    said: int = 0
    thought: bool = False
    open: str = ""
    turn_id: str = ""

    @classmethod
    def named_by(cls, event_id: str) -> "Resumed":
        if (match := _EVENT_ID.fullmatch(event_id)) is None:
            raise Refusal(400, "invalid", "Last-Event-ID is not an id from this stream.")
        message, delta, said, thought = map(int, match.groups()[:4])
        return cls(message, delta, said, bool(thought), match[5], unquote(match[6]))


async def events_of(
    chats: Chats, place: Place, encoder: Encoder, after: Resumed
) -> AsyncIterator[bytes]:
    """A turn as server-sent events. Its messages up to `after` are read again, but not sent."""
    yield _frames([] if after.turn_id else list(encoder.start()))
    try:
        reply = Reply(await chats.pauses(await chats.read.turn(*place)))
        is_quiet, name = True, quote(place.turn_id, safe="")
        chunks: Any = chats.read.stream(*place, after=f"0-{after.delta}")
        async with aclosing(chunks):
            async for chunk in chunks:
                at = int(chunk.cursor.partition("-")[0])
                if chunk.kind != "end" and at < after.message + (chunk.kind == "message"):
                    earlier = reply.message(chunk.data) if chunk.kind == "message" else ()
                    encoder.results += sum(each.kind in RESULTS for each in earlier)
                    continue
                if is_quiet:
                    reply.skipped, reply.thought = after.said, after.thought
                    encoder.open = after.open
                    is_quiet = False
                shown: Sequence[Shown | Ending]
                if chunk.kind == "end":
                    turn = (await chats.read.turn(*place)).model_copy(update={"status": chunk.data})
                    shown = [reply.ending(turn, await chats.pauses(turn))]
                else:
                    shown = list(
                        (reply.delta if chunk.kind == "delta" else reply.message)(chunk.data)
                    )
                events = [event for each in shown for event in encoder.events(each)]
                said = reply.skipped + len(reply.streamed)
                state = f"{said}.{int(reply.thought)}.{encoder.open}.{name}"
                yield _frames(events, f"{chunk.cursor}.{state}")
    except turnlog.TurnlogError as error:
        failed = Ending(turnlog.TurnStatus.FAILED, {}, refusal_for(error).detail)
        yield _frames(list(encoder.events(failed)))
    if encoder.last_line:
        yield f"data: {encoder.last_line}\n\n".encode()


def _frames(events: list[JsonObject], event_id: str | None = None) -> bytes:
    frames = [f"data: {json.dumps(event, separators=(',', ':'))}\n\n" for event in events]
    if frames and event_id:
        frames[-1] = f"id: {event_id}\n{frames[-1]}"
    return "".join(frames).encode() or b":\n\n"


def input_from(parts: Sequence[str | File]) -> JsonObject:
    """A user's message as it is stored: plain, or with files as OpenAI's chat parts."""
    texts = [part for part in parts if isinstance(part, str)]
    if len(texts) < len(parts):
        return {"role": "user", "content": [_stored(part) for part in parts if part != ""]}
    if not "".join(texts).strip():
        raise Refusal(400, "blank", "Write a message first.")
    return {"role": "user", "content": "\n".join(texts)}


def _stored(part: str | File) -> JsonObject:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    if part.medium == "image" and (part.data or part.url.startswith("https://")):
        return {"type": "image_url", "image_url": {"url": part.address}}
    if not part.data:
        raise Refusal(400, "bad_file", "Send a file's content, or an image's https address.")
    return {"type": "file", "file": {"filename": part.name or "file", "file_data": part.address}}
