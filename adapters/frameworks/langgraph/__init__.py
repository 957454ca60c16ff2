"""A checkpointer for LangGraph."""

import secrets
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from typing import Any

import turnlog
from turnlog.adapters.extras import needs_extra

with needs_extra("langgraph"):
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.base import (
        BaseCheckpointSaver,
        ChannelVersions,
        Checkpoint,
        CheckpointMetadata,
        CheckpointTuple,
        DeltaChannelHistory,
    )
    from langgraph.checkpoint.serde.base import SerializerProtocol
    from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
    from langgraph.checkpoint.serde.types import _Transcript, _TranscriptRef

    from turnlog.adapters.frameworks.langgraph._agent import as_agent
    from turnlog.adapters.frameworks.langgraph._callers import AsyncCaller, BlockingCaller, run
    from turnlog.adapters.frameworks.langgraph._loading import Thread
    from turnlog.adapters.frameworks.langgraph._threads import Early, Threads

__all__ = ["TurnlogSaver", "as_agent"]


class TurnlogSaver(BaseCheckpointSaver[str]):
    """Keeps each thread as a session: its messages in the transcript, its checkpoints in state.

    `log` may be async or blocking, and either serves both `invoke` and `ainvoke`. `serde` writes
    the values that JSON cannot hold. There is no `prune` or `delete_for_runs`, since a log keeps
    its past and they would free nothing.
    """

    def __init__(
        self, log: turnlog.Log | turnlog.BlockingLog, *, serde: SerializerProtocol | None = None
    ) -> None:
        if not isinstance(log, turnlog.Log | turnlog.BlockingLog):
            raise turnlog.InvalidInput("log must come from `turnlog.open` or `open_blocking`.")
        if isinstance(serde, EncryptedSerializer):
            raise turnlog.InvalidInput(
                "An EncryptedSerializer would not cover the messages, which are stored as "
                "readable JSON. Encrypt the database's storage instead."
            )
        super().__init__(serde=serde)
        self._async_caller, self._blocking_caller = AsyncCaller(log), BlockingCaller(log)
        self._idle: dict[str, Thread] = {}
        self._early: Early = {}

    # LangGraph copies a saver to give it another `serde`, so these are made for each call.
    @property
    def _async(self) -> Threads:
        return Threads(self._async_caller, self.serde, self._idle, self._early)

    @property
    def _blocking(self) -> Threads:
        return Threads(self._blocking_caller, self.serde, self._idle, self._early)

    def get_next_version(self, current: Any, channel: None) -> Any:
        """Versions like those of LangGraph's own savers, so that threads can move between them."""
        if isinstance(current, int | float):
            return current + 1
        number = int(current.partition(".")[0]) if current else 0
        return f"{number + 1:032}.{secrets.token_hex(4)}"

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return run(self._blocking.get_tuple(config))

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._async.get_tuple(config)

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        found = self._blocking.search(config, filter, before, limit)

        async def following() -> CheckpointTuple | None:
            return await anext(found, None)

        try:
            while each := run(following()):
                yield each
        finally:
            run(found.aclose())

    async def alist(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> AsyncIterator[CheckpointTuple]:
        async for each in self._async.search(config, filter, before, limit):
            yield each

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return run(self._blocking.put(config, checkpoint, metadata))

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return await self._async.put(config, checkpoint, metadata)

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        run(self._blocking.put_writes(config, writes, task_id, task_path))

    async def aput_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        await self._async.put_writes(config, writes, task_id, task_path)

    def get_transcript(self, *, config: RunnableConfig, ref: _TranscriptRef) -> _Transcript:
        return run(self._blocking.get_transcript(config, ref))

    async def aget_transcript(self, *, config: RunnableConfig, ref: _TranscriptRef) -> _Transcript:
        return await self._async.get_transcript(config, ref)

    def get_delta_channel_history(
        self, *, config: RunnableConfig, channels: Sequence[str]
    ) -> Mapping[str, DeltaChannelHistory]:
        return run(self._blocking.delta_history(config, channels))

    async def aget_delta_channel_history(
        self, *, config: RunnableConfig, channels: Sequence[str]
    ) -> Mapping[str, DeltaChannelHistory]:
        return await self._async.delta_history(config, channels)

    def delete_thread(self, thread_id: str) -> None:
        """Purge the thread's session. One that is on hold is only deleted."""
        run(self._blocking.delete(str(thread_id)))

    async def adelete_thread(self, thread_id: str) -> None:
        await self._async.delete(str(thread_id))

    def copy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        self._copy(self, source_thread_id, target_thread_id)
        run(self._blocking.link(str(source_thread_id), str(target_thread_id)))

    async def acopy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        await self._acopy(self, source_thread_id, target_thread_id)
        await self._async.link(str(source_thread_id), str(target_thread_id))

    def copy_from(
        self, source: BaseCheckpointSaver[Any], thread_ids: Iterable[str] | None = None
    ) -> int:
        """Copy another saver's threads, or those named, and return how many there were.

        What is here already is left alone, so a repeat finishes a copy that was cut short.
        """
        if thread_ids is None:
            thread_ids = [each.config["configurable"]["thread_id"] for each in source.list(None)]
        return sum(self._copy(source, each, each) for each in _distinct(thread_ids))

    async def acopy_from(
        self, source: BaseCheckpointSaver[Any], thread_ids: Iterable[str] | None = None
    ) -> int:
        """`copy_from`, through the source's async methods."""
        if thread_ids is None:
            thread_ids = [c.config["configurable"]["thread_id"] async for c in source.alist(None)]
        return sum([await self._acopy(source, each, each) for each in _distinct(thread_ids)])

    def _copy(self, source: BaseCheckpointSaver[Any], thread_id: str, target: str) -> bool:
        """Checkpoints are read one at a time, since together they may not fit in memory."""
        configs = [each.config for each in source.list({"configurable": {"thread_id": thread_id}})]
        for config in _oldest_first(configs):
            if found := source.get_tuple(config):
                values = found.checkpoint["channel_values"]
                for channel, ref in _pointers(values):
                    values[channel] = source.get_transcript(config=config, ref=ref)
                run(self._blocking.put_copy(str(target), found, as_new=target != thread_id))
        return bool(configs)

    async def _acopy(self, source: BaseCheckpointSaver[Any], thread_id: str, target: str) -> bool:
        configs = [c.config async for c in source.alist({"configurable": {"thread_id": thread_id}})]
        for config in _oldest_first(configs):
            if found := await source.aget_tuple(config):
                values = found.checkpoint["channel_values"]
                for channel, ref in _pointers(values):
                    values[channel] = await source.aget_transcript(config=config, ref=ref)
                await self._async.put_copy(str(target), found, as_new=target != thread_id)
        return bool(configs)


def _distinct(thread_ids: Iterable[str]) -> Iterable[str]:
    if isinstance(thread_ids, str):
        raise turnlog.InvalidInput("thread_ids must be a list of ids, not one string.")
    return dict.fromkeys(thread_ids)


def _oldest_first(configs: list[RunnableConfig]) -> list[RunnableConfig]:
    return sorted(configs, key=lambda config: config["configurable"]["checkpoint_id"])


def _pointers(values: dict[str, Any]) -> list[tuple[str, _TranscriptRef]]:
    return [(name, value) for name, value in values.items() if isinstance(value, _TranscriptRef)]
