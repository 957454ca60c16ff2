"""The saver's operations on a log's threads, for one kind of caller."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from random import random
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    DeltaChannelHistory,
    get_checkpoint_id,
    get_checkpoint_metadata,
)
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.types import _Transcript, _TranscriptRef

import turnlog
from turnlog.adapters.frameworks._commits import erase, link
from turnlog.adapters.frameworks._names import place_of, sessions_under
from turnlog.adapters.frameworks._retries import Outdated
from turnlog.adapters.frameworks.langgraph import _names as names
from turnlog.adapters.frameworks.langgraph._callers import Caller
from turnlog.adapters.frameworks.langgraph._copies import first_checkpoint
from turnlog.adapters.frameworks.langgraph._loading import Thread, load_thread
from turnlog.adapters.frameworks.langgraph._reading import ThreadReader, config_of
from turnlog.adapters.frameworks.langgraph._transcript import Transcript
from turnlog.adapters.frameworks.langgraph._writing import (
    AlreadyStored,
    RunOutlivedThread,
    ThreadWriter,
)
from turnlog.adapters.runner.settling import settled

_REMEMBERED = 128
_ATTEMPTS = 100

Write = Callable[[ThreadWriter], Awaitable[None]]
Early = dict[tuple[str, str], list[tuple[str, Write]]]


class Threads:
    """`idle` has the threads written last. A writer takes one out for as long as it changes it.

    A write can overtake its checkpoint. If the thread was ever deleted, only the checkpoint tells
    whether the run is from before that, so the write waits for it in `early`.
    """

    def __init__(
        self, caller: Caller, serde: SerializerProtocol, idle: dict[str, Thread], early: Early
    ) -> None:
        self._caller, self._log, self._serde = caller, caller.log, serde
        self._idle, self._early = idle, early

    async def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        (thread_id, checkpoint_ns), wanted = _place(config), get_checkpoint_id(config)
        if (reader := await self._reader(thread_id)) is None:
            return None
        stored = await reader.first(checkpoint_ns, wanted)
        if not (stored or checkpoint_ns or wanted):
            if first := await first_checkpoint(self._log, reader.session_id, self._serde):
                await self._write(thread_id, "", lambda writer: writer.put(*first, None))
                stored = await reader.first("")
        return (
            await reader.as_tuple(config["configurable"]["thread_id"], stored) if stored else None
        )

    async def search(
        self,
        config: RunnableConfig | None,
        filter: dict[str, Any] | None,
        before: RunnableConfig | None,
        limit: int | None,
    ) -> AsyncGenerator[CheckpointTuple]:
        asked = config.get("configurable", {}) if config else {}
        only, bound = asked.get("checkpoint_id"), get_checkpoint_id(before) if before else None
        left = float("inf") if limit is None else limit
        async for thread_id, reader in self._readers(asked.get("thread_id")):
            async for stored in reader.newest_first(asked.get("checkpoint_ns"), bound):
                if left <= 0:
                    return
                if only and stored.checkpoint["id"] != only:
                    continue
                if filter:
                    metadata = await reader.part(stored.checkpoint, "metadata")
                    if any(metadata.get(key) != value for key, value in filter.items()):
                        continue
                left -= 1
                yield await reader.as_tuple(thread_id, stored)

    async def get_transcript(self, config: RunnableConfig, ref: _TranscriptRef) -> _Transcript:
        thread_id, checkpoint_ns = _place(config)
        if (reader := await self._reader(thread_id)) is None:
            raise ValueError(f"Thread {thread_id!r} has no transcript {ref.transcript_id}.")
        return await reader.transcript(checkpoint_ns, ref)

    async def delta_history(
        self, config: RunnableConfig, channels: Sequence[str]
    ) -> dict[str, DeltaChannelHistory]:
        thread_id, checkpoint_ns = _place(config)
        if (reader := await self._reader(thread_id)) is None:
            return {channel: {"writes": []} for channel in channels}
        return await reader.delta_history(checkpoint_ns, get_checkpoint_id(config), channels)

    async def put(
        self, config: RunnableConfig, checkpoint: Checkpoint, metadata: CheckpointMetadata
    ) -> RunnableConfig:
        thread_id, checkpoint_ns = _place(config)
        metadata, parent = get_checkpoint_metadata(config, metadata), get_checkpoint_id(config)
        try:
            await self._write(
                thread_id,
                checkpoint_ns,
                lambda writer: writer.put(checkpoint, metadata, parent),
                run=config if checkpoint_ns else None,
            )
        finally:
            early = self._early.pop((thread_id, checkpoint["id"]), [])
        for namespace, write in early:
            await self._write(
                thread_id, namespace, write, run=config_of(thread_id, "", checkpoint["id"])
            )
        return config_of(config["configurable"]["thread_id"], checkpoint_ns, checkpoint["id"])

    async def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, path: str
    ) -> None:
        given = config["configurable"]["checkpoint_id"], writes, task_id, path
        await self._write(*_place(config), lambda writer: writer.put_writes(*given), run=config)

    async def delete(self, thread_id: str) -> None:
        async with self._caller.in_order(thread_id):
            if known := self._idle.get(thread_id):
                known.transcript, known.outdated = Transcript([], 0), True
            place = await place_of(self._log, names.session(thread_id))
            if place.session:
                await erase(self._log, place.id)

    async def put_copy(self, thread_id: str, source: CheckpointTuple, *, as_new: bool) -> None:
        """Store another saver's checkpoint and its writes, unless they are here already.

        Its `channel_values` have whole transcripts in place of pointers. It keeps its time,
        unless the copy is a new thread, which must not expire with the old one.
        """
        checkpoint, (_, checkpoint_ns) = source.checkpoint, _place(source.config)
        parent = get_checkpoint_id(source.parent_config) if source.parent_config else None
        time = datetime.now(UTC) if as_new else datetime.fromisoformat(checkpoint["ts"])
        time = time if time.tzinfo else time.replace(tzinfo=UTC)

        async def write(method: Callable[..., Awaitable[None]], *args: Any) -> None:
            await self._write(thread_id, checkpoint_ns, lambda w: method(w, *args), time)

        await write(ThreadWriter.put, checkpoint, source.metadata, parent)
        groups = groupby(source.pending_writes or (), lambda w: (w[0], w[1] in WRITES_IDX_MAP))
        for rank, ((task_id, _), group) in enumerate(groups):
            # A saver does not tell its tasks' paths, so their rank keeps them in order.
            writes = [(channel, value) for _, channel, value in group]
            await write(ThreadWriter.put_writes, checkpoint["id"], writes, task_id, f"{rank:06}")

    async def link(self, source_id: str, target_id: str) -> None:
        source, target = [
            await place_of(self._log, names.session(id)) for id in (source_id, target_id)
        ]
        if source.session and target.session:
            link(batch := self._log.batch(), source.session, target.id)
            await settled(lambda key: self._log.commit(batch, key=key))

    async def _reader(self, thread_id: str) -> ThreadReader | None:
        session_id, session = await place_of(self._log, names.session(thread_id))
        if known := self._idle.get(thread_id):
            if not session or (known.session_id, known.version) != (session_id, session.version):
                known.outdated = True
        return ThreadReader(self._log, session_id, self._serde) if session else None

    async def _readers(self, thread_id: object) -> AsyncIterator[tuple[object, ThreadReader]]:
        if thread_id is not None:
            if found := await self._reader(str(thread_id)):
                yield thread_id, found
            return
        async for session in sessions_under(self._log, None):
            reader = ThreadReader(self._log, session.id, self._serde)
            if header := await reader.record(names.THREAD):
                yield header["id"], reader

    async def _write(
        self,
        thread_id: str,
        checkpoint_ns: str,
        write: Write,
        copied_at: datetime | None = None,
        *,
        run: RunnableConfig | None = None,
    ) -> None:
        """`run` is the config of a task or a subgraph, which runs from a root checkpoint."""
        root = _root_checkpoint(run) if run else None
        saves_steps = run and run["configurable"].get("__pregel_durability") != "exit"
        async with self._caller.in_order(thread_id):
            thread, outlived = self._idle.pop(thread_id, None), False
            for attempt in range(_ATTEMPTS):
                try:
                    if attempt or thread is None or thread.outdated:
                        thread = await load_thread(self._log, thread_id, self._serde, thread)
                    if root in thread.gone:
                        raise RunOutlivedThread
                    writer = ThreadWriter(self._log, thread, self._serde, checkpoint_ns, copied_at)
                    may_wait = not checkpoint_ns or (saves_steps and not thread.version)
                    if root and may_wait and await writer.may_have_lost(root):
                        self._early.setdefault((thread_id, root), []).append((checkpoint_ns, write))
                    else:
                        await write(writer)
                except (Outdated, turnlog.Deleted):
                    await self._caller.sleep(random() * min(0.001 * 2**attempt, 0.1))
                    continue
                except AlreadyStored:
                    assert thread is not None
                    thread.outdated = thread.transcript.is_changed
                except RunOutlivedThread:
                    assert thread is not None
                    outlived = True
                self._idle[thread_id] = thread
                for oldest in list(self._idle)[:-_REMEMBERED]:
                    self._idle.pop(oldest, None)
                if outlived:
                    raise turnlog.Deleted(
                        f"Thread {thread_id!r} was deleted after this run had read it, so "
                        "nothing was stored. Start a new run, with no checkpoint_id."
                    )
                return
        raise turnlog.Busy(
            f"Other writers changed thread {thread_id!r} during each of {_ATTEMPTS} attempts, "
            "so nothing was stored. Try again later."
        )


def _root_checkpoint(config: RunnableConfig) -> str | None:
    asked = config.get("configurable", {})
    if not asked.get("checkpoint_ns"):
        return get_checkpoint_id(config)
    root: str | None = (asked.get("checkpoint_map") or {}).get("")
    return root


def _place(config: RunnableConfig) -> tuple[str, str]:
    asked = config.get("configurable", {})
    if asked.get("thread_id") is None:
        raise turnlog.InvalidInput('The config needs {"configurable": {"thread_id": ...}}.')
    return str(asked["thread_id"]), asked.get("checkpoint_ns") or ""
