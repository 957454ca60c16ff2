"""However a source is spoilt, an import reports on it, never crashes, and is safe to repeat."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing, suppress

import pytest

import turnlog
from tests.adapters.importers import sources
from tests.faults import specimens
from tests.faults.mutations import examples, seeded, spoil_bytes, spoil_value
from turnlog.adapters.importers.report import Outcome, Report
from turnlog.adapters.importers.run import import_paths


def as_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def as_array(records):
    return json.dumps(records, indent=1).encode()


def as_zip(records):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        member = zipfile.ZipInfo("conversations.json")
        archive.writestr(member, as_array(records), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def as_database(tables):
    """A table or a row that is spoilt beyond storing is left out."""
    unfit = sqlite3.Error, TypeError, ValueError, OverflowError, LookupError
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.executescript("PRAGMA page_size = 512; CREATE TABLE other (anything)")
        for name, table in tables.items():
            with suppress(*unfit):
                columns, *rows = table
                database.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
                for row in rows:
                    with suppress(*unfit):
                        cells = [json.dumps(c) if isinstance(c, dict | list) else c for c in row]
                        marks = ", ".join("?" * len(cells))
                        database.execute(f"INSERT INTO {name} VALUES ({marks})", cells)
        return database.serialize()


_TOOL = [{"type": "tool_use", "name": "f", "input": {}}, {"type": "tool_result", "content": "one"}]
CLAUDE_AI = sources.claude_ai(
    sources.chat_message("human", "ask", attachments=[{"extracted_content": "notes"}]),
    sources.chat_message("assistant", "answer", {"type": "thinking", "thinking": "hm"}, *_TOOL),
    sources.chat_message("assistant", "again", parent_message_uuid="ask"),
)
CODEX = [
    sources.meta(),
    sources.line("turn_context", model="model"),
    *sources.codex_turn("one", "two"),
    sources.line("event_msg", type="token_count", info={"total_token_usage": {"output_tokens": 3}}),
    sources.line("compacted", message="So far", replacement_history=[{"type": "compaction"}]),
    sources.line("event_msg", type="thread_rolled_back", num_turns=1),
    *sources.codex_turn("three", "four"),
]
SHAREGPT = sources.sharegpt(
    ("human", "one"), ("function_call", '{"name": "f"}'), ("observation", "two"), system="Be brief"
)
SOURCES = {
    "claude.ai": ([CLAUDE_AI], as_array),
    "codex": (CODEX, as_lines),
    "sharegpt": ([SHAREGPT], as_array),
    "chat lines": (specimens.CHAT, as_lines),
    "loose messages": (specimens.MESSAGES, as_array),
    "chatgpt": (specimens.CHATGPT, as_array),
    "chatgpt zip": (specimens.CHATGPT, as_zip),
    "claude code": (specimens.CLAUDE_CODE, as_lines),
    "docker-agent": (specimens.DOCKER_AGENT, as_array),
    "docker-agent database": (specimens.DOCKER_AGENT_DATABASE, as_database),
    "openai agents database": (specimens.OPENAI_AGENTS_DATABASE, as_database),
}


def imported(log, path, data):
    path.write_bytes(data)
    report = Report(on_skip=lambda *_: None, warn=lambda *_: None)
    import_paths(log, [path], report)
    assert path.read_bytes() == data
    return report.outcomes


def require_readable(log):
    for session in log.read.sessions():
        assert len(log.read.entries(session.id)) == session.messages
        json.dumps(log.read.context(session.id), ensure_ascii=False, allow_nan=False).encode()
    log.read.catalog(archived=None)
    verification = log.read.verify()
    assert verification.ok, verification.problem


@pytest.mark.parametrize("name", SOURCES)
def test_a_spoilt_source_is_imported_or_skipped_and_then_changes_nothing(name, tmp_path):
    (value, written), path = SOURCES[name], tmp_path / "source.json"
    for seed in range(examples(5)):
        with seeded(seed) as chance, turnlog.open_blocking(":memory:") as log:
            if seed % 4 == 0:  # The spoilt source meets what the sound one has left.
                assert set(imported(log, path, written(value))) == {Outcome.IMPORTED}
            if seed % 3 == 0:
                data = spoil_bytes(chance, written(value))
            else:
                data = written(spoil_value(chance, value))

            assert imported(log, path, data).total() > 0

            position = log.read.position()
            imported(log, path, data)
            assert log.read.position() == position
            require_readable(log)
