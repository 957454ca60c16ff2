"""An owner's conversations as a zip: an index, a page for each, and the same as JSON.

It is written as it goes, so memory holds one conversation and a line of the index for each.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import takewhile
from types import MappingProxyType, SimpleNamespace
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from turnlog import BlockingReader, Deleted, Entry, Role, SessionInfo
from turnlog.adapters.report.lineage import events_of, every_conversation
from turnlog.adapters.report.page import environment
from turnlog.adapters.report.wording import message_of, opening_of, shortened
from turnlog.domain.dialects import Part, display_of
from turnlog.domain.values.jsontext import JsonObject

_JSON_BYTES = 2**22  # Past this, the conversations go on in another file.


class Version(NamedTuple):
    """Entries with the same id follow each other if they were made from one message.

    `beside` has more for the JSON of an entry, by its id, and under None for that of the version.
    """

    session: SessionInfo
    entries: list[Entry]
    beside: Mapping[int | None, JsonObject] = MappingProxyType({})


class _Said(NamedTuple):
    speaker: Role
    time: datetime
    parts: tuple[Part, ...]


class _Section(NamedTuple):
    """A version on a page. Its first `shared` messages are in an earlier section."""

    session: SessionInfo
    shared: int
    shared_with: int
    said: list[_Said]


class Archive:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        def pass_on(data: bytes) -> int:
            write(data)
            return len(data)

        sink: Any = SimpleNamespace(write=pass_on, flush=lambda: None)
        self._zip = ZipFile(sink, "w")
        self._zip.comment = b"turnlog"
        self._templates, self._time = environment(), datetime.now(UTC)
        self._rows: list[tuple[str, str, datetime, int]] = []
        self._json: list[bytes] = []
        self._json_size = 0
        self._files: list[str] = []  # Those that are for programs.

    def add(self, versions: list[Version], selected_id: str, **more: object) -> None:
        """Add a family. `more` goes into its JSON, and a `draft` or `queued` onto its page too."""
        first = versions[0].session
        versions_shown = sorted(versions, key=lambda each: each.session.id != selected_id)
        heading = first.title or shortened(opening_of(versions_shown[0].entries), 80) or "Untitled"
        updated_at = max(each.session.updated_at for each in versions)
        name = f"conversations/{len(self._rows) + 1}.html"
        self._rows.append((name, shortened(heading, 200), updated_at, len(versions)))
        sections = list(_sections(versions_shown))
        unsent = [_json(more[key]).decode() for key in ("draft", "queued") if more.get(key)]
        self._render(name, "archive_page.html", title=heading, sections=sections, unsent=unsent)
        self._json.append(_json({"format": "turnlog"} | _family(versions, selected_id, **more)))
        self._json_size += len(self._json[-1])
        if self._json_size >= _JSON_BYTES:
            self._write_json()

    def open_records(self) -> IO[bytes]:
        """The file for `export_owner`."""
        self._files.append("records.jsonl")
        return self._open("records.jsonl", large=True)

    def finish(self) -> int:
        """Write the index, and return the number of conversations."""
        if self._json or not self._rows:
            self._write_json()
        about = {"rows": self._rows, "files": sorted(self._files), "time": self._time}
        self._render("index.html", "archive_index.html", title="Your conversations", **about)
        self._zip.close()
        return len(self._rows)

    def _write_json(self) -> None:
        number = sum(name.endswith(".json") for name in self._files) + 1
        self._files.append("conversations.json" if number == 1 else f"conversations-{number}.json")
        with self._open(self._files[-1], large=self._json_size > 2**30) as file:
            file.write(b"[\n" + b",\n".join(self._json) + b"\n]\n")
        self._json, self._json_size = [], 0

    def _render(self, name: str, template: str, **values: object) -> None:
        with self._open(name) as file:
            file.write(self._templates.get_template(template).render(values).encode())

    def _open(self, name: str, *, large: bool = False) -> IO[bytes]:
        member = ZipInfo(name, self._time.timetuple()[:6])
        member.compress_type = ZIP_DEFLATED
        return self._zip.open(member, "w", force_zip64=large)


def write_archive(read: BlockingReader, owner: str, write: Callable[[bytes], object]) -> int:
    """Every conversation as it is stored, and beside them all that `export_owner` writes."""
    archive = Archive(write)
    for selected_id in [item.id for item in every_conversation(read, owner, archived=None)]:
        try:
            family = read.family(selected_id)
            versions = [_stored(read, each, {one.id for one in family}) for each in family]
        except Deleted:
            continue
        archive.add(versions, selected_id, metadata=versions[0].session.metadata)
    records: Any = archive.open_records()
    with records:
        read.export_owner(owner, records)
    return archive.finish()


def _stored(read: BlockingReader, session: SessionInfo, paid_by: set[str]) -> Version:
    """A turn's usage and children stand beside its input, and a summary beside its last message."""
    entries = read.entries(session.id)
    beside: defaultdict[int | None, JsonObject] = defaultdict(dict)
    inputs: dict[str | None, int] = {}
    for turn in read.turns(session.id):
        if turn.start is not None and turn.start < len(entries):
            inputs[turn.id] = entries[turn.start].id
            if turn.usage and turn.session_id in paid_by:
                beside[inputs[turn.id]]["usage"] = turn.usage
    for child in read.children(session.id):
        version = _stored(read, child, {child.id})
        whole = _family([version], child.id, agent=child.agent, metadata=child.metadata)
        beside[inputs.get(child.parent_turn_id)].setdefault("children", []).append(whole)
    for event in events_of(read, session.id):
        covers = event.data["covers"] if event.name == "TranscriptCompacted" else 0
        if 0 < covers <= len(entries) and entries[covers - 1].id < event.position:
            (summary,) = read.events(after=event.position - 1, limit=1, bodies=True)
            beside[entries[covers - 1].id]["summary"] = summary.body
    return Version(session, entries, beside)


def _family(versions: list[Version], selected_id: str, **more: object) -> JsonObject:
    first = versions[0].session
    return {
        "id": first.id if first.parent_id else first.family_id,
        "title": first.title,
        "created_at": first.created_at.isoformat(),
        "updated_at": max(each.session.updated_at for each in versions).isoformat(),
        "archived": first.archived,
        **more,
        "versions": [
            {
                "selected": session.id == selected_id,
                "messages": [_plain(entry) | beside.get(entry.id, {}) for entry in entries],
                **beside.get(None, {}),
            }
            for session, entries, beside in versions
        ],
    }


def _sections(versions: Iterable[Version]) -> Iterator[_Section]:
    first_in: dict[int, int] = {}
    for session, entries, _ in versions:
        shared = [first_in[e.id] for e in takewhile(lambda e: e.id in first_in, entries)]
        own = entries[len(shared) :]
        first_in.update((entry.id, session.index) for entry in own)
        shown = ((entry, display_of(message_of(entry))) for entry in own)
        said = [_Said(display.speaker, entry.time, display.parts) for entry, display in shown]
        yield _Section(session, len(shared), shared[-1] if shared else 0, said)


def _plain(entry: Entry) -> JsonObject:
    about = {"id": entry.id, "turn": entry.turn_id, "time": entry.time.isoformat()}
    return about | {"message": entry.message} | ({"notes": entry.notes} if entry.notes else {})


def _json(value: object) -> bytes:
    """A lone surrogate is written as its JSON escape."""
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="backslashreplace")
