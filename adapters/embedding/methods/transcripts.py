"""Changing a transcript: appending, rewinding, compacting and saving."""

from collections.abc import Sequence

from turnlog.adapters.embedding.handle import Handle, about
from turnlog.domain.baselines import Baseline
from turnlog.domain.commands.appending import Append, Record, Rewind, TranscriptResult
from turnlog.domain.commands.compacting import Compact
from turnlog.domain.commands.saving import Saved, SaveTranscript, Stamped, StampTranscript
from turnlog.domain.decision import Result
from turnlog.domain.errors import InvalidInput
from turnlog.domain.ids import check_flag, check_id, check_optional_count, check_optional_id
from turnlog.domain.jsontext import JsonMapping, check_object
from turnlog.domain.messages import check_message, check_messages


class TranscriptMethods(Handle):
    async def append(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        turn_id: str | None = None,
        key: str | None = None,
        group: bool = False,
    ) -> TranscriptResult:
        """Add messages, all or none. Without a `key`, every call counts.

        They join the turn under way, or else stand between turns; with `group`, a user input
        opens a turn instead. Raises `Conflict` if `turn_id` is no longer under way.
        """
        return await self._run(
            Append(
                messages=check_messages(messages, self._limits),
                turn_id=check_optional_id(turn_id, "turn_id"),
                group=check_flag(group, "group"),
                **about(session_id, key),
            )
        )

    async def record(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        turn_id: str | None = None,
        usage: JsonMapping | None = None,
        key: str | None = None,
    ) -> TranscriptResult:
        """Add messages of a turn that ran elsewhere. It is `append(group=True)` with named turns.

        A new `turn_id` opens a turn, with the first message as its input; on a draft, that
        admits it. The last turn's id, or none, extends that turn. `usage` replaces the turn's.
        """
        if usage is not None and turn_id is None:
            raise InvalidInput("usage needs the turn_id that it belongs to.")
        return await self._run(
            Record(
                messages=check_messages(messages, self._limits),
                turn_id=check_optional_id(turn_id, "turn_id"),
                usage=None if usage is None else check_object(usage, "usage", self._limits),
                **about(session_id, key),
            )
        )

    async def rewind(
        self, session_id: str, count: int | None, *, key: str | None = None
    ) -> TranscriptResult:
        """Drop the last `count` messages, or all if it is None. The log and copies keep them.

        Raises `Busy` if that would drop the input of the turn under way.
        """
        count = check_optional_count(count, "count")
        return await self._run(Rewind(count=count, **about(session_id, key)))

    async def compact(
        self,
        session_id: str,
        summary_message: JsonMapping,
        *,
        through_turn: str,
        baseline: Baseline | None = None,
        key: str | None = None,
    ) -> Result:
        """Let a summary stand, in the context, for everything through an ended turn.

        Raises `Conflict` if that part has changed. With the `baseline` read before summarising,
        only changes since then count, and messages that extended the turn since are kept.
        """
        return await self._run(
            Compact(
                summary=check_message(summary_message, "summary_message", self._limits).text,
                turn_id=check_id(through_turn, "through_turn"),
                baseline=_check_baseline(baseline),
                **about(session_id, key),
            )
        )

    async def save_transcript(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        baseline: Baseline | None = None,
        rewrite: bool = False,
        writer: str | None = None,
        key: str | None = None,
    ) -> Saved:
        """Save a whole message list, storing only the difference and overwriting nobody.

        Check the result's `outcome`. On `stale`, adopt the stored transcript; on `diverged`,
        the messages are safe in the recovery branch `branch_id`.
        """
        return await self._run(
            SaveTranscript(
                messages=check_messages(messages, self._limits),
                baseline=_check_baseline(baseline),
                rewrite=check_flag(rewrite, "rewrite"),
                writer=check_optional_id(writer, "writer"),
                **about(session_id, key),
            )
        )

    async def stamp_transcript(
        self, session_id: str, *, writer: str, digest: str | None = None, key: str | None = None
    ) -> Stamped:
        """Record what `writer` believes is stored. The revision advances; no message changes."""
        return await self._run(
            StampTranscript(
                writer=check_id(writer, "writer"),
                digest=check_optional_id(digest, "digest"),
                **about(session_id, key),
            )
        )


def _check_baseline(baseline: object) -> Baseline | None:
    if baseline is None or isinstance(baseline, Baseline):
        return baseline
    raise InvalidInput("baseline must come from `read.baseline` or from an earlier save.")
