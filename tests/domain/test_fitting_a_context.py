"""Cutting messages into the steps that a limit keeps or drops whole."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.domain.dialect_samples import (
    CALLS,
    RESULTS,
    assert_fit_to_send,
    context,
    conversation,
    function_call,
    function_output,
    reasoning,
    tool_results,
    tool_use,
)
from tests.support import assistant, call, result, user
from turnlog.domain.context.fitting import without_surrogates
from turnlog.domain.dialects import UNKNOWN_OUTCOME

each_dialect = pytest.mark.parametrize("dialect", CALLS)


def fitted(messages, room=1000, running_from=None):
    return context(messages, limit=room, running_from=running_from)


@each_dialect
def test_a_sound_conversation_is_sent_as_it_is(dialect):
    assert fitted(conversation(dialect)) == conversation(dialect)


@each_dialect
@given(data=st.data())
def test_any_jumble_of_calls_and_results_becomes_fit_to_send(dialect, data):
    ids = st.lists(st.sampled_from("abc"), min_size=1, unique=True)
    pieces = st.one_of(
        st.sampled_from([[user("u")], [assistant("a")], [reasoning("r")]]),
        ids.map(lambda found: CALLS[dialect](*found)),
        ids.map(lambda found: RESULTS[dialect](*found)),
    )
    messages = [m for piece in data.draw(st.lists(pieces, max_size=10)) for m in piece]
    untouched = deepcopy(messages)
    for room in range(len(messages) * 3):
        sent = fitted(messages, room)
        assert len(sent) <= room
        assert_fit_to_send(sent)
    assert messages == untouched


@pytest.mark.parametrize(
    ("stored", "sent"),
    [
        (
            [call("a", "b"), result("b")],
            [call("a", "b"), result("b"), result("a", UNKNOWN_OUTCOME)],
        ),
        ([function_call("a")], [function_call("a"), function_output("a", UNKNOWN_OUTCOME)]),
    ],
)
def test_an_unanswered_call_gets_a_result_of_unknown_outcome(stored, sent):
    assert fitted([*stored, user("next")]) == [*sent, user("next")]


def test_all_results_of_one_anthropic_reply_come_in_one_message_ahead_of_its_text():
    text = {"type": "text", "text": "and hurry"}
    [known] = tool_results("a")["content"]
    [unknown] = tool_results("b", text=UNKNOWN_OUTCOME)["content"]
    sent = fitted([tool_use("a", "b"), {"role": "user", "content": [text, known]}])
    assert sent[1:] == [{"role": "user", "content": [known, unknown | {"is_error": True}, text]}]


@each_dialect
def test_a_call_in_a_running_turn_is_left_to_be_answered(dialect):
    messages = [user("go"), *CALLS[dialect]("a")]
    assert fitted(messages, running_from=0) == messages


@each_dialect
def test_orphan_and_second_results_are_left_out(dialect):
    pair = [*CALLS[dialect]("a"), *RESULTS[dialect]("a")]
    assert fitted([*RESULTS[dialect]("x"), *pair, *RESULTS[dialect]("a")]) == pair


def test_the_text_beside_an_orphan_result_stays():
    text = {"type": "text", "text": "still here"}
    mixed = {"role": "user", "content": [*tool_results("x")["content"], text]}
    assert fitted([mixed]) == [{"role": "user", "content": [text]}]


@pytest.mark.parametrize(("ask", "answer"), [(call, result), (function_call, function_output)])
def test_a_result_answers_the_nearest_earlier_call_with_its_id(ask, answer):
    sent = fitted([ask("a"), ask("a"), answer("a")])
    assert sent == [ask("a"), answer("a", UNKNOWN_OUTCOME), ask("a"), answer("a")]


def test_a_late_result_moves_up_to_its_call():
    assert fitted([call("a"), user("well?"), result("a")]) == [
        call("a"),
        result("a"),
        user("well?"),
    ]


@pytest.mark.parametrize(
    "following",
    [
        [assistant("so")],
        [function_call("a"), function_output("a")],
        [assistant("let me look"), function_call("a"), function_output("a")],
        [{"type": "web_search_call", "id": "w"}],
        [{"type": "web_search_call", "id": "w"}, assistant("found")],
        [
            {"type": "mcp_approval_request", "id": "m"},
            {"type": "mcp_approval_response", "approval_request_id": "m", "approve": True},
            {"type": "mcp_call", "id": "c", "approval_request_id": "m"},
        ],
    ],
)
def test_a_reasoning_item_stays_with_what_follows_it(following):
    reply = [reasoning("r"), *following]
    assert fitted(reply, len(reply)) == reply
    assert fitted(reply, len(reply) - 1) == []


def test_reasoning_that_led_to_nothing_is_left_out():
    assert fitted([user("a"), reasoning("r"), user("b")]) == [user("a"), user("b")]


@pytest.mark.parametrize("kind", ["custom_tool", "local_shell", "shell", "apply_patch"])
def test_other_responses_calls_get_a_result_of_their_own_kind(kind):
    _, made = fitted([{"type": f"{kind}_call", "call_id": "a"}])
    assert (made["type"], made["call_id"]) == (f"{kind}_call_output", "a")
    assert UNKNOWN_OUTCOME in str(made["output"])


def test_a_call_whose_result_cannot_be_made_up_is_left_out_with_its_reasoning():
    click = {"type": "computer_call", "call_id": "a"}
    assert fitted([user("go"), reasoning("r"), click]) == [user("go")]


@pytest.mark.parametrize("call_id", ["a", None])
def test_a_tool_search_stays_with_what_it_found(call_id):
    pair = [{"type": f"tool_search_{part}", "call_id": call_id} for part in ("call", "output")]
    assert (fitted(pair, 2), fitted(pair, 1)) == (pair, [])


def test_messages_of_no_known_shape_pass_through():
    odd = [{}, {"role": 7, "type": []}, {"role": "assistant", "tool_calls": 1, "content": [None]}]
    assert fitted(odd) == odd


def test_lone_surrogates_are_replaced_in_keys_and_values():
    value = {"k\ud800": ["é\udfff😀", 1, None]}
    assert without_surrogates(value) == {"k\ufffd": ["é\ufffd😀", 1, None]}
