import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.adapters.importers.sources import texts
from tests.support import assistant, call, result, user

OLD = "CREATE TABLE sessions (id TEXT PRIMARY KEY, messages TEXT, created_at TEXT);"
NEW = """
    CREATE TABLE sessions (id TEXT PRIMARY KEY, messages, created_at, title, parent_id);
    CREATE TABLE session_items (session_id, position, item_type, agent_name, message_json,
        implicit, subsession_id, summary_text, first_kept_entry);
    CREATE TABLE think_scratchpad (root_id, session_id, agent_name, toolset_key, seq, thought);
"""
TALK = [user("q1"), assistant("a1"), user("q2"), assistant("a2")]


def item(message, agent="root", **wrapper):
    return {"message": {"agentName": agent, "message": message, **wrapper}}


def session(*items, id="d"):
    return {
        "id": id,
        "title": "Files",
        "created_at": "2025-03-01T10:00:00+01:00",
        "messages": items,
    }


def insert(database, table, **row):
    marks = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])


def add_session(database, id, *items, **columns):
    insert(database, "sessions", id=id, **columns)
    for position, each in reversed(list(enumerate(items))):
        if "role" in each:
            each = {"item_type": "message", "agent_name": "root", "message_json": json.dumps(each)}
        insert(database, "session_items", session_id=id, position=position, **each)


def think(database, session_id, seq, thought, root_id="d"):
    pad = {"agent_name": "root", "toolset_key": "cfg:0", "seq": seq, "thought": thought}
    insert(database, "think_scratchpad", root_id=root_id, session_id=session_id, **pad)


@pytest.fixture
def path(folder):
    return folder / "session.db"


@pytest.fixture
def database(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        yield connection


@pytest.mark.parametrize(
    "content",
    [
        session(*map(item, TALK)),
        session(*({"agent_name": "root", "message": message} for message in TALK)),
        [item(message) for message in TALK],
        [{"agentName": "root", "message": message} for message in TALK],
        [session(*map(item, TALK))],
        session(item(TALK[0]), *TALK[1:]),
    ],
    ids=[
        "current",
        "one wrapper fewer",
        "bare",
        "bare and one wrapper fewer",
        "array",
        "unwrapped",
    ],
)
def test_json_of_every_age_gives_the_messages_as_they_are(importer, content):
    importer.take(content)
    assert importer.transcripts() == [TALK]
    assert importer.read.session(importer.shown()).origin == "docker-agent"


def test_a_sub_session_is_a_child_and_a_handoff_is_not(importer):
    task = session(item(user("task"), implicit=True), item(assistant("did"), "helper"), id="kid")
    items = [item(user("q")), item(call("t")), {"sub_session": task}, item(result("t"))]
    importer.take(session(*items, item(user("go on"), implicit=True), item(assistant("a"), "next")))
    (child,) = importer.read.children("d")
    (turn,) = importer.read.turns("d")
    assert (child.id, child.parent_turn_id, child.turns) == ("kid", turn.id, 1)
    assert importer.said("kid") == ["task", "did"]
    assert importer.read.session("d").metadata["items"][-1] == {"agentName": "next"}


def test_a_child_grows_after_another_with_its_id_was_deleted(importer):
    def delegating(id, *said):
        return session(item(user("q")), {"sub_session": session(*map(item, said), id="kid")}, id=id)

    importer.take([delegating("d", TALK[0]), delegating("e", TALK[0])])
    importer.log.delete("kid")
    importer.take([delegating("d", *TALK), delegating("e", *TALK)])
    assert [[child.messages for child in importer.read.children(id)] for id in "de"] == [[], [4]]


@pytest.mark.parametrize(
    ("first_kept", "kept"),
    [(2, ["q2", "a2"]), (3, ["a2"]), (0, []), (4, []), (9, []), (None, [])],
)
@pytest.mark.parametrize("gradually", [False, True])
def test_a_summary_keeps_entries_only_from_an_index_before_its_own(
    importer, first_kept, kept, gradually
):
    if gradually:
        importer.take(session(*map(item, TALK)))
    summary = {"summary": "So far", "first_kept_entry": first_kept}
    importer.take(session(*map(item, TALK), summary, item(user("q3"))))
    assert texts(importer.read.context("d")) == ["So far", *kept, "q3"]
    assert importer.transcripts() == [[*TALK, user("q3")]]


@pytest.fixture
def summarised_twice():
    """A session before and after a second summary of the same messages."""
    older = [*map(item, TALK[:2]), {"summary": "First"}, *map(item, TALK[2:])]
    return session(*older), session(*older, {"summary": "Second", "first_kept_entry": 3})


def test_a_newer_summary_of_the_same_messages_is_left_out_aloud(importer, summarised_twice):
    older, newer = summarised_twice
    importer.take(older)
    (warning,) = importer.take(newer).warnings
    assert "newer summary through message 2 is not applied" in warning
    assert texts(importer.read.context("d")) == ["First", "q2", "a2"]


def test_a_copy_with_only_the_older_summary_is_already_there(importer, summarised_twice):
    older, newer = summarised_twice
    importer.take(newer)
    told = importer.take(older)
    assert (told.counts, told.warnings) == ({"already_there": 1}, [])
    assert texts(importer.read.context("d")) == ["Second", "q2", "a2"]


def test_a_reply_that_was_still_streaming_is_completed_in_place(importer):
    for text, tokens in (("Hel", 1), ("Hello", 2)):
        more = {"created_at": "2025-03-01T10:00:05Z", "usage": {"output_tokens": tokens}}
        importer.take(session(item(user("q")), item(assistant(text) | more)))
    assert importer.versions("d") == [["q", "Hello"]]
    assert importer.read.session("d").usage == {"output_tokens": 2}


@pytest.mark.parametrize("at_end", [{}, {"created_at": "2025-03-01T10:00:05Z"}])
def test_a_streaming_reply_that_has_no_time_yet_is_replaced(importer, at_end):
    def calling(arguments):
        return {"tool_calls": [{"id": "t", "function": {"name": "f", "arguments": arguments}}]}

    hello = assistant("Hello")
    for state in (assistant("Hel"), hello | calling('{"a'), hello | calling('{"a": 1}') | at_end):
        assert importer.take(session(item(user("q")), item(state))).warnings == []
    assert importer.transcripts() == [[user("q"), state]]
    assert len(importer.versions("d")) == 1


def test_a_reply_that_gained_only_reasoning_or_usage_is_completed_too(importer):
    states = [assistant("Hello") | {"created_at": "2025-03-01T10:00:05Z"}]
    for more in (
        {"reasoning_content": "A"},
        {"reasoning_content": "A greeting"},
        {"usage": {"output_tokens": 1}},
        {"usage": {"output_tokens": 2}},
    ):
        states.append(states[-1] | more)
    for state in states:
        importer.take(session(item(user("q")), item(state)))
        assert importer.transcripts() == [[user("q"), state]]
    assert importer.take(session(item(user("q")), item(states[0]))).counts == {"already_there": 1}
    assert importer.read.session("d").usage == {"output_tokens": 2}


def test_a_title_that_comes_after_the_last_message_is_taken(importer):
    titled = session(*map(item, TALK))
    for state in (titled | {"title": ""}, titled, titled | {"title": ""}):
        importer.take(state)
    assert importer.read.session("d").title == "Files"


def test_a_database_too_old_to_have_items_imports(importer, database, path):
    database.executescript(OLD)
    messages = json.dumps([{"agentName": "root", "message": message} for message in TALK])
    created = "2024-06-01 08:00:00.5 +0200 CEST"
    insert(database, "sessions", id="d", messages=messages, created_at=created)
    assert importer.run_twice(path).counts == {"imported": 1}
    assert importer.transcripts() == [TALK]
    assert importer.read.session("d").created_at.isoformat() == "2024-06-01T06:00:00.500000+00:00"


def test_items_count_and_the_old_column_only_where_there_are_none(importer, database, path):
    database.executescript(NEW)
    stale = json.dumps([item(user("from the column"))])
    add_session(database, "d", *TALK, messages=stale, parent_id="")
    add_session(database, "e", messages=stale)
    importer.run_twice(path)
    assert importer.transcripts() == [TALK, [user("from the column")]]


def test_children_summaries_and_scratchpads_come_from_their_rows(
    importer_on_each_database, database, path
):
    importer = importer_on_each_database
    database.executescript(NEW)
    add_session(database, "kid", user("task"), parent_id="d")
    add_session(database, "running", user("other task"), parent_id="kid")
    delegated = [{"item_type": "subsession", "subsession_id": id} for id in ("kid", None)]
    add_session(
        database, "d", *TALK, *delegated, {"item_type": "summary", "summary_text": "So far"}
    )
    for session_id, seq, thought in [
        ("d", 2, "b"),
        ("d", 1, "a"),
        ("kid", 1, ""),
        ("no row", 1, "c"),
    ]:
        think(database, session_id, seq, thought)
    told = importer.run_twice(path)
    assert told.counts == {"imported": 1} and "sub-session was deleted" in told.warnings[0]
    assert [importer.read.session(id).parent_id for id in ("kid", "running")] == ["d", "kid"]
    assert texts(importer.read.context("d")) == ["So far"]

    think(database, "d", 3, "a")
    assert importer.run_twice(path).counts == {"extended": 1}
    pads = [importer.read.scratchpad(id, agent="root").thoughts for id in ("d", "kid", "no row")]
    assert pads == [["a", "b", "a"], [""], ["c"]]


def test_a_child_that_thought_before_it_had_a_row_arrives_later(importer, database, path):
    database.executescript(NEW)
    add_session(database, "d", *TALK)
    think(database, "kid", 1, "early")
    importer.run(path)
    add_session(database, "kid", user("task"), parent_id="d")
    assert importer.run_twice(path).counts == {"extended": 1}
    assert importer.said("kid") == ["task"]
    assert importer.read.scratchpad("kid", agent="root").thoughts == ["early"]


def test_a_damaged_row_and_orphans_are_reported(importer, database, path):
    database.executescript(NEW)
    add_session(database, "d", *TALK)
    add_session(database, "kid", {"item_type": "message", "message_json": "{"}, parent_id="d")
    add_session(database, "sibling", user("task"), parent_id="d")
    add_session(database, "orphan", user("alone"), parent_id="gone")
    think(database, "gone", 1, "lost", root_id="gone")
    told = importer.run(path)
    assert [session.id for session in importer.read.sessions()] == ["d", "kid", "orphan", "sibling"]
    assert "session kid, position 0: It is not valid JSON" in told.warnings[0]
    assert "session gone: Its thoughts are here" in told.skips[0]
    assert "session orphan: Its parent is missing" in told.warnings[1]


def test_data_that_is_only_in_the_wal_is_read_and_the_pair_is_untouched(importer, database, path):
    database.executescript("PRAGMA journal_mode = WAL;" + NEW)
    add_session(database, "d", *TALK)
    folder = importer.folder / "copy"
    folder.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{path}{suffix}", folder)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    told = importer.run(folder)
    assert (importer.transcripts(), told.warnings) == ([TALK], [])
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
