"""Claude Code's sessions. Messages keep Anthropic's shape, with their records as `source`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from textwrap import shorten

from turnlog.adapters.importers.claude_code_agents import delegate, with_agents
from turnlog.adapters.importers.claude_code_thread import (
    Thread,
    in_link_order,
    is_message,
    parent_of,
)
from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.files import File, reading
from turnlog.adapters.importers.json_records import read_records
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.domain import jsontext
from turnlog.domain.gist import text_of
from turnlog.domain.jsontext import JsonObject

SESSION_BYTES = 2**30
OTHER_RECORDS_BYTES = 8 * 2**20

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle", "summary": "summary"}


def _identity(message: JsonObject) -> object:
    source = message.get("source")
    return object_or_empty(source[0]).get("uuid") if isinstance(source, list) and source else None


def _record_count(metadata: JsonObject) -> float:
    records = metadata.get("records")
    return len(records) if isinstance(records, list) else 0


ORIGIN = Origin("claude-code", _identity, _record_count)


def recognises(value: object) -> bool:
    if not isinstance(value, dict) or "type" not in value or "role" in value:
        return False
    return bool({"sessionId", "parentUuid", "leafUuid", "snapshot"} & value.keys())


def is_tool_output(file: File) -> bool:
    """A project folder keeps long results in `SESSION/tool-results`, and they may be any JSON."""
    folders = () if file.named else file.path.absolute().parents
    return any(
        each.name == "tool-results" and _UUID.fullmatch(each.parent.name) for each in folders
    )


def sessions_among(files: list[File], report: Report) -> list[list[File]]:
    """Group files by session, adding the sub-agents' files that lie beside a named one."""
    groups: defaultdict[object, dict[Path, File]] = defaultdict(dict)
    for file in files:
        groups[_session_of(file) or file.path].setdefault(file.path.resolve(), file)

    @cache
    def agents_in(folder: Path, pattern: str) -> list[tuple[str | None, File]]:
        found = [File(path, path.stat().st_size) for path in sorted(folder.glob(pattern))]
        return [(_session_of(file), file) for file in found if file.path.is_file()]

    for session_id, group in groups.items():
        for file in [file for file in group.values() if file.named]:
            with report.skipping(file.place), reading():
                beside = agents_in(file.path.parent, "agent-*.jsonl")
                below = agents_in(file.path.parent / file.path.stem, "subagents/**/agent-*.jsonl")
                for owner, agent in beside + below:
                    if owner == session_id:
                        agent.on_read = file.on_read
                        group.setdefault(agent.path.resolve(), agent)
    return [sorted(group.values(), key=_is_agent_file) for group in groups.values()]


def read_session(files: list[File], report: Report) -> Iterator[Conversation]:
    place = files[0].place
    with report.skipping(place):
        if sum(file.size for file in files) > SESSION_BYTES:
            raise Unreadable(f"The session is past the limit of {SESSION_BYTES >> 30} GiB.")
        sessions: defaultdict[str, list[JsonObject]] = defaultdict(list)
        places: dict[str, Place] = {}
        for file in files:
            records = []
            for record, line in _checked_records(file, report):
                places.setdefault(str(record.get("uuid")), line)
                records.append(record)
            for session_id, own in _by_session(file, records).items():
                sessions[session_id] += own
        for session_id, records in sessions.items():
            if any(map(is_message, records)):
                yield _conversation(session_id, records, place, places, report)
            else:
                report.warn(place, "Passed over: it has bookkeeping records, and no messages.")


def _is_agent_file(file: File) -> bool:
    return file.path.name.startswith("agent-")


def _session_of(file: File) -> str | None:
    """A resumed session's file starts with records of the one before, so its name counts first."""
    if _UUID.fullmatch(file.path.stem):
        return file.path.stem
    with closing(read_records(file)) as records:
        found = (object_or_empty(record.value).get("sessionId") for record in islice(records, 200))
        return next(filter(text_or_none, found), None)


def _by_session(file: File, records: list[JsonObject]) -> dict[str, list[JsonObject]]:
    """A renamed file may hold several sessions. One that resumes another takes in its records."""
    session_id = _session_of(file) or file.path.stem
    if _UUID.fullmatch(file.path.stem):
        return {session_id: records}
    sessions: dict[str, list[JsonObject]] = {}  # In the order in which they end.
    for record in records:
        session_id = text_or_none(record.get("sessionId")) or session_id
        sessions[session_id] = sessions.pop(session_id, [])
        sessions[session_id].append(record)
    for earlier, later in pairwise(list(sessions)):
        uuids = {str(record["uuid"]) for record in sessions[earlier] if "uuid" in record}
        if any(parent_of(record) in uuids for record in sessions[later]):
            sessions[later][:0] = sessions.pop(earlier)
    return sessions


def _checked_records(file: File, report: Report) -> Iterator[tuple[JsonObject, Place]]:
    for record in read_records(file, report):
        value = record.read()
        if not isinstance(value, dict) or "type" not in value:
            raise Unreadable('It is not a Claude Code record: it has no "type".', record.place)
        if value["type"] in ("user", "assistant"):
            if not (is_message(value) and text_or_none(value.get("uuid"))):
                raise Unreadable('The record has no "message", or no "uuid".', record.place)
        yield value, record.place


def _conversation(
    session_id: str,
    records: list[JsonObject],
    place: Place,
    places: dict[str, Place],
    report: Report,
) -> Conversation:
    main = Thread(Conversation(ORIGIN, usable_id(session_id), place), places, forks=True)
    linked: dict[str, JsonObject] = {}
    for record in records:
        uuid = text_or_none(record.get("uuid"))
        if uuid is None or linked.setdefault(uuid, record) != record:
            main.others.append(record)
    agents: dict[str, Thread] = {}
    for agent_id, record in with_agents(in_link_order(list(linked.values()))):
        if agent_id is not None and agent_id not in agents:
            child = Conversation(ORIGIN, usable_id(f"{session_id}-agent-{agent_id}"), place)
            agents[agent_id] = Thread(child, places, forks=False)
        (main if agent_id is None else agents[agent_id]).add(record)
    for thread in (main, *agents.values()):
        thread.finish()
        thread.conversation.metadata = {"records": _fitting(thread.others, place, report)}
    delegate(main.conversation, {name: thread.conversation for name, thread in agents.items()})
    if title := _title(main.others, linked) or _first_prompt(main.conversation):
        main.conversation.title = main.conversation.metadata["title"] = title
    return main.conversation


def _fitting(records: list[JsonObject], place: Place, report: Report) -> list[JsonObject]:
    """As many records as metadata has room for. Progress, which results repeat, goes first."""
    room, kept = OTHER_RECORDS_BYTES, set()
    for record in sorted(records, key=lambda record: record.get("type") == "progress"):
        if (size := jsontext.byte_size(jsontext.encode(record))) <= room:
            room -= size
            kept.add(id(record))
    if left_out := len(records) - len(kept):
        report.warn(
            place,
            f"Records that are not messages are kept up to {OTHER_RECORDS_BYTES >> 20} MiB. "
            f"Left out: {left_out}.",
        )
    return [record for record in records if id(record) in kept]


def _title(records: list[JsonObject], linked: dict[str, JsonObject]) -> str | None:
    """The latest title of the best kind. A summary of this session beats one of another."""
    ranked = sorted(records, key=lambda record: str(record.get("leafUuid")) in linked)[::-1]
    titles = (r.get(key) for kind, key in _TITLES.items() for r in ranked if r.get("type") == kind)
    return next(filter(text_or_none, titles), None)


def _first_prompt(conversation: Conversation) -> str | None:
    """It names a session better than the preview does, which is often a command's output."""
    prompts = (text_of(step.message) for step in conversation.steps if step.opens_turn)
    return shorten(next(prompts, "")[:1000], 80, placeholder="…").removeprefix("…") or None
