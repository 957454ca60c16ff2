"""What a person has typed in one session and not sent. It is not history: no event holds it."""

from typing import NamedTuple, Self

from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id

UNKNOWN_ACTIVITY = -1
"""As a text's `user_activity`, it always calls for a review."""

_REMEMBERED_SAVES = 32


class Typed(NamedTuple):
    """One version of the input, and the session's `user_activity` that it was written against."""

    revision: int = 0
    content: str | None = None
    user_activity: int = 0

    @property
    def is_blank(self) -> bool:
        if self.content is None:
            return True
        return all(value in (None, "", [], {}) for value in jsontext.decode(self.content).values())

    def needs_review(self, user_activity: int) -> bool:
        return self.user_activity != user_activity and not self.is_blank

    def past(self, activity: int) -> Self:
        """The same text, for which this much more user activity is no reason for a review."""
        return self._replace(user_activity=self.user_activity + activity)

    def mark(self, kind: str, writer: str = "") -> str:
        """An id that stands for this revision and content."""
        return derive_id(kind, self.revision, jsontext.fingerprint(self.content or "null") + writer)


class Streak(NamedTuple):
    """Every save from `revision` on was written against the same user activity."""

    revision: int
    user_activity: int


class Unsent(NamedTuple):
    """The input, the version of it that is being sent, and the conflict copies by id.

    `saves` marks the last few saves, and `receipts` the last few commands with their answers, by
    which a repeat is known. `version` counts the writes to all of this.
    """

    current: Typed = Typed()
    sending: Typed | None = None
    conflicts: dict[str, Typed] = {}  # noqa: RUF012  (never changed in place)
    streak: Streak | None = None
    saves: tuple[str, ...] = ()
    receipts: tuple[str, ...] = ()
    version: int = 0

    def saved(self, content: str | None, user_activity: int, writer: str = "") -> Self:
        """After a save. Typing on does not stand in for a review that is due."""
        now = self.current
        mark = Typed(now.revision, content).mark("current", writer)
        seen = user_activity if now.is_blank else now.user_activity
        same_streak = self.streak is not None and self.streak.user_activity == seen
        return self._replace(
            current=Typed(now.revision + 1, content, seen),
            streak=self.streak if same_streak else Streak(now.revision, seen),
            saves=_recent((*self.saves, mark)),
        )

    def restored(self, conflict_id: str, user_activity: int) -> Self:
        """After a conflict copy became the input. A review that is due goes with its text."""
        copy = self.conflicts[conflict_id]
        after = self.without_conflict(conflict_id).saved(copy.content, user_activity)
        return after._replace(
            current=after.current._replace(user_activity=copy.user_activity),
            saves=(*after.saves, f"{conflict_id}@{after.current.revision}"),
        )

    def restored_as(self, conflict_id: str) -> int | None:
        """The revision that a recent restore of this conflict copy made."""
        for mark in reversed(self.saves):
            restored, _, revision = mark.partition("@")
            if revision and restored == conflict_id:
                return int(revision)
        return None

    def activity_at(self, revision: int) -> int:
        """A window that missed a save may have missed all since, so its text dates from then."""
        if self.streak and self.streak.revision <= revision < self.current.revision:
            return self.streak.user_activity
        return UNKNOWN_ACTIVITY

    def with_conflict(self, typed: Typed, writer: str = "") -> tuple[Self, str]:
        """With a text kept as a conflict copy, and that copy's id."""
        conflict_id = typed.mark("conflict", writer)
        if conflict_id in self.conflicts:
            return self, conflict_id
        return self._replace(conflicts=self.conflicts | {conflict_id: typed}), conflict_id

    def without_conflict(self, conflict_id: str) -> Self:
        kept = {other: typed for other, typed in self.conflicts.items() if other != conflict_id}
        return self._replace(conflicts=kept)

    def past(self, activity: int) -> Self:
        """With this much more user activity being no reason to review any of its text."""
        streak = self.streak and Streak(self.streak.revision, self.streak.user_activity + activity)
        return self._replace(
            current=self.current.past(activity),
            sending=self.sending and self.sending.past(activity),
            conflicts={name: typed.past(activity) for name, typed in self.conflicts.items()},
            streak=streak,
        )


def _recent(marks: tuple[str, ...]) -> tuple[str, ...]:
    """The marks of the saves that are remembered. A restore is one save with two marks."""
    starts = [place for place, mark in enumerate(marks) if "@" not in mark]
    return marks[starts[-_REMEMBERED_SAVES:][0] :]
