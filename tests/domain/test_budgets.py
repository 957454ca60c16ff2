"""What a budget of tokens keeps, and how much is read to find it."""

import pytest

from tests.domain.dialect_samples import context, function_output, tool_results, tool_use
from tests.support import assistant, call, exchanges, result, system, user
from turnlog import InvalidInput, LimitExceeded
from turnlog.domain.context.estimating import estimate
from turnlog.domain.context.fitting import Transcript, context_of

HEAD = [system("rules"), user("summary")]
EARLIER = [user("one"), call("a"), result("a"), assistant("1"), user("two"), assistant("2")]
QUESTION, STEPS = user("three"), [call("b", "c"), result("b"), result("c"), call("d"), result("d")]


def within(budget, messages, **recorded):
    return context(messages, budget=budget, count=lambda _: 1, **recorded)


@pytest.mark.parametrize(
    ("budgets", "kept"),
    [
        ([3, 4], [QUESTION]),
        ([5, 6, 7], [QUESTION, *STEPS[3:]]),
        ([8, 9], [QUESTION, *STEPS]),
        ([10, 11, 12, 13], [*EARLIER[4:], QUESTION, *STEPS]),
        ([14, 1000], [*EARLIER, QUESTION, *STEPS]),
    ],
)
def test_a_budget_holds_the_question_then_its_newest_steps_then_whole_turns(budgets, kept):
    messages = [HEAD[0], *exchanges("old"), *EARLIER, QUESTION, *STEPS]
    for budget in budgets:
        assert within(budget, messages, leading=1, summary=HEAD[1], covers=3) == [*HEAD, *kept]


def test_six_parallel_calls_cannot_push_the_question_out():
    messages = [QUESTION, call(*"abcdef"), *map(result, "abcdef"), assistant("so")]
    assert context(messages, limit=8) == [QUESTION, assistant("so")]
    assert within(8, messages) == [QUESTION, assistant("so")]


def test_what_must_be_held_and_does_not_fit_is_an_error_that_gives_its_size():
    messages = [system("rules"), QUESTION]
    with pytest.raises(LimitExceeded, match="take 2 tokens, past budget=1"):
        within(1, messages, leading=1)
    with pytest.raises(LimitExceeded, match="are 2 messages, past limit=1"):
        within(9, messages, leading=1, limit=1)
    assert within(0, []) == []


def test_a_limit_and_a_budget_both_hold():
    assert within(100, [*EARLIER, QUESTION, *STEPS], limit=4) == [QUESTION, *STEPS[3:]]


def test_a_user_who_cuts_into_a_recorded_turn_opens_no_other():
    turn = [QUESTION, assistant("hm"), user("be brief"), assistant("ok")]
    turns = [range(4), range(4, 8)]
    assert within(3, turn, turns=turns[:1]) == [QUESTION, *turn[2:]]
    assert within(7, turn * 2, turns=turns) == turn


def test_a_turn_that_begins_with_a_result_holds_it_and_the_question_before():
    messages = [*EARLIER, QUESTION, tool_use("a"), tool_results("a"), assistant("so")]
    recorded = {"turns": [range(6, 8), range(8, 10)], "running_from": 8}
    assert within(3, messages, **recorded) == messages[6:9]
    with pytest.raises(LimitExceeded):
        within(2, messages, **recorded)


def test_recorded_turns_are_whole_in_a_dialect_that_is_not_known():
    messages = [{"sealed": number} for number in range(90)]
    turns = [range(start, start + 3) for start in range(0, 90, 3)]
    assert within(8, messages, turns=turns) == messages[-6:]
    assert within(2, messages, turns=turns) == [messages[-3], messages[-1]]


def messages_read(messages, turns=(), **asked):
    sizes = []

    def read(lower, upper):
        sizes.append(upper - lower)
        return messages[lower:upper]

    sent = context_of(Transcript(len(messages), read, lambda _: turns), **asked)
    return sent, sum(sizes)


@pytest.mark.parametrize("asked", [{"budget": 300}, {"limit": 20}])
@pytest.mark.parametrize("last", [assistant("so"), function_output("orphan")])
def test_no_more_is_read_of_a_long_transcript_than_of_a_short_one(asked, last):
    short, long = ([*EARLIER * turns, last] for turns in (400, 20_000))
    assert messages_read(short, **asked) == messages_read(long, **asked)


def test_the_input_of_a_long_turn_is_read_without_the_steps_between():
    messages = [*EARLIER, QUESTION, *STEPS * 10_000]
    sent, size = messages_read(messages, [range(6, len(messages))], budget=6, count=lambda _: 1)
    assert sent == [QUESTION, *STEPS] and size < 40
    assert within(6, messages[:507]) == sent


def test_the_callers_count_is_asked_once_for_each_message_as_it_will_be_sent():
    asked = []
    messages = [*exchanges(*range(100)), user("\ud800"), call("a")]
    sent = context(messages, budget=101, count=lambda message: asked.append(message) or 1)
    assert 67 < len(sent) <= 101 and all(asked.count(message) == 1 for message in sent)


@pytest.mark.parametrize(
    "asked",
    [
        {"budget": -1},
        {"budget": "9"},
        {"count": len},
        {"budget": 9, "count": 4},
        {"budget": 9, "count": lambda message: message["tokens"]},
        *({"budget": 9, "count": lambda _, n=n: n} for n in (-1, None, [1], float("nan"))),
    ],
)
def test_a_bad_budget_or_count_is_refused(asked):
    with pytest.raises(InvalidInput):
        context([QUESTION], **asked)


def test_the_estimate_weighs_each_kind_of_character():
    texts = "abcdef", "123456", "1 2 3 ", "語語語語", "a1f2", "🙂"
    assert [estimate(user(text)) - estimate(user("")) for text in texts] == [2, 6, 6, 8, 4, 4]
    assert estimate(user([{"data": "x" * 30_000}])) > 10_000
    assert context(exchanges("a", "b"), budget=20) == exchanges("b")


@pytest.mark.parametrize(
    "block",
    [
        lambda data: {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{data}"}},
        lambda data: {"type": "image", "source": {"type": "base64", "data": data}},
        lambda data: {"image": {"format": "png", "source": {"bytes": data}}},
        lambda data: {"type": "input_image", "image_url": "https://example.com/a.png"},
        lambda data: {"type": "image", "image": data},
    ],
)
def test_a_picture_is_not_estimated_as_if_it_were_text(block):
    assert 1600 < estimate(user([block("A" * 1_000_000)])) < 1700
