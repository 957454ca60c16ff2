"""The commands that add a source's new messages: to the end of a version, or as a retry."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime

import turnlog
from turnlog.adapters.importers.conversation import Conversation, Noted, Step, object_or_empty
from turnlog.adapters.importers.planning.stored import Node, Stored, Version, summary_names
from turnlog.adapters.importers.report import Unreadable
from turnlog.domain.values.ids import derive_id

_ARGUMENT = re.compile(r"^(message(s\[0\])?|notes\[0\])")
_PASSING = {"role": "user", "content": "…"}  # A version starts with an input, if only to drop it.


class Versions:
    """Fills a batch with what `stored` lacks of a conversation. It reads nothing itself."""

    def __init__(self, batch: turnlog.Batch, conversation: Conversation, stored: Stored) -> None:
        self._batch, self._conversation, self._stored = batch, conversation, stored
        self._nodes = stored.nodes
        # A message that is written again stays as the log has it, so that versions share it.
        self._as_stored: dict[Step | None, Noted] = {
            step: node for step, node in stored.nodes.items() if step not in stored.grown
        }
        self._revisions = Counter({session.id: session.revision for session in stored.sessions})
        self._seed = sum(session.version for session in stored.sessions)
        self._kept_for: dict[Step, Version] = {}
        self._unrecorded: dict[Version, tuple[dict[str, float], datetime | None]] = {}
        self._time = conversation.time
        self.ids = {session.id for session in stored.sessions}
        self.messages = 0
        self.shortened = False
        self.warnings: list[str] = []
        self.diverged = False

    def write(self, delegate: Callable[[Conversation, str], None]) -> None:
        """Add the steps, calling `delegate` with each child and the session that it is under."""
        if self._stored.starts_over:
            self._drop(self._conversation.steps[0], self._stored.id, None)
        self._take_back_unfinished()
        for step in self._conversation.steps:
            self._place(step, delegate)
        for end in self._conversation.ends:
            self._end_at(self._nodes[end])
        for version in list(self._unrecorded):
            self._record_usage(version)
        for child in self._conversation.children:
            delegate(child, self.shown_id)

    @property
    def shown_id(self) -> str:
        """The version that has the source's current message, once that is written."""
        current = self._conversation.current
        if current in self._conversation.ends and (version := self._nodes[current].ends):
            return version.id
        return self._nodes[current or self._conversation.last].session_id

    def _take_back_unfinished(self) -> None:
        """Rewind a reply that has grown, or an input that has come to open a turn."""
        steps, again = self._conversation.steps, set(self._stored.grown)
        if len(self._nodes) <= len(steps):
            held = [step for step in steps if step in self._nodes]
            again.update(s for s in held if s.opens_turn and not self._nodes[s].opens_turn)
        for step in steps:
            if step.parent not in self._nodes:
                self._nodes.pop(step, None)
            elif step in again and step in self._nodes:
                if self._rewind(step) or step in self._stored.grown:
                    del self._nodes[step]

    def _rewind(self, step: Step) -> bool:
        """Drop a message and those after it, if all come again and end one version's turn."""
        tail = [self._nodes[step]]
        while len(tail[-1].children) == 1:
            tail += tail[-1].children
        version = None if tail[-1].children else tail[-1].ends
        if version is None or version.id != tail[0].session_id:
            return False
        if any(node.opens_turn or node.redacted or not node.matched for node in tail):
            return False
        self._drop(step, version.id, len(tail))
        self._nodes[step.parent].children.remove(tail[0])
        self._kept_for[step] = version
        return True

    def _place(self, step: Step, delegate: Callable[[Conversation, str], None]) -> None:
        parent, node = self._nodes[step.parent], self._nodes.get(step)
        if node is None:
            try:
                version = self._kept_for.pop(step, None) or self._ending_at(parent)
                self._record(version := version or self._fork(step), step)
            except (turnlog.InvalidInput, turnlog.LimitExceeded) as error:
                reason = _ARGUMENT.sub(f"Message {parent.length + 1}", str(error))
                raise Unreadable(reason.partition(" Send less")[0], step.place) from error
            node = Node({}, parent.length + 1, version.id, version.turn_id, step.opens_turn)
            self._nodes[step], node.ends, node.matched = node, version, True
            parent.children.append(node)
            node.usage = _usage_through(step, node, parent)
            if node.usage and version.turn_id:
                self._unrecorded[version] = node.usage, self._time
            self.messages += 1
        else:
            node.usage = _usage_through(step, node, parent)
            self._summarise_stored(step, node)
        for child in step.children:
            delegate(child, node.session_id)

    def _ending_at(self, node: Node) -> Version | None:
        version, node.ends = node.ends, None
        if version and node.children:  # It was cut back to here, so its last turn is closed.
            version.turn_id = None
        return version

    def _end_at(self, node: Node) -> None:
        """Make a version that stops at a message, unless the log has one that went on from it."""
        if node.is_passed:
            node.ends, self.shortened = self._new_version(), True
            self._fork_ahead_of_turns(Step(_PASSING, None), node, node.ends)

    def _fork(self, step: Step) -> Version:
        """Start a version that has everything ahead of `step`."""
        parent = self._nodes[step.parent]
        if any(session.parent_id for session in self._stored.sessions):
            raise Unreadable(
                f"Sub-session {self._stored.id!r} differs from the log's at message "
                f"{parent.length + 1}. Delete it from the log to import the rest."
            )
        self.diverged |= not all(node.matched for node in parent.children)
        version = self._new_version()
        edited = next((node for node in parent.children if node.opens_turn), None)
        if step.opens_turn and edited:
            self._copy(edited, version, step)
        elif step.parent is not None and step.parent.in_turn:
            again = _turn_through(step.parent)
            self._copy(self._nodes[again[0]], version, again[0])
            for each in again:
                self._record(version, each)
        else:
            self._fork_ahead_of_turns(Step(_PASSING, None, time=step.time), parent, version)
        return version

    def _new_version(self) -> Version:
        version = Version(self._new_id("retry", self._stored.id))
        self._batch.expect(version.id, version=0)
        self.ids.add(version.id)
        return version

    def _fork_ahead_of_turns(self, step: Step, parent: Node, version: Version) -> None:
        """Only a turn can be retried, so retry the next one and rewind to where they part."""
        node = parent.children[0] if parent.children else parent
        while node.children and not node.opens_turn:
            node = node.children[0]
        if lent := not node.opens_turn:
            node = Node({}, node.length + 1, node.session_id, self._new_id("turn", version.id))
            self._add(step, node.session_id, node.turn_id)
        self._copy(node, version, step)
        self._add(step, version.id, self._new_id("turn", version.id))
        self._drop(step, version.id, node.length - parent.length)
        if lent:
            self._drop(step, node.session_id, 1)

    def _copy(self, opening: Node, version: Version, step: Step) -> None:
        source = opening.session_id, opening.turn_id or ""
        message = self._as_stored.get(step, step).message
        self._at(step).copy_for_retry(*source, version.id, message=message)

    def _record(self, version: Version, step: Step) -> None:
        if step.opens_turn:
            self._record_usage(version)
            version.turn_id = self._new_id("turn", version.id)
        self._add(step, version.id, version.turn_id)
        self._summarise(step, version.id, version.turn_id)

    def _add(self, step: Step, session_id: str, turn_id: str | None) -> None:
        item = self._as_stored.get(step, step)
        self._at(step).record(
            session_id, [item.message], turn_id=turn_id, notes=[item.notes or None]
        )
        self._revisions[session_id] += 1

    def _drop(self, step: Step, session_id: str, count: int | None) -> None:
        self._at(step).rewind(session_id, count)
        self._revisions[session_id] += 1

    def _record_usage(self, version: Version) -> None:
        if version in self._unrecorded:
            usage, time = self._unrecorded.pop(version)
            self._batch.at(time).record(version.id, [], turn_id=version.turn_id, usage=usage)

    def _summarise_stored(self, step: Step, node: Node) -> None:
        known = [name in self._stored.summaries for name in _summaries_of(step, node.length)]
        if not any(known):
            self._summarise(step, node.session_id, node.turn_id)
        elif not known[-1]:
            self.warnings.append(
                f"A newer summary through message {node.length} is not applied, "
                "since the log has one of the same messages."
            )

    def _summarise(self, step: Step, session_id: str, turn_id: str | None) -> None:
        """The baseline is the transcript at this point of the batch, past any rewind."""
        if step.summaries and turn_id:
            message, time, _ = step.summaries[-1]
            revision, length = self._revisions[session_id], self._nodes[step.parent].length + 1
            baseline = turnlog.Baseline(revision=revision, digest="", length=length)
            batch = self._batch.at(time or self._time)
            batch.compact(session_id, message, through_turn=turn_id, baseline=baseline)
            batch.put_state(self._stored.id, sources := _summaries_of(step, length))
            self._stored.summaries.update(sources)

    def _at(self, step: Step) -> turnlog.Batch:
        """A message with no time of its own has that of the one before."""
        self._time = step.time or self._time
        return self._batch.at(self._time)

    def _new_id(self, kind: str, under: str) -> str:
        self._seed += 1
        return derive_id(kind, under, len(self._stored.sessions), self._seed)


def _turn_through(step: Step) -> list[Step]:
    steps = [step]
    while not steps[-1].opens_turn and steps[-1].parent:
        steps.append(steps[-1].parent)
    return steps[::-1]


def _usage_through(step: Step, node: Node, parent: Node) -> dict[str, float]:
    """A retry repeats the start of its turn, but did not pay for it again."""
    continues = not step.opens_turn and parent.session_id == node.session_id
    usage = dict(parent.usage) if continues else {}
    for name, amount in object_or_empty(step.usage).items():
        if type(amount) in (int, float):
            usage[name] = usage.get(name, 0) + amount
    return usage


def _summaries_of(step: Step, length: int) -> dict[str, object]:
    """The source record of each summary through a step, by the summary's name."""
    return {summary_names(each, [length])[0]: each.source for each in step.summaries}
