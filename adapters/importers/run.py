"""An import from start to finish: files in, whole conversations committed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import turnlog
from turnlog.adapters.importers.conversation import Conversation
from turnlog.adapters.importers.formats import Format, conversations_in
from turnlog.adapters.importers.planning.plan import Plan
from turnlog.adapters.importers.reading.files import find_files
from turnlog.adapters.importers.report import Outcome, Place, Report, Unreadable

_GROUP_BYTES = 2**20
_GROUP_CONVERSATIONS = 200
_ATTEMPTS = 3
_REFUSALS = (
    turnlog.Busy,
    turnlog.Conflict,
    turnlog.Deleted,
    turnlog.InvalidInput,
    turnlog.LimitExceeded,
    turnlog.NotFound,
    turnlog.OwnershipError,
)


def import_paths(
    log: turnlog.BlockingLog,
    paths: Sequence[Path],
    report: Report,
    *,
    format: Format | None = None,
    owner: str | None = None,
    log_file: Path | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Import files and folders. Only a failure of the log itself raises; the rest is reported."""
    files = [file for path in paths for file in find_files(path, report, log_file)]
    total, done, committed = sum(file.size for file in files), 0, 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(min(done, total), total)

    for file in files:
        file.on_read = advance
    importing = _Import(log, report, owner)
    group: list[Conversation] = []
    for conversation in conversations_in(files, format, report):
        # The reader cannot see what waits in the group: a shorter self, or one that has just grown.
        if conversation.alone or (group and group[-1].alone):
            importing.commit(group)
        group.append(conversation)
        if len(group) >= _GROUP_CONVERSATIONS or done - committed >= _GROUP_BYTES:
            importing.commit(group)
            committed = done
    importing.commit(group)
    if not report.outcomes:
        for path in paths:
            report.skip(Place(str(path)), "It holds no conversations.")


@dataclass
class _Import:
    log: turnlog.BlockingLog
    report: Report
    owner: str | None

    def commit(self, group: list[Conversation]) -> None:
        """Small conversations share a commit. If that is refused, each tries on its own."""
        try:
            self._commit_together(group)
        except (Unreadable, RecursionError, *_REFUSALS):
            for conversation in group:
                with self.report.skipping(conversation.place):
                    self._commit_alone(conversation)
        group.clear()

    def _commit_alone(self, conversation: Conversation, *, is_part: bool = False) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                self._commit_together([conversation], is_part=is_part)
                return
            except _REFUSALS as refusal:
                overtaken = isinstance(refusal, turnlog.Conflict | turnlog.Deleted)
                if attempt == _ATTEMPTS or not overtaken:
                    raise Unreadable(str(refusal)) from refusal

    def _commit_together(self, group: list[Conversation], *, is_part: bool = False) -> None:
        batch = self.log.batch()
        plans = [Plan(self.log.read, batch, conversation, self.owner) for conversation in group]
        if any(plan.outcome in (Outcome.IMPORTED, Outcome.EXTENDED) for plan in plans):
            self.log.commit(batch)
        for plan in plans:
            if not (is_part and plan.outcome in (Outcome.ALREADY_THERE, Outcome.DELETED)):
                self.report.outcomes[plan.outcome] += 1
            self.report.messages += plan.messages
            for warning in plan.warnings:
                self.report.warn(plan.conversation.place, warning)
            if plan.shortfalls:
                self.report.fall_short(plan.conversation.place, " ".join(plan.shortfalls))
            for part in plan.apart:
                part.entitle()
                with self.report.skipping(part.place):
                    self._commit_alone(part, is_part=True)
