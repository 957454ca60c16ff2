"""Reads one thread's checkpoints."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple, DeltaChannelHistory, PendingWrite
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.types import _Transcript, _TranscriptEntry, _TranscriptRef

import turnlog
from turnlog.adapters.frameworks.langgraph import _names as names
from turnlog.adapters.frameworks.langgraph._decoding import Decoder
from turnlog.domain.values.jsontext import JsonObject


class Stored(NamedTuple):
    """A checkpoint's record, and the records of its writes in the order they were stored."""

    checkpoint: JsonObject
    writes: list[JsonObject]


def config_of(thread_id: object, checkpoint_ns: str, checkpoint_id: str) -> RunnableConfig:
    place = {"thread_id": thread_id, "checkpoint_ns": checkpoint_ns, "checkpoint_id": checkpoint_id}
    return {"configurable": place}


class ThreadReader:
    def __init__(self, log: turnlog.Log, session_id: str, serde: SerializerProtocol) -> None:
        self._log, self.session_id = log, session_id
        self._decoder = Decoder(log, session_id, serde)

    async def record(self, name: str) -> JsonObject | None:
        rows = await self._log.read.state(self.session_id, names=[name])
        return rows[0].value if rows else None

    async def first(self, checkpoint_ns: str, checkpoint_id: str | None = None) -> Stored | None:
        """That checkpoint, or else the namespace's latest."""
        prefix = names.namespace(checkpoint_ns)
        if checkpoint_id:
            prefix = names.checkpoint(checkpoint_ns, checkpoint_id)
        pages = _Pages(self._log, self.session_id, prefix, None)
        return await pages.next()

    async def newest_first(
        self, checkpoint_ns: str | None, before: str | None
    ) -> AsyncIterator[Stored]:
        """The checkpoints of one namespace, or for None of all."""
        if checkpoint_ns is not None:
            pages = self._before(checkpoint_ns, before)
            while stored := await pages.next():
                yield stored
            return
        pages, found = _Pages(self._log, self.session_id, names.CHECKPOINTS, None), []
        while stored := await pages.next():
            if not before or stored.checkpoint["id"] < before:
                found.append(stored)
        for stored in sorted(found, key=lambda each: each.checkpoint["id"], reverse=True):
            yield stored

    async def part(self, record: JsonObject, name: str) -> Any:
        return await self._decoder.value(record[name], record["revision"])

    async def as_tuple(self, thread_id: object, stored: Stored) -> CheckpointTuple:
        record = stored.checkpoint
        parts = [record["checkpoint"], record["metadata"], [*record["values"].values()]]
        checkpoint, metadata, values = await self._decoder.value(parts, record["revision"])
        checkpoint["id"] = record["id"]
        checkpoint["channel_values"] = dict(zip(record["values"], values, strict=True))
        namespace, parent = record["namespace"], record["parent"]
        return CheckpointTuple(
            config_of(thread_id, namespace, record["id"]),
            checkpoint,
            metadata,
            config_of(thread_id, namespace, parent) if parent else None,
            await self._pending(stored, None),
        )

    async def entries(
        self, checkpoint_ns: str, transcript_id: str
    ) -> list[_TranscriptEntry] | None:
        """All the entries of a `TranscriptChannel`'s transcript, or None if it is not stored."""
        record = await self.record(names.transcript(checkpoint_ns, transcript_id))
        if record is None:
            return None
        return [
            _TranscriptEntry(seq, record["ids"].get(str(seq)) or getattr(value, "id", ""), value)
            for seq, value in enumerate(await self.part(record, "values"), 1)
        ]

    async def transcript(self, checkpoint_ns: str, ref: _TranscriptRef) -> _Transcript:
        entries = await self.entries(checkpoint_ns, ref.transcript_id) or []
        if len(entries) < ref.head:
            raise ValueError(f"Transcript {ref.transcript_id} has no entry {ref.head}.")
        return _Transcript(ref.transcript_id, entries[: ref.head], len(entries) > ref.head)

    async def delta_history(
        self, checkpoint_ns: str, checkpoint_id: str | None, channels: Sequence[str]
    ) -> dict[str, DeltaChannelHistory]:
        """Each channel's writes since the nearest ancestor that has its value."""
        history: dict[str, DeltaChannelHistory] = {name: {"writes": []} for name in channels}
        stored, remaining = await self.first(checkpoint_ns, checkpoint_id), set(channels)
        pages = self._before(checkpoint_ns, stored and stored.checkpoint["id"])
        while remaining and stored and (parent := stored.checkpoint["parent"]):
            stored = await pages.next()
            if stored is None or stored.checkpoint["id"] != parent:  # Another branch lies between.
                stored = await self.first(checkpoint_ns, parent)
                pages = self._before(checkpoint_ns, parent)
            if stored is None:
                break
            for write in reversed(await self._pending(stored, remaining)):
                history[write[1]]["writes"].append(write)
            values, revision = stored.checkpoint["values"], stored.checkpoint["revision"]
            for name in remaining & values.keys():
                history[name]["seed"] = await self._decoder.value(values[name], revision)
                remaining.remove(name)
        for each in history.values():
            each["writes"].reverse()
        return history

    def _before(self, checkpoint_ns: str, checkpoint_id: str | None) -> "_Pages":
        after = (
            names.checkpoint(checkpoint_ns, checkpoint_id) + names.END if checkpoint_id else None
        )
        return _Pages(self._log, self.session_id, names.namespace(checkpoint_ns), after)

    async def _pending(self, stored: Stored, channels: set[str] | None) -> list[PendingWrite]:
        """Of two writes with one index the first counts, but the last of the special ones."""
        writes: dict[tuple[str, int], tuple[JsonObject, str, Any]] = {}
        for record in stored.writes:
            for index, channel, value in record["writes"]:
                if index < 0 or (record["task"], index) not in writes:
                    writes[record["task"], index] = record, channel, value
        ordered = sorted(writes.items(), key=lambda item: (item[1][0]["path"], item[0]))
        return [
            (record["task"], channel, await self._decoder.value(value, record["revision"]))
            for _, (record, channel, value) in ordered
            if channels is None or channel in channels
        ]


class _Pages:
    """The checkpoints under a prefix, read in ever larger pages."""

    def __init__(self, log: turnlog.Log, session_id: str, prefix: str, after: str | None) -> None:
        self._log, self._session_id, self._prefix, self._after = log, session_id, prefix, after
        self._rows: list[Any] = []  # In reverse, so that the next is the last.
        self._size = 8

    async def next(self) -> Stored | None:
        """Writes may be stored before their checkpoint is, and until then are passed over."""
        while row := await self._peek():
            self._rows.pop()
            if row.name.endswith(names.END):
                writes = []
                while (following := await self._peek()) and following.name.startswith(row.name):
                    writes.append(self._rows.pop())
                writes.sort(key=lambda each: each.version)
                return Stored(row.value, [each.value for each in writes])
        return None

    async def _peek(self) -> Any:
        if not self._rows and self._size:
            page = await self._log.read.state(
                self._session_id, prefix=self._prefix, after=self._after, limit=self._size
            )
            self._size = min(self._size * 4, 1000) if len(page) == self._size else 0
            self._rows, self._after = page[::-1], page[-1].name if page else None
        return self._rows[-1] if self._rows else None
