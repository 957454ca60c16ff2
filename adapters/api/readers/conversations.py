"""Readers of one session: its messages, turns, thoughts and state."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from turnlog.adapters.api.readers.base import (
    ReaderBase,
    check_limit,
    check_page_size,
    check_session,
)
from turnlog.adapters.streaming.signal import Wait
from turnlog.adapters.streaming.turn_feed import Chunk, Follower
from turnlog.domain.aggregates.session import no_such_session
from turnlog.domain.commands.thinking import Scratchpad
from turnlog.domain.context.fitting import room_after
from turnlog.domain.context.tokens import Count
from turnlog.domain.dialects.pydantic_ai import noted_prompts
from turnlog.domain.translation import Context, check_dialect, count_translated, translated
from turnlog.domain.values.baselines import Baseline
from turnlog.domain.values.ids import (
    check_count,
    check_id,
    check_ids,
    check_optional_count,
    check_optional_id,
)
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections import inputs
from turnlog.projections.sessions import scratchpads
from turnlog.projections.sessions.state import StateValue, read_state
from turnlog.projections.sessions.table import visible
from turnlog.projections.transcripts.context import read_context, recall_context
from turnlog.projections.transcripts.readers import (
    read_baseline,
    read_transcript,
    recall_transcript,
)
from turnlog.projections.transcripts.requests import ModelRequest, read_requests
from turnlog.projections.turns import readers as turn_readers
from turnlog.projections.turns.readers import Entry, Turn


class ConversationReaders(ReaderBase):
    async def transcript(
        self, id: str, *, limit: int | None = None, revision: int | None = None
    ) -> list[JsonObject]:
        """The messages exactly as they were stored, oldest first; with `limit`, the last ones.

        With `revision`, the transcript as it stood then.
        """
        id, limit = check_session(id), check_limit(limit)
        if check_optional_count(revision, "revision") is not None:
            return await self._about(id)._read(read_transcript, id, limit, revision)
        return await self._read_tail(id, recall_transcript, read_transcript, limit)

    async def context(
        self,
        id: str,
        *,
        limit: int | None = None,
        budget: int | None = None,
        count: Count | None = None,
        dialect: str | None = None,
    ) -> Context:
        """What to send the model: leading system messages, the latest summary, then the rest.

        It fits `budget` tokens, by `count(message)` or by an estimate, and `limit` messages. No
        tool call is parted from its results, and one that is unanswered gets a result saying so,
        unless its turn is under way. Raises `LimitExceeded` if the latest input does not fit.
        With `dialect`, it is written for that provider or framework, however it was stored.
        """
        bounds = check_limit(limit), check_optional_count(budget, "budget")
        writer = None if dialect is None else check_dialect(dialect)
        if writer and callable(count):
            count = partial(count_translated, count, writer)
        read = partial(
            self._read_tail, check_session(id), recall_context, read_context, on_loop=count is None
        )
        found = await read(*bounds, count)
        if writer and any("entry" in message for message in found):  # Pydantic AI's store's.
            for prompt in noted_prompts(each.notes for each in await self.entries(id, before=1)):
                found = [prompt, *await read(*room_after(prompt, *bounds, count), count)]
        return translated(found, writer) if writer else Context(found)

    async def entries(
        self,
        id: str,
        *,
        turn_id: str | None = None,
        limit: int | None = None,
        before: int | None = None,
        after: int | None = None,
    ) -> list[Entry]:
        """The transcript, or one turn of it, with each message's id, index, turn, time and notes.

        `before` and `after` are indexes, and are left out. `limit` keeps the first entries if
        `after` is given, and otherwise the last.
        """
        return await self._about(id)._read(
            turn_readers.read_entries,
            check_session(id),
            check_optional_id(turn_id, "turn_id"),
            check_limit(limit),
            check_optional_count(before, "before"),
            check_optional_count(after, "after"),
        )

    async def baseline(self, id: str) -> Baseline:
        """What `save_transcript` needs to know of a writer. Read it before the transcript."""
        return await self._about(id)._read(read_baseline, check_session(id))

    async def turn(self, id: str, turn_id: str) -> Turn:
        """One turn, be it inherited, queued, or no longer in the transcript."""
        return await self._about(id)._read(
            turn_readers.read_turn, check_session(id), check_id(turn_id, "turn_id")
        )

    async def turns(
        self,
        id: str,
        *,
        before: str | int | None = None,
        after: str | int | None = None,
        limit: int | None = None,
    ) -> list[Turn]:
        """The turns of the transcript, inherited ones included, then those that are queued.

        They page as `entries` do. `before` and `after` are a turn's id, or its `start`.
        """
        bounds = _check_bound(before, "before"), _check_bound(after, "after")
        return await self._about(id)._read(
            turn_readers.read_turns, check_session(id), *bounds, check_limit(limit)
        )

    async def stream(
        self, id: str, turn_id: str, *, after: str | None = None
    ) -> AsyncIterator[Chunk]:
        """Yield a turn's deltas and output messages in order, and then its end or its pause.

        Going on `after` a chunk's cursor, on any host, gives no gap and no repeat. A turn whose
        host is gone, or whose deadline has passed, is recovered unless the log is read-only.
        """
        self._require_present()
        session_id, follower = check_session(id), Follower(after)
        with self._views.watcher.feed(session_id, check_id(turn_id, "turn_id")) as (feed, joined):
            while True:
                rings = feed.signal.rings
                if feed.error is not None:
                    if self._owner is not None:  # The error must tell nothing of another's session.
                        await self._read(visible, session_id)
                    raise type(feed.error)(*feed.error.args)
                if feed.published > joined:
                    if self._owner not in (None, feed.owner):
                        raise no_such_session(session_id)
                    for chunk in follower.chunks(feed):
                        yield chunk
                        if chunk.kind == "end":
                            return
                await self._waiter().wait(feed.signal, Wait(rings))

    async def requests(self, id: str, *, turn_id: str | None = None) -> list[ModelRequest]:
        """What the model was sent in this session, or in one of its turns, oldest first."""
        return await self._about(id)._read(
            read_requests, check_session(id), check_optional_id(turn_id, "turn_id")
        )

    async def state(
        self,
        id: str,
        *,
        names: Sequence[str] | None = None,
        prefix: str | None = None,
        after: str | None = None,
        limit: int = 1000,
    ) -> list[StateValue]:
        """A session's values in order of name. Page by passing the last name as `after`."""
        return await self._about(id)._read(
            read_state,
            check_session(id),
            None if names is None else list(check_ids(names, "names")),
            check_optional_id(prefix or None, "prefix") or "",
            check_optional_id(after, "after") or "",
            check_page_size(limit),
        )

    async def scratchpad(self, id: str, *, agent: str, toolset: str = "cfg:0") -> Scratchpad:
        """One scratchpad's thoughts."""
        pad = check_id(agent, "agent"), check_id(toolset, "toolset")
        return await self._about(id)._read(scratchpads.read_scratchpad, check_session(id), *pad)

    async def scratchpads(self, id: str) -> list[Scratchpad]:
        """Every scratchpad of a session that has a thought."""
        return await self._about(id)._read(scratchpads.read_scratchpads, check_session(id))

    async def input(self, id: str) -> inputs.UnsentInput:
        """A session's unsent input, with its conflict copies and any unsettled submission."""
        return await self._read(inputs.read_input, check_session(id))


def _check_bound(bound: object, field: str) -> str | int | None:
    return check_count(bound, field) if isinstance(bound, int) else check_optional_id(bound, field)
