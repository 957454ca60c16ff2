import json

import pytest

from tests.adapters.importers.sources import lines, sharegpt, texts
from tests.support import assistant, result, system, user

CALL = {"name": "weather", "arguments": {"city": "Tromsø"}}
TALK = [("human", "q"), ("function_call", json.dumps(CALL)), ("observation", "Snow"), ("gpt", "a")]


@pytest.mark.parametrize("layout", [lines, lambda *values: json.dumps(values, indent=1)])
def test_entries_become_chat_messages_and_identical_conversations_stay_two(importer, layout):
    talk = sharegpt(*TALK, system="Be brief", tools="[]")
    assert importer.take(layout(talk, talk)).counts == {"imported": 2}
    session = importer.read.sessions()[0]
    assert (session.origin, session.turns, session.metadata["tools"]) == ("sharegpt", 1, "[]")
    *start, called, answered, said = importer.read.context(session.id)
    (call,) = called["tool_calls"]
    assert call["function"] == {"name": "weather", "arguments": '{"city": "Tromsø"}'}
    assert start == [system("Be brief"), user("q")]
    assert [answered, said] == [result(call["id"], "Snow"), assistant("a")]


def test_an_empty_list_of_messages_beside_the_entries_hides_nothing(importer):
    importer.take([sharegpt(TALK[0], TALK[-1], messages=[])])
    assert importer.transcripts() == [[user("q"), assistant("a")]]


def test_results_answer_parallel_calls_in_order_and_never_an_older_one(importer):
    both = ("function_call", json.dumps([CALL, CALL]))
    importer.take([sharegpt(*TALK[:2], TALK[0], both, ("observation", "1"), ("observation", "2"))])
    *_, called, first, second = importer.transcripts()[0]
    answered = [first["tool_call_id"], second["tool_call_id"]]
    assert [call["id"] for call in called["tool_calls"]] == answered


def test_a_call_that_is_not_json_and_its_result_stay_in_the_context(importer):
    importer.take([sharegpt(TALK[0], ("function_call", "weather()"), TALK[2])])
    context = importer.read.context(importer.shown())
    assert context == [user("q"), assistant("weather()"), user("Snow")]
    assert importer.read.session(importer.shown()).turns == 1


def test_a_lone_conversation_grows(importer):
    for length in (2, 4):
        importer.take(sharegpt(*TALK[:length]))
    assert [len(each) for each in importer.transcripts()] == [4]


def test_a_chosen_and_a_rejected_answer_are_versions(importer):
    answers = {name: {"from": "gpt", "value": name} for name in ("chosen", "rejected")}
    importer.take([sharegpt(TALK[0], **answers)])
    assert importer.versions(importer.shown()) == [["q", "rejected"], ["q", "chosen"]]
    assert importer.said(importer.shown())[-1] == "chosen"


def test_a_bad_conversation_is_skipped_by_name_and_an_unknown_speaker_reported(importer):
    told = importer.take(lines({"conversations": [{"from": "gpt"}]}, sharegpt(("judge", "Fine"))))
    assert 'line 1: Message 1 has no "from", or no "value"' in told.skips[0]
    assert "'judge'" in told.warnings[0] and importer.said(importer.shown()) == ["Fine"]


def test_entries_in_openais_style_keep_their_calls_parts_and_reasoning(importer):
    function = {"name": "f", "arguments": "{}"}
    calls = [{"id": id, "type": "function", "function": function} for id in "ab"]
    sent = [
        {"role": "user", "content": [{"type": "text", "text": "q"}]},
        {"role": "assistant", "content": None, "tool_calls": calls},
        result("b", "2"),
        result("a", "1"),
    ]
    importer.take([{"conversations": [*sent, assistant("a") | {"reasoning_content": "Hm"}]}])
    assert importer.read.context(importer.shown()) == [*sent, assistant("a")]
    assert importer.said(importer.shown())[-2:] == ["Hm", "a"]


def test_answers_that_are_lists_are_versions_whether_or_not_they_repeat_the_prompt(importer):
    asked, good, bad = sharegpt(TALK[0], ("gpt", "good"), ("gpt", "bad"))["conversations"]
    importer.take([sharegpt(TALK[0], chosen=[asked, good], rejected=[bad])])
    assert importer.versions(importer.shown()) == [["q", "bad"], ["q", "good"]]
    assert texts(importer.transcripts()[0]) == ["q", "good"]
