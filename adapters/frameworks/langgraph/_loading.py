"""Loads what a writer must know of a thread before it can add to it."""

from contextlib import suppress
from dataclasses import dataclass, field

from langgraph.checkpoint.serde.base import SerializerProtocol

import turnlog
from turnlog.adapters.frameworks._names import place_of
from turnlog.adapters.frameworks._retries import Outdated
from turnlog.adapters.frameworks.langgraph import _messages as messages
from turnlog.adapters.frameworks.langgraph import _names as names
from turnlog.adapters.frameworks.langgraph._reading import ThreadReader
from turnlog.adapters.frameworks.langgraph._transcript import Transcript


@dataclass
class Thread:
    """What a writer knows of a thread, as of its session's `version`.

    `latest` is the root graph's latest checkpoint. While `awaits_input`, a message with no id is
    on its way to the transcript, and a write must not put the answer there before it.
    `gone` are root checkpoints of runs that were under way when the thread was deleted.
    """

    id: str
    session_id: str
    version: int
    transcript: Transcript
    salt: str | None = None
    latest: str | None = None
    outdated: bool = False
    in_turn: bool = False
    awaits_input: bool = False
    shared: set[str] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)
    active_until: float = 0


async def load_thread(
    log: turnlog.Log, thread_id: str, serde: SerializerProtocol, earlier: Thread | None
) -> Thread:
    session_id, session = await place_of(log, names.session(thread_id))
    gone = earlier.gone if earlier else set()
    if earlier and earlier.latest and earlier.session_id != session_id:
        gone = {earlier.latest}
    if session is None:
        return Thread(thread_id, session_id, 0, Transcript([], 0), gone=gone)
    reader = ThreadReader(log, session_id, serde)
    header, latest = await reader.record(names.THREAD), await reader.first("")
    entries = await log.read.entries(session_id)
    if (await log.read.session(session_id)).revision != session.revision:
        raise Outdated
    stored = [messages.as_written_now(entry.message) for entry in entries]
    redacted = [entry.index for entry in entries if entry.redacted]
    returning = {}  # Each as the graph will hand it back.
    inputs = [n for n, each in enumerate(stored) if session.source_id and "type" not in each]
    for place in sorted({*redacted, *inputs}):
        with suppress(ValueError, KeyError, TypeError):
            message = messages.from_json(stored[place], serde, place)
            returning[place] = messages.to_json(message, serde)
            if "type" in stored[place]:
                stored[place] = returning.pop(place)
    transcript = Transcript(stored, session.revision)
    if earlier and earlier.session_id == session_id:
        transcript.remember_redacted(earlier.transcript, redacted)
    for place, message in returning.items():
        transcript.also_known_as(place, message)
    return Thread(
        thread_id,
        session_id,
        session.version,
        transcript,
        salt=header["salt"] if header else None,
        latest=latest.checkpoint["id"] if latest else None,
        in_turn=session.active_turn_id is not None,
        gone=gone,
        active_until=earlier.active_until if earlier else 0,
    )
