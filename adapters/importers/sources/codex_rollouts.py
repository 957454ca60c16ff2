"""Codex's rollout files: what each one's header says, and which of them hold one thread.

A thread that was forked or reverted goes on in a new file. Its `history_base` names the rollout
that it continues, and how much of that one it keeps.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from turnlog.adapters.importers.conversation import Noted, object_or_empty, text_or_none
from turnlog.adapters.importers.reading.files import File
from turnlog.adapters.importers.reading.json_records import read_records
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.links import in_link_order
from turnlog.domain.values.jsontext import JsonObject

_LINE_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_NOT_IN_A_HEADER = {"type", "role", "content", "messages", "conversations"}
_FOLDERS = ("sessions", "archived_sessions")


class Base(NamedTuple):
    """A rollout's lines before the ordinal `end`."""

    rollout_id: str
    end: int

    def has_line(self, line: JsonObject) -> bool:
        return not isinstance(ordinal := line.get("ordinal"), int) or ordinal < self.end

    def has_message(self, item: Noted, thread_id: str) -> bool:
        source = object_or_empty(item.source)
        is_of_rollout = source.get("rollout", thread_id) == self.rollout_id
        return is_of_rollout and "ordinal" in source and self.has_line(source)


@dataclass(eq=False)
class Rollout:
    """A thread's first rollout has the thread's id. A later one's is only in its file name."""

    file: File
    id: str
    thread_id: str
    parent_id: str | None
    root_id: str | None
    agent: str | None
    base: Base | None
    started: str


class Segment(NamedTuple):
    rollout: Rollout
    records: list[Record]


def recognises(value: object) -> bool:
    if is_early_header(value):
        return True
    return isinstance(value, dict) and value.get("type") in _LINE_TYPES and "payload" in value


def is_early_header(value: object) -> bool:
    """Early rollouts have no wrappers: this header, and then bare items and state markers."""
    names = object_or_empty(value).keys()
    more = names - {"id", "timestamp"}
    is_telling = not more or bool(more & {"instructions", "git", "cwd"})
    return len(names) - len(more) == 2 and is_telling and not more & _NOT_IN_A_HEADER


def wrapped(value: object) -> JsonObject:
    """A line as later versions write it."""
    line = object_or_empty(value)
    if is_early_header(line):
        return {"type": "session_meta", "payload": line}
    if "payload" in line or not ("type" in line or "role" in line):
        return line
    return {"type": "response_item", "payload": line}


def rollout_in(file: File) -> Rollout:
    with closing(read_records(file)) as records:
        lines = (wrapped(record.value) for record in islice(records, 20))
        header = next((line for line in lines if line.get("type") == "session_meta"), {})
    meta = object_or_empty(header.get("payload"))
    source = object_or_empty(object_or_empty(meta.get("source")).get("subagent"))
    fields = object_or_empty(source.get("thread_spawn")) | {k: v for k, v in meta.items() if v}
    thread_id = text_or_none(meta.get("id")) or Path(file.path.name.removesuffix(".zst")).stem
    given = object_or_empty(meta.get("history_base"))
    base_id, end = text_or_none(given.get("thread_id")), given.get("end_ordinal_exclusive")
    named = re.search(re.escape(thread_id) + r"_([\w-]+)", file.path.name)
    return Rollout(
        file,
        named[1] if named else thread_id,
        thread_id,
        text_or_none(fields.get("parent_thread_id")),
        text_or_none(meta.get("session_id")),
        text_or_none(fields.get("agent_role") or fields.get("agent_nickname")),
        Base(base_id, end) if base_id and isinstance(end, int) else None,
        str(header.get("timestamp")),
    )


def paths_near(paths: Iterable[Path]) -> Iterator[Path]:
    """The rollouts beside these, and in Codex's own folders those of other days and the archive."""
    folders, tops = {path.absolute().parent for path in paths}, set[Path]()
    for folder in folders:
        is_dated = len(folder.parents) > 2 and all(part.isdigit() for part in folder.parts[-3:])
        top = folder.parents[2] if is_dated else folder
        if top.name in _FOLDERS:
            tops.update(top.with_name(name) for name in _FOLDERS)
        elif is_dated:
            tops.add(top)
    folders.update(tops, *(top.glob("[0-9]*/[0-9]*/[0-9]*") for top in tops))
    for folder in sorted(folders):
        yield from sorted([*folder.glob("rollout-*.jsonl"), *folder.glob("rollout-*.jsonl.zst")])


def with_bases(own: list[Rollout], by_id: Mapping[str, list[Rollout]]) -> list[Rollout]:
    """A thread's rollouts, and those of other threads that it was forked from."""
    found = list(own)
    for rollout in found:
        if rollout.base:
            found += [each for each in by_id.get(rollout.base.rollout_id, ()) if each not in found]
    return found


def in_order(segments: list[Segment], thread_id: str) -> list[Segment]:
    """Oldest first, with no copies, and of another thread only the lines that are continued."""
    kept: list[Segment] = []
    for segment in sorted(segments, key=lambda each: -len(each.records)):
        if not any(_is_copy(segment, longer) for longer in kept):
            kept.append(segment)
    kept.sort(key=lambda each: _age(each.rollout, thread_id))
    bases = sorted((each.rollout.base for each in kept if each.rollout.base), key=lambda b: b.end)
    furthest = {base.rollout_id: base for base in bases}
    for rollout, records in kept:
        if rollout.thread_id != thread_id and (base := furthest.get(rollout.id)):
            records[:] = takewhile(lambda record: base.has_line(record.value), records)
    return list(in_link_order(kept, _link))


def _age(rollout: Rollout, thread_id: str) -> tuple[object, ...]:
    is_own, is_later = rollout.thread_id == thread_id, rollout.id != rollout.thread_id
    return is_own, is_later, rollout.started, rollout.id, rollout.base.end if rollout.base else 0


def _link(segment: Segment) -> tuple[str, str | None]:
    rollout = segment.rollout
    return rollout.id, rollout.base and rollout.base.rollout_id


def _is_copy(one: Segment, longer: Segment) -> bool:
    """A rollout only ever grows, though some programs rewrite its header."""
    same_start = (one.rollout.id, one.rollout.base) == (longer.rollout.id, longer.rollout.base)
    lines = zip(one.records[1:], longer.records[1:], strict=False)
    return same_start and all(a.value == b.value for a, b in lines)
