"""Codex CLI's threads: which files belong together, and where each sub-agent hangs.

A `response_item` is stored as it is, and a `user_message` event opens a turn. `token_count` gives
usage, `compacted` a compaction, and `thread_rolled_back` a version without those turns, except in
a sub-agent, which has no versions. `session_meta` is the metadata, and other lines are in the next
message's notes. A fork is a conversation that starts with what it kept. A sub-agent is a child,
and an empty session stands in for a missing parent. If a nested sub-agent does not name its root,
that stand-in stays a conversation of its own.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from turnlog.adapters.importers.conversation import Conversation, usable_id
from turnlog.adapters.importers.reading.files import SESSION_BYTES, File
from turnlog.adapters.importers.reading.json_records import sound_records
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sources.codex_rollouts import (
    Rollout,
    Segment,
    in_order,
    is_early_header,
    paths_near,
    recognises,
    rollout_in,
    with_bases,
    wrapped,
)
from turnlog.adapters.importers.sources.codex_thread import ORIGIN, Thread
from turnlog.adapters.importers.sources.content_ids import ContentIds
from turnlog.domain.dialects import answers_in


def read_files(files: list[File], report: Report) -> Iterator[Conversation]:
    """Each file brings the whole conversation that it is part of, as far as that lies near it."""
    given = {file.path.resolve(): rollout_in(file) for file in files if file.member is None}
    zipped = [rollout_in(file) for file in files if file.member]
    near = (path for path in paths_near(file.path for file in files) if path.is_file())
    others = [rollout_in(File(path, 0)) for path in near if path.resolve() not in given]
    threads = _Threads([*given.values(), *zipped, *others], report)
    roots = {threads.root_of(each.thread_id): each for each in (*given.values(), *zipped)}
    for root_id, rollout in roots.items():
        with report.skipping(rollout.file.place):
            yield threads.family(root_id, rollout)


class _Threads:
    def __init__(self, rollouts: list[Rollout], report: Report) -> None:
        self._report, self._size = report, 0
        self._by_id: defaultdict[str, list[Rollout]] = defaultdict(list)
        self._by_thread: defaultdict[str, list[Rollout]] = defaultdict(list)
        for rollout in rollouts:
            self._by_id[rollout.id].append(rollout)
            self._by_thread[rollout.thread_id].append(rollout)
        self._parents = {each.thread_id: each.parent_id for each in rollouts if each.parent_id}
        for each in rollouts:  # A missing sub-agent is taken to be a child of the root.
            if each.parent_id and each.parent_id not in self._by_thread:
                if each.root_id and each.root_id not in (each.parent_id, each.thread_id):
                    self._parents[each.parent_id] = each.root_id
        self._below: defaultdict[str, list[str]] = defaultdict(list)
        for thread_id, parent_id in self._parents.items():
            self._below[parent_id].append(thread_id)

    def root_of(self, thread_id: str) -> str:
        """Of threads that name each other as parents, the first by id."""
        line = [thread_id]
        while (parent_id := self._parents.get(line[-1])) and parent_id not in line:
            line.append(parent_id)
        return min(line[line.index(parent_id) :]) if parent_id else line[-1]

    def family(self, root_id: str, member: Rollout) -> Conversation:
        """A root with its sub-agents. For a missing thread, an empty session stands in."""
        self._size = 0
        root = self._read(root_id, member, forks=True)
        waiting = [(root_id, root)]
        while waiting:
            parent_id, parent = waiting.pop()
            for child_id in (each for each in self._below[parent_id] if each != root_id):
                child = self._read(child_id, member, forks=False)
                results = (step for step in parent.steps if answers_in(step.message))
                spawned = (step for step in results if child_id in str(step.message.get("output")))
                next(spawned, parent).children.append(child)
                waiting.append((child_id, child))
        root.entitle()
        root.unused = not (root.children or any(step.in_turn for step in root.steps))
        return root

    def _read(self, thread_id: str, member: Rollout, *, forks: bool) -> Conversation:
        if thread_id not in self._by_thread:
            reason = f"It is a sub-agent of {thread_id!r}, whose rollout is not here."
            self._report.warn(member.file.place, reason)
            return Conversation(ORIGIN, usable_id(thread_id), member.file.place)
        rollouts = with_bases(self._by_thread[thread_id], self._by_id)
        segments = in_order([*map(self._segment, rollouts)], thread_id)
        conversation = self._thread(thread_id, segments, forks)
        own = [each for each in segments if each.rollout.thread_id == thread_id]
        if len(own) > 1 or own[0].rollout.base:
            conversation.pieces = lambda: [self._thread(thread_id, [each], forks) for each in own]
        conversation.spans_files = len(segments) > 1
        for number, (rollout, _) in enumerate(segments):
            base, earlier = rollout.base, (each.rollout.id for each in segments[:number])
            if base and base.rollout_id not in earlier:
                reason = (
                    f"It continues the rollout {base.rollout_id}, which is not here. "
                    "Import them together to get the whole conversation."
                )
                if number:
                    self._report.fall_short(rollout.file.place, reason)
                else:
                    conversation.follows = partial(base.has_message, thread_id=thread_id)
                    conversation.missing_start = reason
        return conversation

    def _segment(self, rollout: Rollout) -> Segment:
        self._size += rollout.file.size or File.at(rollout.file.path).size
        if self._size > SESSION_BYTES:
            raise Unreadable(f"The session is past the limit of {SESSION_BYTES >> 30} GiB.")
        return Segment(rollout, list(sound_records(rollout.file, self._report, recognises)))

    def _thread(self, thread_id: str, segments: list[Segment], forks: bool) -> Conversation:
        first, records = next(each for each in segments if each.rollout.thread_id == thread_id)
        agent = first.agent and usable_id(first.agent)
        conversation = Conversation(ORIGIN, usable_id(thread_id), first.file.place, agent=agent)
        if records and is_early_header(records[0].value):
            values = (record.value for record in records)
            conversation.former_id, _ = ContentIds("chat").name({}, values)
            records[:] = [record._replace(value=wrapped(record.value)) for record in records]
        Thread(conversation, thread_id, self._report, forks=forks).read(segments)
        return conversation
