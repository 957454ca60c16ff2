"""Stores one thread's checkpoints and writes, each in one commit with its new messages."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from time import monotonic
from typing import Any

from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    Checkpoint,
    CheckpointMetadata,
    TranscriptConflictError,
)
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.types import (
    _Transcript,
    _TranscriptEntry,
    _TranscriptRef,
    _TranscriptWrite,
)
from langgraph.constants import START

import turnlog
from turnlog.adapters.frameworks._retries import Outdated
from turnlog.adapters.frameworks.langgraph import _names as names
from turnlog.adapters.frameworks.langgraph._encoding import Encoder
from turnlog.adapters.frameworks.langgraph._loading import Thread
from turnlog.adapters.frameworks.langgraph._reading import ThreadReader
from turnlog.adapters.frameworks.langgraph._transcript import Revision
from turnlog.adapters.runner.settling import settled
from turnlog.domain.values.jsontext import JsonObject

_PAGE = 500
_ACTIVITY_INTERVAL = 60


class ThreadWriter:
    """One attempt at one commit. If it raises, `thread` must be loaded again.

    A record refers to a revision, which never changes. So only a commit that changes the
    transcript can be `Outdated` by another writer's.
    """

    def __init__(
        self,
        log: turnlog.Log,
        thread: Thread,
        serde: SerializerProtocol,
        checkpoint_ns: str,
        copied_at: datetime | None = None,
    ) -> None:
        self._log, self._thread, self._serde, self._ns = log, thread, serde, checkpoint_ns
        self._copied_at, self._salt = copied_at, thread.salt or secrets.token_hex(16)
        self._reader = ThreadReader(log, thread.session_id, serde)

    async def put(
        self, checkpoint: Checkpoint, metadata: CheckpointMetadata, parent: str | None
    ) -> None:
        thread, name = self._thread, names.checkpoint(self._ns, checkpoint["id"])
        if parent and not self._ns and await self.may_have_lost(parent):
            thread.gone.add(checkpoint["id"])
            raise RunOutlivedThread
        thread.gone.discard(checkpoint["id"])  # A copy may put it back.
        is_latest = not self._ns and checkpoint["id"] > (thread.latest or "")
        forks = is_latest and parent != thread.latest
        values, lists = dict(checkpoint["channel_values"]), {}
        for channel, value in values.items():
            if isinstance(value, _TranscriptWrite | _TranscriptRef | _Transcript):
                head = len(value.entries) if isinstance(value, _Transcript) else value.head
                values[channel] = _TranscriptRef(value.transcript_id, head)
                if (entries := await self._grown(value, name)) is not None:
                    lists[names.transcript(self._ns, value.transcript_id)] = entries
        rest = {k: v for k, v in checkpoint.items() if k not in ("id", "channel_values")}

        def records(encoder: Encoder) -> dict[str, JsonObject]:
            for each in resumed:  # Those of a branch that was left return to the transcript.
                encoder.value(each, "messages", in_channel=True)
            found = {key: _list_record(encoder, entries) for key, entries in lists.items()}
            in_order = sorted(values, key=lambda channel: channel == START)
            encoded = {c: encoder.value(values[c], c, in_channel=c != START) for c in in_order}
            found[name] = {
                "namespace": self._ns,
                "id": checkpoint["id"],
                "parent": parent,
                "checkpoint": encoder.value(rest, ""),
                "metadata": encoder.value(metadata, ""),
                "values": encoded,
            }
            return found

        resumed = [await self._pointed_at(ref, lists) for ref in _pointers(values) if forks]
        # Between snapshots a `DeltaChannel` has no value, so its messages cannot be told.
        if forks and metadata.get("counters_since_delta_snapshot", {}).keys() <= values.keys():
            self._rewind_to([*values.items(), *(("messages", each) for each in resumed)])
        absent, is_new = [name] if self._copied_at else [], not thread.version
        unplaced = await self._commit(records, absent, exclusive=bool(lists))
        if is_latest:
            thread.latest, thread.awaits_input = checkpoint["id"], unplaced
        if is_new:
            thread.active_until = monotonic() + _ACTIVITY_INTERVAL
        elif not (thread.transcript.messages or unplaced):
            is_step = metadata.get("source") == "loop" or self._ns
            if self._copied_at or not is_step or monotonic() >= thread.active_until:
                await self._keep_active()

    async def put_writes(
        self, checkpoint_id: str, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str
    ) -> None:
        """A task's special writes, such as its error, replace earlier ones. Its others do not."""
        numbered = [(WRITES_IDX_MAP.get(c, n), c, value) for n, (c, value) in enumerate(writes)]
        special = [write for write in numbered if write[0] < 0]
        groups = {
            names.writes(self._ns, checkpoint_id, task_id, [index for index, *_ in group]): group
            for group in (special, [write for write in numbered if write[0] >= 0])
            if group
        }
        absent = [name for name, group in groups.items() if self._copied_at or group is not special]

        def records(encoder: Encoder) -> dict[str, JsonObject]:
            encoder.may_add = bool(self._copied_at) or not self._thread.awaits_input
            return {
                name: {
                    "task": task_id,
                    "path": task_path,
                    "writes": [[n, channel, encoder.value(v, channel)] for n, channel, v in group],
                }
                for name, group in groups.items()
            }

        if len(groups) > 1 and self._thread.version:  # The special ones count in any case.
            for row in await self._log.read.state(self._thread.session_id, names=absent):
                del groups[row.name]
                absent.remove(row.name)
        if groups and await self._commit(records, absent) and not self._ns:
            self._thread.awaits_input = True

    async def _keep_active(self) -> None:
        """Keep `expire` from a thread that has no messages, since only a transcript has activity.

        Clearing the empty transcript under a new key counts as such. It is done for each input
        and update, and once a minute while a run goes on.
        """
        thread, key = self._thread, secrets.token_hex(16)
        batch = self._log.batch().at(self._copied_at)
        batch.expect(thread.session_id, version=thread.version)
        batch.rewind(thread.session_id, None)
        try:
            await self._log.commit(batch, key=key)
        except (turnlog.Conflict, turnlog.OutcomeUnknown):  # The next checkpoint tries again.
            thread.outdated, thread.active_until = True, 0
            return
        number = thread.transcript.stored.number + 1
        thread.transcript.committed(Revision(number, number, 0))
        thread.version, thread.active_until = thread.version + 1, monotonic() + _ACTIVITY_INTERVAL

    async def may_have_lost(self, root: str) -> bool:
        """Whether the thread was deleted at some time, and now lacks this root checkpoint."""
        thread = self._thread
        is_reused = thread.session_id != names.session(thread.id)
        if not is_reused or self._copied_at or root == thread.latest:
            return False
        if not thread.version and not await self._session_version():
            return True
        return await self._reader.record(names.checkpoint("", root)) is None

    async def _grown(
        self, write: _TranscriptWrite | _TranscriptRef | _Transcript, checkpoint: str
    ) -> list[_TranscriptEntry] | None:
        """All the entries of a `TranscriptChannel`'s transcript, if this checkpoint adds any."""
        name = write.transcript_id
        if isinstance(write, _TranscriptRef):
            write = _TranscriptWrite(name, write.head, write.head)
        if isinstance(write, _TranscriptWrite) and not write.entries and self._thread.version:
            record = await self._reader.record(names.transcript(self._ns, name))
            if record and record["length"] >= write.head:
                return None
        stored = await self._entries(name)
        if isinstance(write, _Transcript):
            return write.entries if stored is None or len(stored) < len(write.entries) else None
        if stored is None:
            source = write.parent_transcript_id
            stored = ((await self._entries(source) if source else None) or [])[: write.fork_seq]
        elif len(stored) > write.base:
            ids = [entry.message_id for entry in stored[write.base : write.head]]
            if ids == [e.message_id for e in write.entries] and await self._reader.record(
                checkpoint
            ):
                return None
            raise TranscriptConflictError(f"Transcript {name} has entries after {write.base}.")
        entries = [*stored, *write.entries]
        if len(stored) != write.base or [e.seq for e in entries] != [*range(1, write.head + 1)]:
            raise ValueError(f"Transcript {name} would not have the entries 1 to {write.head}.")
        return entries

    async def _entries(self, transcript_id: str) -> list[_TranscriptEntry] | None:
        if not self._thread.version and (await self._session_version()) == 0:
            return None
        return await self._reader.entries(self._ns, transcript_id)

    async def _pointed_at(
        self, ref: _TranscriptRef, lists: dict[str, list[_TranscriptEntry]]
    ) -> list[Any]:
        entries = lists.get(names.transcript(self._ns, ref.transcript_id))
        entries = entries or await self._entries(ref.transcript_id) or []
        return [entry.value for entry in entries[: ref.head]]

    def _rewind_to(self, values: list[tuple[str, Any]]) -> None:
        """Take off the transcript what came after the last message that a fork has."""
        transcript, probe = self._thread.transcript, replace(self._encoder(), may_add=False)
        transcript.former.clear()
        for channel, value in values:
            probe.value(value, channel)
        if probe.reach and not self._thread.in_turn:
            transcript.cut(probe.reach)

    def _encoder(self) -> Encoder:
        notes = {"namespace": self._ns} if self._ns else {}
        thread = self._thread
        return Encoder(
            thread.transcript, self._serde, self._salt, notes, may_rewind=not thread.in_turn
        )

    async def _commit(
        self,
        records: Callable[[Encoder], dict[str, JsonObject]],
        absent: list[str],
        *,
        exclusive: bool = False,
    ) -> bool:
        """Whether a message was left unplaced. `AlreadyStored` if a name in `absent` is there."""
        thread, session_id = self._thread, self._thread.session_id
        kept = None
        while kept != thread.transcript.kept:  # An edit moves what was encoded before it.
            kept, encoder = thread.transcript.kept, self._encoder()
            encoded = records(encoder)
        values = await self._unstored(encoder.shared)
        batch = self._log.batch().at(self._copied_at)
        exclusive = exclusive or thread.transcript.is_changed or thread.salt is None
        if exclusive:
            batch.expect(session_id, version=thread.version)
        if not thread.version:
            batch.create_session(session_id)
        if thread.salt is None:
            values[names.THREAD] = {"id": thread.id, "salt": self._salt}
        revision = thread.transcript.write(batch, session_id)
        values |= {name: record | {"revision": [*revision]} for name, record in encoded.items()}
        batch.put_state(session_id, values, expect=dict.fromkeys(absent))
        versions: list[int] = []

        async def commit(key: str | None) -> None:
            versions.extend((await self._log.commit(batch, key=key)).results[-1].versions.values())

        try:
            await settled(commit)
        except turnlog.Conflict:
            if exclusive and await self._session_version() != thread.version:
                raise Outdated from None
            if absent and thread.version and await self._log.read.state(session_id, names=absent):
                raise AlreadyStored from None
            raise
        thread.version = max(versions) if exclusive else thread.version + len(versions)
        thread.salt = self._salt
        thread.shared |= encoder.shared.keys()
        thread.transcript.committed(revision)
        return encoder.unplaced

    async def _unstored(self, shared: JsonObject) -> JsonObject:
        thread = self._thread
        values = {names.SHARED + d: value for d, value in shared.items() if d not in thread.shared}
        asked = list(values) if thread.version else []
        for start in range(0, len(asked), _PAGE):
            page = asked[start : start + _PAGE]
            for row in await self._log.read.state(thread.session_id, names=page):
                del values[row.name]
        return values

    async def _session_version(self) -> int:
        try:
            return (await self._log.read.session(self._thread.session_id)).version
        except turnlog.NotFound:
            return 0


class AlreadyStored(Exception):
    """The same writes, or the same copied checkpoint, were stored before. The first ones count."""


class RunOutlivedThread(Exception):
    """Storing what this run holds would bring a deleted, and perhaps erased, thread back."""


def _pointers(values: JsonObject) -> list[_TranscriptRef]:
    return [value for value in values.values() if isinstance(value, _TranscriptRef)]


def _list_record(encoder: Encoder, entries: list[_TranscriptEntry]) -> JsonObject:
    return {
        "length": len(entries),
        "values": encoder.value([entry.value for entry in entries], "messages", in_channel=True),
        "ids": {
            str(entry.seq): entry.message_id
            for entry in entries
            if entry.message_id != getattr(entry.value, "id", None)
        },
    }
