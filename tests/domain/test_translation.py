"""A context in any dialect, from a conversation in any others."""

import base64
import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from botocore.serialize import create_serializer
from botocore.session import get_session

from tests.domain.dialect_samples import context, function_call, function_output, reasoning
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
            stored.append({"role": "user", "content": [chance.choice(IMAGES)]})
        stored = [redacted(each) if chance.random() < 0.1 else each for each in stored]
        found = written(stored, target)
        assert_accepted(found, target)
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


def test_boto3_sends_a_files_own_bytes():
    converse = get_session().get_service_model("bedrock-runtime").operation_model("Converse")
    found = written([system("Look."), {"role": "user", "content": IMAGES[:1]}], "bedrock")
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
