"""Claude Code's sessions. Messages keep Anthropic's shape, with their records in their notes.

The lines of one reply are one message, with the last line's usage. Tool results, slash commands
and other injected text open no turn. A prompt that was typed while a turn ran is a turn of its own.
A rewind is a retry where a person asked again; other records that hang off an older one join the
end. A resumed session is one of its own, with the messages and usage that its file repeats.
A compact summary is a compaction, and a sub-agent the child `SESSION-agent-AGENT`. The title is
from a `summary`, `ai-title` or `custom-title` line, or else the first prompt or typed command.
Other records are in `metadata["records"]`, and files in `tool-results/` are passed over.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    list_or_empty,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.reading.files import SESSION_BYTES, File, reading
from turnlog.adapters.importers.reading.json_records import read_records, sound_records
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.adapters.importers.sources.claude_code_agents import delegate, with_agents
from turnlog.adapters.importers.sources.claude_code_records import (
    Row,
    linked,
    parent_of,
    without_repeated_prompt,
)
from turnlog.adapters.importers.sources.claude_code_thread import Thread
from turnlog.adapters.importers.sources.claude_code_titles import SummaryLines, leaf_of, title_in
from turnlog.domain.dialects import text_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

OTHER_RECORDS_BYTES = 8 * 2**20

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _identity(item: Noted) -> object:
    """A queued prompt is the same one, whichever of its records was written first."""
    record = object_or_empty(next(iter(list_or_empty(item.source)), None))
    return "queued" if "attachment" in record else record.get("uuid")


def _record_count(metadata: JsonObject) -> float:
    return sum(len(list_or_empty(metadata.get(name))) for name in ("records", "titles"))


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


def read_files(files: list[File], report: Report) -> Iterator[Conversation]:
    summaries = SummaryLines(files)
    for session in _sessions_among(files, report):
        with report.skipping(session[0].place):
            yield from _read_session(session, summaries, report)
    summaries.warn_of_unclaimed(report)


def _sessions_among(files: list[File], report: Report) -> list[list[File]]:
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


def _read_session(
    files: list[File], summaries: SummaryLines, report: Report
) -> Iterator[Conversation]:
    if sum(file.size for file in files) > SESSION_BYTES:
        raise Unreadable(f"The session is past the limit of {SESSION_BYTES >> 30} GiB.")
    sessions: defaultdict[str, list[Row]] = defaultdict(list)
    for file in files:
        for session_id, rows in _by_session(file, list(_rows(file, report))).items():
            sessions[session_id] += rows
            for row in rows:
                summaries.add(row.value, file.place)
    for session_id, rows in sessions.items():
        if any(row.message for row in rows):
            yield _conversation(session_id, rows, files[0].place, summaries, report)
        else:
            report.warn(files[0].place, "Passed over: it has bookkeeping records, and no messages.")


def _is_agent_file(file: File) -> bool:
    return file.path.name.startswith("agent-")


def _session_of(file: File) -> str | None:
    """A resumed session's file starts with records of the one before, so its name counts first."""
    if _UUID.fullmatch(file.path.stem):
        return file.path.stem
    with closing(read_records(file)) as records:
        found = (object_or_empty(record.value).get("sessionId") for record in islice(records, 200))
        return next(filter(text_or_none, found), None)


def _by_session(file: File, rows: list[Row]) -> dict[str, list[Row]]:
    """A renamed file may hold several sessions. One that resumes another takes in its records."""
    session_id = _session_of(file) or file.path.stem
    if _UUID.fullmatch(file.path.stem):
        return {session_id: rows}
    sessions: dict[str, list[Row]] = {}  # In the order in which they end.
    for row in rows:
        session_id = text_or_none(row.value.get("sessionId")) or session_id
        sessions[session_id] = sessions.pop(session_id, [])
        sessions[session_id].append(row)
    for earlier, later in pairwise(list(sessions)):
        uuids = {str(row.value["uuid"]) for row in sessions[earlier] if "uuid" in row.value}
        if any(parent_of(row.value) in uuids for row in sessions[later]):
            sessions[later][:0] = sessions.pop(earlier)
    return sessions


def _rows(file: File, report: Report) -> Iterator[Row]:
    for record in sound_records(file, report, recognises):
        row = Row(record.value, record.place)
        if "type" not in row.value:
            report.leave_out(row.place, 'It is not a Claude Code record: it has no "type".')
        elif row.value["type"] in ("user", "assistant") and row.message is None:
            report.leave_out(row.place, 'It has no "message".')
        else:
            yield row


def _conversation(
    session_id: str, rows: list[Row], place: Place, summaries: SummaryLines, report: Report
) -> Conversation:
    def thread(thread_id: str, *, forks: bool) -> Thread:
        conversation = Conversation(ORIGIN, usable_id(thread_id), place, rearranged=True)
        return Thread(conversation, forks=forks)

    tree, others = linked(rows, report)
    uuids = dict.fromkeys(row.key for row in tree)
    main = thread(session_id, forks=True)
    main.others += [each for each in others if leaf_of(each) is None or leaf_of(each) in uuids]
    agents: dict[str, Thread] = {}
    for agent_id, row in with_agents(tree):
        if agent_id is not None and agent_id not in agents:
            agents[agent_id] = thread(f"{session_id}-agent-{agent_id}", forks=False)
        (main if agent_id is None else agents[agent_id]).add(row)
    typed = "\n".join(text_of(row.message) for row in tree if row.message)
    for each in (main, *agents.values()):
        each.finish()
        records = [without_repeated_prompt(record, typed) for record in each.others]
        each.conversation.metadata = {"records": _fitting(records, place, report)}
    conversation = main.conversation
    delegate(conversation, {name: each.conversation for name, each in agents.items()})
    if titles := [record for record in summaries.claim(uuids) if record not in main.others]:
        conversation.metadata["titles"] = titles
    conversation.entitle(title_in([*main.others, *titles]))
    conversation.unused = not conversation.steps and all(map(_is_warm_up, conversation.children))
    return conversation


def _is_warm_up(agent: Conversation) -> bool:
    """Claude Code primes its sub-agents when it starts, even if nobody then types anything."""
    asked = [text_of(step.message) for step in agent.steps if step.opens_turn]
    return asked == ["Warmup"] or not agent.steps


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
