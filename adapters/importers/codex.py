"""Codex CLI's rollouts: which files belong together, and where each sub-agent hangs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from turnlog.adapters.importers.codex_thread import ORIGIN, Thread
from turnlog.adapters.importers.content_ids import ContentIds
from turnlog.adapters.importers.conversation import (
    Conversation,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.files import SESSION_BYTES, File, reading
from turnlog.adapters.importers.json_records import read_records, sound_records
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.domain.dialects import answers_in
from turnlog.domain.values.jsontext import JsonObject

_LINE_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")


class _Rollout(NamedTuple):
    file: File
    id: str
    parent_id: str | None
    agent: str | None


def recognises(value: object) -> bool:
    if _is_early_header(value):
        return True
    return isinstance(value, dict) and value.get("type") in _LINE_TYPES and "payload" in value


def _is_early_header(value: object) -> bool:
    """Early rollouts have no wrappers: this header, and then bare items and state markers."""
    names = object_or_empty(value).keys()
    return {"id", "timestamp"} <= names <= {"id", "timestamp", "instructions", "git"}


def _wrapped(value: object) -> JsonObject:
    """A line as later versions write it."""
    line = object_or_empty(value)
    if _is_early_header(line):
        return {"type": "session_meta", "payload": line}
    if "payload" in line or not ("type" in line or "role" in line):
        return line
    return {"type": "response_item", "payload": line}


def read_files(files: list[File], report: Report) -> Iterator[Conversation]:
    rollouts = {(file.path.resolve(), file.member): _rollout(file) for file in files}
    nearby: list[_Rollout] = []
    for path in sorted({path for file in files if file.named for path in _near(file.path)}):
        if (path.resolve(), None) not in rollouts and path.is_file():
            with report.skipping(File(path, 0).place), reading():
                nearby.append(_rollout(File(path, path.stat().st_size)))
    below: defaultdict[str | None, list[_Rollout]] = defaultdict(list)
    for rollout in (*rollouts.values(), *nearby):
        below[rollout.parent_id].append(rollout)
    known = {rollout.id for rollout in rollouts.values()}
    # Roots come first, then sub-agents whose parent is missing, then those that form a loop.
    for rollout in sorted(
        rollouts.values(), key=lambda r: (r.parent_id in known, bool(r.parent_id))
    ):
        if rollout.parent_id is None or rollout.parent_id in below:
            with report.skipping(rollout.file.place):
                yield _family(rollout, below, report)


def _near(path: Path) -> Iterator[Path]:
    """A sub-agent's rollout lies beside its parent's, or under a later day of `sessions`."""
    day = path.absolute().parent
    is_dated = all(part.isdigit() for part in day.parts[-3:]) and len(day.parents) > 2
    later = [each for each in day.parents[2].glob("*/*/*") if each > day] if is_dated else []
    for folder in (day, *later):
        yield from folder.glob("rollout-*.jsonl")


def _rollout(file: File) -> _Rollout:
    with closing(read_records(file)) as records:
        lines = (_wrapped(record.value) for record in islice(records, 20))
        found = (line.get("payload") for line in lines if line.get("type") == "session_meta")
        meta = object_or_empty(next(found, None))
    source = object_or_empty(object_or_empty(meta.get("source")).get("subagent"))
    fields = object_or_empty(source.get("thread_spawn")) | {k: v for k, v in meta.items() if v}
    return _Rollout(
        file,
        text_or_none(meta.get("id")) or file.path.stem,
        text_or_none(fields.get("parent_thread_id")),
        text_or_none(fields.get("agent_role") or fields.get("agent_nickname")),
    )


def _family(
    first: _Rollout, below: dict[str | None, list[_Rollout]], report: Report
) -> Conversation:
    """A root with its sub-agents. For a missing root, an empty session stands in."""
    if first.parent_id is None:
        root = _read(first, report)
    else:
        root = Conversation(ORIGIN, usable_id(first.parent_id), first.file.place)
        report.warn(root.place, f"It is a sub-agent of {root.id!r}, whose rollout is not here.")
    waiting, size = [(first.parent_id or first.id, root)], 0
    while waiting:
        parent_id, parent = waiting.pop()
        for rollout in _longest_copies(below.pop(parent_id, [])):
            if (size := size + rollout.file.size) > SESSION_BYTES:
                raise Unreadable(f"Its sub-agents are past the limit of {SESSION_BYTES >> 30} GiB.")
            child = _read(rollout, report)
            results = (step for step in parent.steps if answers_in(step.message))
            spawned = (step for step in results if rollout.id in str(step.message.get("output")))
            next(spawned, parent).children.append(child)
            waiting.append((rollout.id, child))
    root.entitle()
    root.unused = not (root.children or any(step.in_turn for step in root.steps))
    return root


def _longest_copies(rollouts: list[_Rollout]) -> Iterable[_Rollout]:
    """A backup or an archive may have the same thread again. A rollout only ever grows."""
    longest: dict[str, _Rollout] = {}
    for rollout in rollouts:
        if rollout.file.size > longest.setdefault(rollout.id, rollout).file.size:
            longest[rollout.id] = rollout
    return longest.values()


def _read(rollout: _Rollout, report: Report) -> Conversation:
    if rollout.file.size > SESSION_BYTES:
        raise Unreadable(f"The session is past the limit of {SESSION_BYTES >> 30} GiB.")
    agent = rollout.agent and usable_id(rollout.agent)
    conversation = Conversation(ORIGIN, usable_id(rollout.id), rollout.file.place, agent=agent)
    records = list(sound_records(rollout.file, report, recognises))
    if records and _is_early_header(records[0].value):
        conversation.former_id, _ = ContentIds("chat").name({}, (each.value for each in records))
        records = [record._replace(value=_wrapped(record.value)) for record in records]
    Thread(conversation, report, forks=rollout.parent_id is None).read(records)
    return conversation
