"""A context in any dialect, from a conversation in any others."""

import base64
import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from botocore.serialize import create_serializer
from botocore.session import get_session

from tests.domain.dialect_samples import (
    context,
    function_call,
    function_output,
    reasoning,
    tool_results,
    tool_use,
)
from tests.domain.provider_types import validate
from tests.domain.providers import PROVIDERS, random_conversation, sound_conversation
from tests.support import assistant, call, result, system, user
from turnlog.domain.context.estimating import estimate
from turnlog.domain.dialects import answers_in, calls_in, display_of, redacted, text_of
from turnlog.domain.translation import WRITERS, translated

TARGETS = {
    "openai_chat": "chat",
    "openai_responses": "responses",
    "anthropic": "anthropic",
    "bedrock": "bedrock",
    "gemini": "gemini",
    "pydantic_ai": "pydantic",
    "langchain": "langchain-model",
}
PNG = base64.b64encode(b"\x89PNG\r\n" + bytes(range(256)) * 400).decode()
IMAGES = [
    {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PNG}"}},
    {"type": "input_image", "image_url": f"data:image/png;base64,{PNG}", "detail": "auto"},
    {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}},
    {"type": "image", "source": {"type": "data", "mimeType": "image/png", "value": PNG}},
    {"image": {"format": "png", "source": {"bytes": PNG}}},
]
PDF = base64.b64encode(b"%PDF-1.4 /Type /Page").decode()
FILES = [
    {
        "type": "file",
        "file": {"filename": "a.pdf", "file_data": f"data:application/pdf;base64,{PDF}"},
    },
    {
        "type": "document",
        "source": {"type": "base64", "media_type": "application/pdf", "data": PDF},
    },
    {"document": {"format": "pdf", "name": "a", "source": {"bytes": PDF}}},
]


def written(messages, target, **options):
    return translated(context(messages, **options), WRITERS[target])


def assert_accepted(found, target):
    is_wrapped = {"data", "kwargs"}.intersection  # As LangChain's other two forms are.
    validate(TARGETS[target], [each for each in found if not is_wrapped(each)])
    waiting = []
    for message in found:
        speaker, answered = display_of(message).speaker, answers_in(message)
        assert not waiting or answered or (speaker, target) == ("assistant", "openai_responses")
        for call_id in answered:
            waiting.remove(call_id)
        waiting += [each.id or each.name for each in calls_in(message)]
    assert not waiting
    if target == "bedrock":
        assert all(first["role"] != second["role"] for first, second in pairwise(found))


@pytest.mark.parametrize("target", TARGETS)
def test_every_dialect_keeps_its_text_calls_and_results(target):
    for provider in PROVIDERS.values():
        stored = sound_conversation(provider)
        found = written(stored, target)
        assert_accepted(found, target)
        assert [t for t in map(text_of, found) if t[-1:].isdigit()] == [
            f"secret {n}" for n in (1, 2, 3, 4)
        ]
        for listed in (calls_in, answers_in):
            assert sum(map(len, map(listed, found))) == sum(map(len, map(listed, stored)))


@pytest.mark.parametrize("target", TARGETS)
def test_any_mixture_is_accepted(target):
    providers = [each for name, each in PROVIDERS.items() if name != "chat-legacy"]
    for seed in range(40):
        chance = random.Random(seed)
        stored = [system("Be brief.")]
        for provider in chance.sample(providers, 3):
            stored += random_conversation(provider, chance, 6)
            stored += [assistant("a reply that was cut off")] * chance.randrange(2)
            stored.append({"role": "user", "content": [chance.choice(IMAGES + FILES)]})
        stored = [redacted(each) if chance.random() < 0.1 else each for each in stored]
        covers = chance.choice([0, chance.randrange(1, len(stored))])
        recorded = {
            "leading": 1,
            "covers": covers,
            "summary": user("a summary") if covers else None,
        }
        found, repaired = written(stored, target, **recorded), context(stored, **recorded)
        assert_accepted(found, target)
        for listed in (calls_in, answers_in):
            assert sum(map(len, map(listed, found))) == sum(map(len, map(listed, repaired)))
        for data in (PNG, PDF):
            assert json.dumps(found).count(data) == json.dumps(repaired).count(data)
        stored = [user("a summary"), *stored[covers:]] if covers else stored
        asked = Counter(t for m in stored for t in text_of(m).split("\n") if t.startswith("a"))
        assert asked == Counter(t for m in found for t in text_of(m).split("\n") if t in asked)


@pytest.mark.parametrize("target", TARGETS)
def test_messages_in_the_dialect_are_untouched(target):
    stored = context(sound_conversation(PROVIDERS[TARGETS[target]]))
    assert translated(stored, WRITERS[target]) == stored


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("image", IMAGES)
def test_an_image_stays_an_image_and_counts_as_one(target, image):
    message = {"role": "user", "content": [image]}
    [found] = written([message], target)
    validate(TARGETS[target], [found])
    assert PNG in json.dumps(found)
    assert 1600 <= estimate(message) < 1700


@pytest.mark.parametrize("image", [IMAGES[0], IMAGES[-1]])
def test_boto3_sends_a_files_own_bytes(image):
    converse = get_session().get_service_model("bedrock-runtime").operation_model("Converse")
    found = written([system("Look."), {"role": "user", "content": [image]}], "bedrock")
    asked = {"modelId": "m", "messages": found, "system": found.system}
    assert (
        PNG in create_serializer("rest-json").serialize_to_request(asked, converse)["body"].decode()
    )


def test_instructions_go_apart_and_reasoning_stays_behind():
    stored = [system("Be brief."), user("Hi"), reasoning("r"), function_call("a.b|c")]
    found = written([*stored, function_output("a.b|c")], "anthropic")
    [call], [answer] = found[1]["content"], found[2]["content"]
    assert (found.system, found[0]) == ("Be brief.", user("Hi"))
    assert call["id"] == answer["tool_use_id"] and call["id"].replace("_", "").isalnum()


def test_content_with_no_equivalent_leaves_a_marker():
    audio = {"type": "input_audio", "input_audio": {"data": "AAAA", "format": "wav"}}
    searched = {"type": "web_search_call", "id": "w", "action": {"query": "trams"}}
    found = written([{"role": "user", "content": [audio]}, searched], "anthropic")
    assert "audio" in text_of(found[0]) and "trams" in text_of(found[1])


def test_what_is_encrypted_stays_behind():
    stored = [user("a"), {"type": "compaction", "encrypted_content": "sealed" * 99}, user("b")]
    sent = json.dumps(written(stored, "anthropic"))
    assert "compaction" in sent and "sealed" not in sent


def returning(content):
    named = {"tool_name": "look", "tool_call_id": "c"}
    return [
        user("a"),
        {"kind": "response", "parts": [{"part_kind": "tool-call", **named, "args": {}}]},
        {"kind": "request", "parts": [{"part_kind": "tool-return", **named, "content": content}]},
    ]


@pytest.mark.parametrize(
    "data",
    [
        {"type": "profile", "name": "Ann"},
        [{"type": "file", "name": "a.txt"}, {"type": "file", "url": "https://a/b", "size": 3}],
        {"type": "text", "text": "Hello", "score": 0.9},
        {"type": "document", "title": "Trams", "content": "They run all night."},
        {"type": "image", "data": "1,2,3\n" * 5000},
    ],
)
def test_a_tools_data_is_not_taken_for_a_content_block(data):
    assert json.loads(written(returning(data), "openai_chat")[-1]["content"]) == data
    assert estimate(returning(data)[-1]) > len(json.dumps(data)) / 3


def test_a_file_beside_a_tools_data_stays_a_file():
    stored = returning([{"rows": 3}, {"kind": "binary", "data": PNG, "media_type": "image/png"}])
    [answer] = written(stored, "anthropic")[-1]["content"]
    assert answer["content"] == [{"type": "text", "text": '{"rows":3}'}, IMAGES[2]]


@pytest.mark.parametrize("text", ['{"x": NaN}', '{"x": 1e999}', '{"x": "\\ud800"}'])
@pytest.mark.parametrize("target", TARGETS)
def test_json_that_no_client_can_send_stays_text(target, text):
    asking = function_call("c") | {"arguments": text}
    found = written([user("a"), asking, function_output("c", text)], target)
    assert json.dumps(found, allow_nan=False, ensure_ascii=False).encode().count(b"x\\") >= 2


@pytest.mark.parametrize("target", TARGETS)
def test_a_reply_that_was_stored_whole_is_accepted(target):
    text = {"type": "text", "text": "Hello"}
    whole = {"id": "m", "type": "message", "model": "m", "stop_reason": "end_turn", "usage": {}}
    stored = [user([text | {"cache_control": {"type": "ephemeral"}}])]
    stored += [assistant([text | {"citations": None}]) | whole]
    stored += [user([text | {"providerOptions": {}}])]
    assert_accepted(found := written(stored, target), target)
    assert list(map(text_of, found)) == ["Hello"] * 3


def test_no_new_id_is_one_that_another_call_has():
    stored = [user("a"), call("c"), result("c"), tool_use("c"), tool_results("c")]
    stored += [call("c_2"), result("c_2"), call("c"), result("c")]
    assert_accepted(found := written(stored, "anthropic"), "anthropic")
    assert len({each.id for message in found for each in calls_in(message)}) == 4


@pytest.mark.parametrize("target", TARGETS)
def test_plain_text_translates_the_same_wherever_it_stands(target):
    stored = [user("a"), assistant("b"), user("c"), assistant("d")]
    assert written(stored, target) == written([*stored, user(IMAGES[:1])], target)[:4]


def test_a_table_counts_as_text_however_it_is_sent():
    table = "1234,5678\n" * 32_000
    data = base64.b64encode(table.encode()).decode()
    document = {"document": {"format": "csv", "name": "t", "source": {"bytes": data}}}
    file = {"type": "file", "file": {"file_data": f"data:text/csv;base64,{data}"}}
    for message in (
        result("c", json.dumps({"format": "csv", "data": table})),
        {"role": "user", "content": [document]},
        {"role": "user", "content": [file]},
        {"role": "user", "parts": [{"inline_data": {"mime_type": "text/csv", "data": data}}]},
    ):
        assert 320_000 <= estimate(message) < 400_000


THINKING = {"type": "thinking", "thinking": "hm", "signature": "s"}
REFUSED = [
    assistant(""),
    assistant("\n\n"),
    assistant([{"type": "text", "text": " "}]),
    assistant([THINKING | {"signature": ""}]),
    assistant(
        [THINKING, {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}]
    ),
    {"role": "model", "parts": None},
    redacted({"type": "compaction", "encrypted_content": "x"}),
]


@pytest.mark.parametrize("reply", REFUSED)
def test_a_reply_that_providers_refuse_is_left_out(reply):
    assert context([user("a"), reply, user("b")]) == [user("a"), user("b")]


def test_a_call_that_is_made_twice_in_a_reply_is_sent_once():
    assert context([user("a"), call("c", "c"), result("c")]) == [user("a"), call("c"), result("c")]


def test_a_limit_keeps_the_input_of_the_turn_that_it_cuts():
    stored = [user("a"), call("1"), result("1"), call("2"), result("2"), assistant("b")]
    assert context(stored, limit=4) == [user("a"), *stored[3:]]


def test_shown_text_goes_between_thinking_and_calls():
    use = {"type": "tool_use", "id": "c", "name": "n", "input": {}}
    found = context([user("a"), assistant("Let me look."), assistant([THINKING, use])])
    assert found[1] == assistant([THINKING, {"type": "text", "text": "Let me look."}, use])


def test_the_window_moves_seldom_and_stays_full():
    chance, stored, starts, used, budget = random.Random(1), [], [], [], 8000
    for turn in range(400):
        stored.append(user(f"{turn} " + "word " * chance.randint(5, 60)))
        if turn >= 100:
            found = context(stored, budget=budget)
            starts.append(found[0])
            used.append(sum(map(estimate, found)) / budget)
        stored.append(assistant("word " * chance.randint(20, 200)))
    assert sum(first != second for first, second in pairwise(starts)) <= 0.15 * 300
    assert 2 / 3 <= min(used) <= max(used) <= 1 and sum(used) / 300 >= 0.8
