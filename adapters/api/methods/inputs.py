"""Saving and sending what a person has typed."""

from turnlog.adapters.api.handle import LogHandle, command, subject_and_key
from turnlog.adapters.api.input_writer import InputWriter
from turnlog.domain.commands.inputs import (
    AcknowledgeInput,
    DiscardInput,
    InputSaved,
    RestoreInput,
    SaveInput,
)
from turnlog.domain.commands.submissions import BeginSubmission, SettleSubmission, Submitted
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.values.ids import check_count, check_flag, check_id
from turnlog.domain.values.jsontext import JsonMapping, check_object


class InputMethods(LogHandle):
    @command
    def save_input(
        self, session_id: str, content: JsonMapping | None, *, revision: int, key: str | None = None
    ) -> Command[InputSaved]:
        """Save the unsent input, starting from `revision`. None clears it.

        A stale save is not `saved` and not lost: it becomes a conflict copy.
        """
        return SaveInput(
            content=None if content is None else check_object(content, "content", self._limits),
            revision=check_count(revision, "revision"),
            **subject_and_key(session_id, key),
        )

    def input_writer(self, session_id: str, *, revision: int) -> InputWriter:
        """A writer that saves this session's input as it is typed, starting from `revision`."""
        return InputWriter(
            self, check_id(session_id, "session_id"), check_count(revision, "revision")
        )

    @command
    def restore_input(
        self, session_id: str, conflict_id: str, *, key: str | None = None
    ) -> Command[InputSaved]:
        """Make a conflict copy the input. Text that this displaces becomes a conflict copy.

        It needs a review if user messages or receipts have changed since the copy was written.
        """
        conflict_id = check_id(conflict_id, "conflict_id")
        return RestoreInput(conflict_id=conflict_id, **subject_and_key(session_id, key))

    @command
    def discard_input(
        self, session_id: str, conflict_id: str, *, key: str | None = None
    ) -> Command[Result]:
        """Drop a conflict copy."""
        conflict_id = check_id(conflict_id, "conflict_id")
        return DiscardInput(conflict_id=conflict_id, **subject_and_key(session_id, key))

    @command
    def acknowledge_input(
        self, session_id: str, *, revision: int, key: str | None = None
    ) -> Command[Result]:
        """Record that the user has reviewed the input against the conversation as it is now."""
        revision = check_count(revision, "revision")
        return AcknowledgeInput(revision=revision, **subject_and_key(session_id, key))

    @command
    def begin_submission(
        self, session_id: str, submission_id: str, *, revision: int, key: str | None = None
    ) -> Command[Submitted]:
        """Record that the input at `revision` is about to be sent.

        Admitting a turn with `message_id=submission_id` settles it and clears the input. Raises
        `Busy` while another is unsettled, and `Conflict` if the input has moved on or needs review.
        """
        return BeginSubmission(
            submission_id=check_id(submission_id, "submission_id"),
            revision=check_count(revision, "revision"),
            **subject_and_key(session_id, key),
        )

    @command
    def settle_submission(
        self, session_id: str, submission_id: str, *, accepted: bool, key: str | None = None
    ) -> Command[Submitted]:
        """Settle a submission that made no turn. A rejected one keeps its text."""
        return SettleSubmission(
            submission_id=check_id(submission_id, "submission_id"),
            accepted=check_flag(accepted, "accepted"),
            **subject_and_key(session_id, key),
        )
