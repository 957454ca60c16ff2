"""Branching, regenerating, and editing and resending."""

from typing import Any

from turnlog.adapters.api.handle import (
    LogHandle,
    check_optional_object,
    command,
    subject_and_key,
)
from turnlog.domain.commands.copying import Branch, Retried, Retry
from turnlog.domain.commands.drafts import AbandonCopy, Abandonment
from turnlog.domain.commands.saving import SettleBranch
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.values.ids import check_id, check_optional_count, check_optional_seconds
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.limits import Limits
from turnlog.domain.values.messages import Message, check_message


class CopyMethods(LogHandle):
    @command
    def branch(
        self,
        source_id: str,
        turn_id: str,
        target_id: str,
        *,
        expected_revision: int | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Start a conversation of its own from everything through an ended turn.

        A repeat gives the same target, whatever has become of the source. Raises `Busy` if the
        turn has not ended, and `Conflict` if `expected_revision` is stale.
        """
        return Branch(**_copy(source_id, turn_id, target_id, expected_revision, key))

    @command
    def retry(
        self,
        source_id: str,
        turn_id: str,
        target_id: str,
        *,
        message: JsonMapping | None = None,
        expected_revision: int | None = None,
        notes: JsonMapping | None = None,
        deadline: float | None = None,
        key: str | None = None,
    ) -> Command[Retried]:
        """Make a new version from everything before a turn, and start that turn again.

        Its input is `message`, or else the same as before. The caller that is told `created`
        runs the result's `turn_id` in the target. Raises as `branch` does, and `Conflict` if a
        repeat has other input.
        """
        copy = _copy(source_id, turn_id, target_id, expected_revision, key)
        return Retry(
            message=_replacement(message, self._limits),
            notes=check_optional_object(notes, "notes", self._limits),
            deadline=check_optional_seconds(deadline, "deadline"),
            **copy,
        )

    @command
    def copy_for_retry(
        self,
        source_id: str,
        turn_id: str,
        target_id: str,
        *,
        message: JsonMapping | None = None,
        expected_revision: int | None = None,
        key: str | None = None,
    ) -> Command[Retried]:
        """The first half of `retry`: make a draft that takes only this input, as `turn_id`."""
        copy = _copy(source_id, turn_id, target_id, expected_revision, key)
        return Retry(message=_replacement(message, self._limits), admit=False, **copy)

    @command
    def abandon_copy(self, target_id: str, *, key: str | None = None) -> Command[Abandonment]:
        """Give up a draft. It is `retained` if it was admitted, or another copy rests on it."""
        return AbandonCopy(**subject_and_key(target_id, key, "target_id"))

    @command
    def keep_branch(self, branch_id: str, *, key: str | None = None) -> Command[Result]:
        """Make a recovery branch a conversation of its own, listed in the catalog."""
        return SettleBranch(keep=True, **subject_and_key(branch_id, key, "branch_id"))

    @command
    def discard_branch(self, branch_id: str, *, key: str | None = None) -> Command[Result]:
        """Delete a recovery branch that was not kept."""
        return SettleBranch(keep=False, **subject_and_key(branch_id, key, "branch_id"))


def _replacement(message: JsonMapping | None, limits: Limits) -> Message | None:
    return None if message is None else check_message(message, "message", limits)


def _copy(
    source_id: str, turn_id: str, target_id: str, expected_revision: int | None, key: str | None
) -> dict[str, Any]:
    return subject_and_key(target_id, key, "target_id") | {
        "source_id": check_id(source_id, "source_id"),
        "turn_id": check_id(turn_id, "turn_id"),
        "expected_revision": check_optional_count(expected_revision, "expected_revision"),
    }
