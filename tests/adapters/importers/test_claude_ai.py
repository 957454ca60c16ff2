import json

import pytest

from tests.adapters.importers.sources import chat_message, claude_ai, texts
from tests.adapters.importers.test_files import zipped

ROOT = "00000000-0000-4000-8000-000000000000"
TALK = [chat_message("human", "q1"), chat_message("assistant", "a1"), chat_message("human", "q2")]


def text(words):
    return {"type": "text", "text": words}


def test_an_export_is_told_from_chatgpts_by_its_content_and_grows(importer):
    for length, name in ((1, "Untitled"), (3, "Trip")):
        export = json.dumps([claude_ai(*TALK[:length], name=name)])
        importer.take(zipped(**{"conversations.json": export}), "export.zip")
    session = importer.read.session("a")
    assert (session.origin, session.title, session.turns) == ("claude-ai", "Trip", 2)
    assert importer.versions("a") == [["q1", "a1", "q2"]]


@pytest.mark.parametrize("call_id", ["t", None])
def test_a_reply_with_thinking_and_tools_becomes_messages_that_the_api_takes(importer, call_id):
    blocks = [
        {"type": "thinking", "thinking": "Hm", "start_timestamp": None},
        {"type": "tool_use", "id": call_id, "name": "search", "input": {"q": 1}, "icon": "x"},
        {"type": "tool_result", "tool_use_id": call_id, "content": [text("hit"), {"url": "u"}]},
    ]
    importer.take([claude_ai(TALK[0], chat_message("assistant", "a1", *blocks), model="claude-x")])
    context = importer.read.context("a")
    used = call_id or context[1]["content"][0]["id"]
    call = {"type": "tool_use", "id": used, "name": "search", "input": {"q": 1}}
    returned = [text("hit"), text('{"url": "u"}')]
    result = {"type": "tool_result", "tool_use_id": used, "content": returned}
    assert context == [
        {"role": "user", "content": [text("q1")]},
        {"role": "assistant", "content": [call]},
        {"role": "user", "content": [result]},
        {"role": "assistant", "content": [text("a1")]},
    ]
    assert importer.said("a")[1] == "Hm" and importer.read.session("a").turns == 1
    assert importer.notes("a")[-1]["model"] == "claude-x"


def test_old_messages_pasted_text_and_lone_images_are_all_there(importer):
    pasted = [{"file_name": "notes.txt", "extracted_content": "Milk"}]
    old = {"uuid": "1", "sender": "human", "text": "Read this", "attachments": pasted}
    image = chat_message("human", "", uuid="2", files=[{"file_name": "cat.png"}])
    importer.take([claude_ai(old, image)])
    first, second = importer.read.context("a")
    assert first["content"][0] == text("Read this")
    assert first["content"][1]["source"]["data"] == "Milk"
    assert second["content"] == [text("[cat.png]")]


@pytest.mark.parametrize(("leaf", "shown"), [(None, "edit"), ("a1", "a1")])
def test_messages_with_one_parent_are_versions(importer, leaf, shown):
    links = [("assistant", "a1", "q1"), ("human", "q1", ROOT), ("human", "edit", ROOT)]
    messages = [chat_message(who, what, parent_message_uuid=parent) for who, what, parent in links]
    importer.take([claude_ai(*messages, current_leaf_message_uuid=leaf)])
    assert importer.versions("a") == [["q1", "a1"], ["edit"]]
    assert texts(importer.transcripts()[0])[-1] == shown


def test_an_empty_conversation_needs_a_title_and_a_bad_one_stops_no_other(importer):
    bad = claude_ai({"text": "From whom?"}, id="bad")
    told = importer.take([claude_ai(), claude_ai(id="b", name=""), bad, claude_ai(*TALK, id="c")])
    assert told.counts == {"imported": 2, "unused": 1, "skipped": 1}
    assert 'item 3: Message 1 has no "sender"' in told.skips[0]


def test_an_unknown_block_that_has_content_is_named(importer):
    blocks = {"type": "token_budget"}, {"type": "code_block", "code": "print(1)"}
    told = importer.take([claude_ai(TALK[0], chat_message("assistant", "a1", *blocks))])
    assert told.warnings[0].endswith("kept only in the notes: 'code_block'.")
    assert "print(1)" in str(importer.notes("a"))
