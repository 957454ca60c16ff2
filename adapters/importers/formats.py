"""Telling a file's format from its content, and reading it with that format's module."""

import re
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from itertools import islice

from turnlog.adapters.importers.conversation import Conversation
from turnlog.adapters.importers.reading import sqlite_copy
from turnlog.adapters.importers.reading.files import UNDECODABLE, File, is_transcript_name
from turnlog.adapters.importers.reading.json_records import read_records
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sources import (
    archive,
    chat,
    chatgpt,
    claude_ai,
    claude_code,
    codex,
    codex_rollouts,
    docker_agent,
    docker_agent_database,
    openai_agents,
    sharegpt,
)


class Format(StrEnum):
    CHAT = "chat"
    CHATGPT = "chatgpt"
    CLAUDE_AI = "claude-ai"
    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    DOCKER_AGENT = "docker-agent"
    OPENAI_AGENTS = "openai-agents"
    SHAREGPT = "sharegpt"
    TURNLOG = "turnlog"


_RECOGNISERS = {
    Format.TURNLOG: archive.recognises,
    Format.CHATGPT: chatgpt.recognises,
    Format.CLAUDE_CODE: claude_code.recognises,
    Format.DOCKER_AGENT: docker_agent.recognises,
    Format.CHAT: chat.recognises,
    Format.CLAUDE_AI: claude_ai.recognises,
    Format.CODEX: codex_rollouts.recognises,
    Format.SHAREGPT: sharegpt.recognises,
}
_READERS = {
    Format.TURNLOG: archive.read,
    Format.CHATGPT: chatgpt.read,
    Format.DOCKER_AGENT: docker_agent.read,
    Format.CHAT: chat.read,
    Format.CLAUDE_AI: claude_ai.read,
    Format.SHAREGPT: sharegpt.read,
}
# A session of these may span files, so they are read last, and all files of a format together.
_FOLDER_READERS = {Format.CLAUDE_CODE: claude_code.read_files, Format.CODEX: codex.read_files}
_DATABASES = {
    Format.DOCKER_AGENT: (
        docker_agent_database.recognises_database,
        docker_agent_database.read_database,
    ),
    Format.OPENAI_AGENTS: (openai_agents.recognises_database, openai_agents.read_database),
}
_RECORDS_TRIED = 100
_SPEECH = re.compile(
    r'"(role|type|sender|from|speaker|author)"\s*:\s*"(user|human|assistant)"'
    r'|"(\w*messages|conversations?|dialog(ue)?|turns)"\s*:\s*\[\s*\{',
    re.IGNORECASE,
)


def conversations_in(
    files: list[File], chosen: Format | None, report: Report
) -> Iterator[Conversation]:
    held: dict[Format | None, list[File]] = {name: [] for name in _FOLDER_READERS}
    for file in files:
        with report.skipping(file.place):
            if claude_code.is_tool_output(file):
                _pass_over(file, "It is the output of a Claude Code tool.", report)
            elif file.starts_with(archive.RECORDS):
                _pass_over(file, archive.ONLY_IN_RECORDS, report)
            elif file.member is None and file.starts_with(sqlite_copy.SIGNATURE):
                yield from _from_database(file, chosen, report)
            elif (found := _json_format(file, chosen, report)) in held:
                held[found].append(file)
                continue
            elif found:
                yield from _READERS[found](read_records(file, report), report)
        file.reach(file.size)
    for name, read_files in _FOLDER_READERS.items():
        yield from read_files(held[name], report)


def _from_database(file: File, chosen: Format | None, report: Report) -> Iterator[Conversation]:
    with sqlite_copy.copy_of(file) as database:
        for name, (recognises, read) in _DATABASES.items():
            if chosen in (None, name) and recognises(database):
                yield from read(database, report)
                return
        tables = database.rows("SELECT name FROM sqlite_master WHERE name LIKE '%message%'")
    expected = chosen or " or ".join(_DATABASES)
    _pass_over(
        file,
        f"It is a SQLite file without the tables of {expected}.",
        report,
        looks_like_talk=bool(tables),
    )


def _json_format(file: File, chosen: Format | None, report: Report) -> Format | None:
    looks_like_json = file.path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    if chosen and (file.named or looks_like_json):
        if chosen not in _RECOGNISERS:
            raise Unreadable(f"It is not a SQLite file, which {chosen} keeps its sessions in.")
        return chosen
    damage, empty, guess = None, True, None
    with closing(read_records(file)) as records:
        for record in islice(records, _RECORDS_TRIED):
            name = _format_of(record.value, chosen)
            if name and not _has_no_messages(record.value):
                return name
            guess = guess or name
            damage, empty = damage or (record if record.problem else None), False
    if guess:
        return guess
    if damage and (file.named or looks_like_json):
        damage.read()
    if empty:
        _pass_over(file, "It is empty.", report)
    else:
        reason = f"It is in no known format ({', '.join(Format)})."
        _pass_over(file, reason, report, looks_like_talk=_looks_like_talk(file))
    return None


def _looks_like_talk(file: File) -> bool:
    """Whether it is JSON in which someone speaks, or a transcript packed in an unknown way."""
    with file.text() as text:
        head = text.read(2**18).lstrip()
    if head.startswith(("{", "[")):
        return bool(_SPEECH.search(head))
    return UNDECODABLE in head and is_transcript_name(file.path.name)


def _format_of(value: object, chosen: Format | None) -> Format | None:
    if chosen is None and _has_no_messages(value) and sharegpt.recognises(value):
        return Format.SHAREGPT
    found = (name for name, recognises in _RECOGNISERS.items() if recognises(value))
    return next((name for name in found if chosen in (None, name)), None)


def _has_no_messages(value: object) -> bool:
    """Such a conversation looks alike in several formats, so a later one decides."""
    return isinstance(value, dict) and "messages" in value and not value["messages"]


def _pass_over(file: File, reason: str, report: Report, *, looks_like_talk: bool = False) -> None:
    """A folder holds other things too, and those are no failure."""
    if file.named or looks_like_talk:
        raise Unreadable(reason)
    report.warn(file.place, f"Passed over. {reason}")
