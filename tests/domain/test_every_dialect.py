"""What holds in every dialect, checked against each provider's rules and types."""

import json
import random
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.domain.dialect_samples import context
from tests.domain.provider_types import validate
from tests.domain.providers import PROVIDERS, random_conversation, sound_conversation
from tests.support import assistant
from turnlog.domain.context import fitting as contexts
from turnlog.domain.dialects import (
    UNKNOWN_OUTCOME,
    display_of,
    model_of,
    redacted,
    searchable_text,
    text_of,
)
from turnlog.domain.values.messages import Message

each_dialect = pytest.mark.parametrize("name", PROVIDERS)
each_sdk = pytest.mark.parametrize("name", [name for name in PROVIDERS if name != "vercel"])
pytestmark = pytest.mark.filterwarnings("ignore:The function `load` is in beta")


def structure(message):
    found = Message.of(message, "")
    return found.role, found.calls, found.answers


def one_each(message):
    return 1


@each_dialect
def test_a_sound_conversation_is_sent_as_it_is(name):
    messages = sound_conversation(PROVIDERS[name])
    assert context(messages) == messages
    assert context(messages, limit=len(messages)) == messages
    assert context(messages, budget=len(messages), count=one_each) == messages


@each_dialect
def test_roles_calls_and_answers_are_known(name):
    provider = PROVIDERS[name]
    assert structure(provider.user("hi")) == ("user", (), ())
    assert structure(provider.reply("hi")) == ("assistant", (), ())
    assert structure(provider.calls("a")[-1]) == ("assistant", ("a",), ())
    assert structure(provider.results("a")[0]) == ("tool", (), ("a",))


@each_dialect
def test_words_calls_and_results_are_displayed_and_searchable(name):
    provider = PROVIDERS[name]
    assert (text_of(provider.user("hi")), text_of(provider.reply("ho"))) == ("hi", "ho")
    calls, [answer] = provider.calls("a"), provider.results("a")
    assert display_of(calls[-1]).parts[-1].kind == "call"
    assert [part.kind for part in display_of(answer).parts] == ["result"]
    assert not any(map(text_of, [*calls, answer]))
    assert "secret" in searchable_text(calls[0]) and "secret" in searchable_text(answer)


def lines(messages):
    return [line for message in messages for line in text_of(message).splitlines()]


@each_dialect
def test_random_transcripts_are_fit_to_send_at_every_limit_and_budget(name):
    provider, chance = PROVIDERS[name], random.Random(name)
    for _ in range(12):
        messages = random_conversation(provider, chance, 14)
        untouched, whole = deepcopy(messages), context(messages)
        asked = [line for line in lines(messages) if line.startswith(("start", "ask"))]
        assert lines(whole) == lines(messages)
        for size in range(1, len(whole) + 1):
            limited = context(messages, limit=size)
            budgeted = context(messages, budget=size, count=one_each)
            for sent in (limited, budgeted):
                provider.assert_fit_to_send(sent)
                assert len(sent) <= size
                assert lines(sent)[0] in asked and asked[-1] in lines(sent)
        assert context(messages, 99) == context(messages, budget=99, count=one_each) == whole
        assert messages == untouched


@each_dialect
def test_a_context_does_not_depend_on_how_much_was_read_first(name, monkeypatch):
    provider, chance = PROVIDERS[name], random.Random(name)
    for _ in range(6):
        messages = random_conversation(provider, chance, 14)
        for size in range(1, len(messages), 2):
            found = []
            for first in (None, size + 1):
                monkeypatch.setattr(contexts, "first_stretch", lambda *_, first=first: first)
                found.append([context(messages, size), context(messages, None, size, one_each)])
            assert found[0] == found[1]


@each_sdk
def test_made_up_results_are_valid_for_the_providers_sdk(name):
    provider = PROVIDERS[name]
    ids = ("a", "b") if provider.parallel else ("a",)
    sent = context([*provider.calls(*ids), *provider.calls(*ids), *provider.results("a")])
    assert json.dumps(sent).count(UNKNOWN_OUTCOME) == 2 * len(ids) - 1
    validate(name, sent)


@pytest.mark.parametrize("name", [n for n in PROVIDERS if not n.startswith(("vercel", "agui"))])
def test_a_reply_that_was_cut_off_is_sent_in_the_transcripts_dialect(name):
    provider = PROVIDERS[name]
    asked = [provider.user("go"), assistant("Let m"), provider.user("again")]
    sent = context([*asked, *provider.calls("a"), *provider.results("a"), assistant("It w")])
    assert (text_of(sent[1]), text_of(sent[-1])) == ("Let m", "It w")
    assert structure(sent[1]) == structure(sent[-1]) == ("assistant", (), ())
    validate(name, sent)


@each_dialect
def test_a_redacted_conversation_has_no_text_and_is_still_fit_to_send(name):
    messages = sound_conversation(PROVIDERS[name])
    blanked = list(map(redacted, messages))
    assert "secret" not in json.dumps(blanked)
    assert all("[redacted]" in json.dumps(message) for message in blanked)
    assert list(map(structure, blanked)) == list(map(structure, messages))
    sent = [each for each in blanked if each.get("type") != "reasoning"]
    assert list(map(structure, context(blanked))) == list(map(structure, sent))
    if name != "vercel":
        validate(name, blanked)


@pytest.mark.parametrize(
    "message",
    [
        {"secret": "secret"},
        {"role": "secret", "content": "secret", "id": "secret", "name": "secret"},
        {"role": "user", "secret": ["secret"]},
        {"role": "user", "content": "secret", "name": "secret", "id": {"secret": 1}},
        {"role": "user", "content": [{"type": "secret", "secret": "secret"}]},
        {"type": "secret_call", "call_id": "secret", "name": "secret"},
        {"type": "turnlog.aside", "role": "assistant", "content": "secret"},
        {"type": "user", "message": {"role": "user", "content": "secret"}, "cwd": "secret"},
        {"author": {"role": "user", "name": "secret"}, "content": {"parts": ["secret"]}},
        assistant("secret") | {"source": {"author": {}, "content": {"parts": ["secret"]}}},
    ],
)
def test_nothing_of_a_shape_that_is_not_understood_survives_redaction(message):
    assert "secret" not in json.dumps(redacted(message))
    assert structure(redacted(message)) == structure(message)


def test_a_redacted_entry_of_a_framework_keeps_its_links():
    links = {"entry": {"id": "2", "parent_id": "1"}, "state": "interrupted"}
    assert redacted(PROVIDERS["pydantic"].reply("secret") | links).items() >= links.items()
    links = {"type": "user", "uuid": "1", "parentUuid": None}
    entry = links | {"message": PROVIDERS["anthropic"].results("a")[0]}
    assert redacted(entry).items() >= links.items()
    assert structure(redacted(entry)) == structure(entry)


def test_a_replys_model_is_named_if_the_reply_holds_it():
    replies = [
        assistant([{"type": "text", "text": "hi"}]) | {"type": "message", "model": "m"},
        {"type": "ai", "data": {"content": "hi", "response_metadata": {"model_name": "m"}}},
        PROVIDERS["pydantic"].reply("hi") | {"model_name": "m"},
        PROVIDERS["adk-camel"].reply("hi") | {"modelVersion": "m"},
        {"type": "assistant", "message": assistant("hi") | {"model": "m"}},
        assistant("hi") | {"source": {"author": {}, "metadata": {"model_slug": "m"}}},
    ]
    assert list(map(model_of, replies)) == ["m"] * len(replies)
    assert model_of(assistant("hi")) is model_of({"role": "user", "model": "m"}) is None


def places(value):
    """Each container within a value, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


@each_dialect
def test_no_missing_or_mistyped_field_trips_a_dialect_up(name):
    provider = PROVIDERS[name]
    messages = [provider.user("hi"), *provider.calls("a"), *provider.results("a")]
    messages = json.loads(json.dumps(messages))
    for message in messages:
        for container, key in list(places(message)):
            original = container[key]
            for wrong in (None, 7, "", [], {}, [None], [{}], {"x": []}, ...):
                container[key] = wrong
                if wrong is ... and isinstance(container, dict):
                    del container[key]
                elif wrong is ...:
                    continue
                for part in display_of(message).parts:
                    assert {type(part.text), type(part.name), type(part.call_id)} == {str}
                assert structure(redacted(message))[0] == structure(message)[0]
                assert messages[0] in context(messages) or message is messages[0]
            container[key] = original


ROLES = st.sampled_from(["user", "assistant", "system", "tool", "function", "model", "ai", "npc"])
UNKNOWN = st.fixed_dictionaries(
    {},
    optional={
        "role": ROLES | st.none(),
        "from": ROLES,
        "type": st.sampled_from(["phone_call", "phone_call_output", "reasoning", "program", 7]),
        "name": st.just("f"),
        "content": st.sampled_from(["hi", None, {"x": 1}, [{"type": "x"}], [None]]),
        "tool_calls": st.sampled_from([1, "f()", [{"name": "f"}]]),
        "call_id": st.just("a"),
    },
)


@given(st.lists(UNKNOWN, max_size=6))
def test_a_transcript_in_no_known_dialect_comes_back_unchanged(messages):
    assert context(messages) == context(messages, budget=10_000) == messages
