"""Changing a transcript: appending, annotating, rewinding, compacting and saving."""

from collections.abc import Sequence

from turnlog.adapters.api.handle import (
    LogHandle,
    check_notes,
    check_optional_object,
    command,
    subject_and_key,
)
from turnlog.domain.commands.annotating import Annotate
from turnlog.domain.commands.appending import Append, Record, Rewind, TranscriptResult
from turnlog.domain.commands.compacting import Compact
from turnlog.domain.commands.requests import RecordRequest
from turnlog.domain.commands.saving import Saved, SaveTranscript, Stamped, StampTranscript
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.baselines import Baseline
from turnlog.domain.values.ids import (
    check_count,
    check_flag,
    check_id,
    check_optional_count,
    check_optional_id,
)
from turnlog.domain.values.jsontext import JsonMapping, check_object
from turnlog.domain.values.messages import check_message, check_messages


class TranscriptMethods(LogHandle):
    @command
    def append(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        turn_id: str | None = None,
        key: str | None = None,
        group: bool = False,
        notes: Sequence[JsonMapping | None] | None = None,
    ) -> Command[TranscriptResult]:
        """Add messages, all or none. Without a `key`, every call counts.

        They join the turn under way, or else stand between turns; with `group`, a user input
        opens a turn instead. `notes` has an object, or None, for each message. Raises `Conflict`
        if `turn_id` is no longer under way.
        """
        return Append(
            messages=check_messages(messages, self._limits),
            notes=check_notes(notes, messages, self._limits),
            turn_id=check_optional_id(turn_id, "turn_id"),
            group=check_flag(group, "group"),
            **subject_and_key(session_id, key),
        )

    @command
    def record(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        turn_id: str | None = None,
        usage: JsonMapping | None = None,
        notes: Sequence[JsonMapping | None] | None = None,
        key: str | None = None,
    ) -> Command[TranscriptResult]:
        """Add messages of a turn that ran elsewhere. It is `append(group=True)` with named turns.

        A new `turn_id` opens a turn, with the first message as its input; on a draft, that
        admits it. The last turn's id, or none, extends that turn. `usage` replaces the turn's.
        """
        if usage is not None and turn_id is None:
            raise InvalidInput("usage needs the turn_id that it belongs to.")
        return Record(
            messages=check_messages(messages, self._limits),
            notes=check_notes(notes, messages, self._limits),
            turn_id=check_optional_id(turn_id, "turn_id"),
            usage=None if usage is None else check_object(usage, "usage", self._limits),
            **subject_and_key(session_id, key),
        )

    @command
    def annotate(
        self, id: str, entry_id: int, notes: JsonMapping, *, key: str | None = None
    ) -> Command[Result]:
        """Merge notes into those of a message, in every copy that has it. None removes a key."""
        return Annotate(
            entry_id=check_count(entry_id, "entry_id"),
            notes=check_object(notes, "notes", self._limits),
            **subject_and_key(id, key, "id"),
        )

    @command
    def record_request(
        self,
        id: str,
        messages: Sequence[JsonMapping],
        *,
        turn_id: str | None = None,
        settings: JsonMapping | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Record exactly what a model is sent, with its `settings`: model, instructions, tools.

        What is already stored is referred to, not copied. Without a `turn_id` it belongs to the
        turn under way, and without a `key` every call counts.
        """
        return RecordRequest(
            messages=[message.text for message in check_messages(messages, self._limits)],
            turn_id=check_optional_id(turn_id, "turn_id"),
            settings=check_optional_object(settings, "settings", self._limits),
            **subject_and_key(id, key, "id"),
        )

    @command
    def rewind(
        self, session_id: str, count: int | None, *, key: str | None = None
    ) -> Command[TranscriptResult]:
        """Drop the last `count` messages, or all if it is None. The log and copies keep them.

        Raises `Busy` if that would drop the input of the turn under way.
        """
        count = check_optional_count(count, "count")
        return Rewind(count=count, **subject_and_key(session_id, key))

    @command
    def compact(
        self,
        session_id: str,
        summary_message: JsonMapping,
        *,
        through_turn: str,
        baseline: Baseline | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Let a summary stand, in the context, for everything through an ended turn.

        Raises `Conflict` if that part has changed. With the `baseline` read before summarising,
        only changes since then count, and messages that extended the turn since are kept.
        """
        return Compact(
            summary=check_message(summary_message, "summary_message", self._limits).text,
            turn_id=check_id(through_turn, "through_turn"),
            baseline=_check_baseline(baseline),
            **subject_and_key(session_id, key),
        )

    @command
    def save_transcript(
        self,
        session_id: str,
        messages: Sequence[JsonMapping],
        *,
        baseline: Baseline | None = None,
        rewrite: bool = False,
        writer: str | None = None,
        key: str | None = None,
    ) -> Command[Saved]:
        """Save a whole message list, storing only the difference and overwriting nobody.

        Check the result's `outcome`. On `stale`, adopt the stored transcript; on `diverged`,
        the messages are safe in the recovery branch `branch_id`.
        """
        return SaveTranscript(
            messages=check_messages(messages, self._limits),
            baseline=_check_baseline(baseline),
            rewrite=check_flag(rewrite, "rewrite"),
            writer=check_optional_id(writer, "writer"),
            **subject_and_key(session_id, key),
        )

    @command
    def stamp_transcript(
        self, session_id: str, *, writer: str, digest: str | None = None, key: str | None = None
    ) -> Command[Stamped]:
        """Record what `writer` believes is stored. The revision advances; no message changes."""
        return StampTranscript(
            writer=check_id(writer, "writer"),
            digest=check_optional_id(digest, "digest"),
            **subject_and_key(session_id, key),
        )


def _check_baseline(baseline: object) -> Baseline | None:
    if baseline is None or isinstance(baseline, Baseline):
        return baseline
    raise InvalidInput("baseline must come from `read.baseline` or from an earlier save.")
