"""The rules that only some providers have."""

import json
import random

import pytest

from tests.domain.dialect_samples import (
    context,
    function_call,
    function_output,
    reasoning,
    tool_results,
    tool_use,
)
from tests.domain.provider_types import validate
from tests.domain.providers import PROVIDERS
from tests.support import assistant, call, result, user
from turnlog.domain.context import fitting as contexts
from turnlog.domain.dialects import UNKNOWN_OUTCOME, display_of, redacted
from turnlog.domain.values.messages import Message

GEMINI, ADK, PYDANTIC, VERCEL = (PROVIDERS[n] for n in ("gemini", "adk", "pydantic", "vercel"))
CHATTER = [user("and?"), assistant("Soon."), user("now?"), assistant("Not yet.")]


def assert_one_step(messages):
    assert context([user("go"), *messages], len(messages) + 1) == [user("go"), *messages]
    assert context([user("go"), *messages], len(messages)) == [user("go")]


@pytest.mark.parametrize(
    "messages",
    [
        [call("a"), {"role": "tool", "content": "7"}],
        [call("a", "b"), {"role": "tool", "name": "look_up", "content": "7"}, result("b")],
        [assistant("<call>f()</call>"), {"role": "tool", "content": "7"}],
        [assistant("<call>f()</call>"), {"role": "function", "name": "f", "content": "7"}],
        [function_call("a"), {"type": "function_call_output", "id": "fco_1", "output": "7"}],
        [assistant("hm"), {"type": "function_call_output", "output": "7"}],
    ],
)
def test_a_result_with_no_id_is_kept_with_what_came_before_it(messages):
    assert_one_step(messages)


def test_calls_with_no_ids_are_neither_answered_nor_moved():
    asking = assistant(None) | {"tool_calls": [{"function": {"name": "f", "arguments": {}}}]}
    messages = [asking, user("well?"), {"role": "tool", "name": "f", "content": "7"}, asking]
    assert context(messages) == messages


def running(call_id, text):
    [block] = tool_results(call_id, text=text)["content"]
    return user([block | {"status": "running"}])


def gemini_progress(call_id):
    [message] = GEMINI.results(call_id)
    message["parts"][0]["function_response"]["will_continue"] = True
    return message


OPEN_CALLS = {
    "anthropic": ([tool_use("a"), running("a", "10%")], [running("a", "50%"), tool_results("a")]),
    "responses": ([reasoning("r"), function_call("a") | {"async": True}], [function_output("a")]),
    "gemini": ([*GEMINI.calls("a"), gemini_progress("a")], GEMINI.results("a")),
    "adk": ([ADK.calls("a")[0] | {"long_running_tool_ids": ["a"]}], ADK.results("a") * 2),
}
each_open_call = pytest.mark.parametrize(("start", "later"), OPEN_CALLS.values(), ids=OPEN_CALLS)


@each_open_call
def test_a_call_that_may_stay_open_stays_open_and_its_results_stay_where_they_came(start, later):
    waiting = [user("go"), *start, *CHATTER]
    assert context(waiting) == waiting
    assert context([*waiting, *later]) == [*waiting, *later]


@each_open_call
def test_a_late_result_brings_its_call_from_however_many_turns_back(start, later):
    messages = [user("go"), *start, *CHATTER * 50, user("done?"), *later, assistant("Yes.")]
    tail = messages[-len(later) - 2 :]
    assert context(messages, 1 + len(start) + len(tail)) == [user("go"), *start, *tail]
    assert context(messages, 2) == [user("done?"), assistant("Yes.")]
    budget = 1 + len(start) + len(tail)
    assert context(messages, None, budget, lambda _: 1) == [user("go"), *start, *tail]


def test_a_call_that_has_ended_takes_no_more_results():
    ended = [tool_use("a"), running("a", "10%"), assistant("Waiting."), tool_results("a")]
    assert context([*ended, running("a", "again")]) == ended


def test_an_async_call_that_was_cut_short_does_not_stay_open():
    cut = function_call("a") | {"async": True, "status": "incomplete"}
    assert context([cut]) == [cut, function_output("a", UNKNOWN_OUTCOME)]


def test_an_async_result_among_awaited_ones_keeps_its_place():
    calls = [function_call("a") | {"async": True}, function_call("b")]
    messages = [*calls, function_output("a"), function_output("b")]
    assert context(messages) == messages


TEXT = {"type": "text", "text": "Let me look."}
SEARCH = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"q": "secret"}}
PAGE = {"type": "web_search_result", "url": "u", "title": "secret", "encrypted_content": "x"}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "s", "content": [PAGE]}
[USE] = tool_use("a")["content"]


def test_a_server_tool_left_open_is_left_out_once_its_turn_has_ended():
    messages = [user("go"), assistant([TEXT, SEARCH])]
    assert context(messages, running_from=0) == messages
    assert context(messages) == [user("go"), assistant([TEXT])]
    assert context([user("go"), assistant([SEARCH])]) == [user("go")]
    assert context([assistant([FOUND, TEXT])]) == [assistant([TEXT])]


@pytest.mark.parametrize(
    "messages",
    [
        [assistant([SEARCH, FOUND, TEXT])],
        [assistant([SEARCH]), assistant([FOUND, TEXT])],
        [assistant([SEARCH, USE]), tool_results("a"), assistant([FOUND, TEXT])],
    ],
)
def test_a_server_tool_stays_with_its_result_even_when_redacted(messages):
    assert_one_step(messages)
    blanked = list(map(redacted, messages))
    assert_one_step(blanked)
    assert "secret" not in json.dumps(blanked)
    validate("anthropic", blanked)


def test_code_that_made_calls_is_closed_after_their_results():
    code = SEARCH | {"name": "code_execution"}
    inner = USE | {"caller": {"type": "code_execution_20250825", "tool_id": "s"}}
    stored = [assistant([code, inner]), tool_results("a"), assistant([inner | {"id": "b"}])]
    *kept, unknown, closing = sent = context(stored)
    assert (kept, unknown["content"][0]["tool_use_id"]) == (stored, "b")
    assert (closing["role"], closing["content"][0]["tool_use_id"]) == ("assistant", "s")
    validate("anthropic", sent)


def test_a_made_up_result_echoes_the_toolset_of_its_call():
    sent = context([assistant([USE | {"toolset_name": "browser"}])])
    assert sent[1]["content"][0]["toolset_name"] == "browser"
    validate("anthropic", sent)


PROGRAM = {"type": "program", "id": "p1", "call_id": "p", "code": "secret", "fingerprint": "secret"}
OUTPUT = {"type": "program_output", "id": "p2", "call_id": "p", "result": "secret"}
OUTPUT["status"] = "completed"
CALLER = {"caller": {"type": "program", "caller_id": "p"}}
MCP = {"name": "f", "arguments": "secret", "server_label": "docs"}
REQUEST = {"type": "mcp_approval_request", "id": "m"} | MCP


def test_a_program_stays_with_its_calls_and_its_output():
    inner = [each(i) | CALLER for i in "ab" for each in (function_call, function_output)]
    assert_one_step([reasoning("r"), PROGRAM, *inner, OUTPUT])


def test_a_program_left_open_is_closed_after_its_calls_which_echo_their_caller():
    stored = [reasoning("r"), PROGRAM, function_call("a") | CALLER]
    *kept, unknown, closing = sent = context(stored)
    assert (kept, unknown) == (stored, function_output("a", UNKNOWN_OUTCOME) | CALLER)
    assert (closing["type"], closing["status"]) == ("program_output", "incomplete")
    validate("responses", sent)


def test_a_request_for_approval_is_left_out_unless_it_is_or_may_be_answered():
    asked = [user("go"), reasoning("r"), REQUEST]
    approved = [*asked, {"type": "mcp_approval_response", "approval_request_id": "m"}]
    assert context(asked) == [user("go")]
    assert context(asked, running_from=0) == asked
    assert context(approved, running_from=3) == approved


def test_reasoning_is_left_out_with_the_only_item_that_it_led_to():
    rest = [reasoning("r2"), function_call("a"), function_output("a")]
    assert context([reasoning("r1"), REQUEST, *rest]) == rest


DONE = {"id": "i", "status": "completed"}
SHELL = {"type": "exec", "command": ["secret"], "env": {}}
PATCH = {"type": "create_file", "path": "secret", "diff": "secret"}
ANSWERABLE = [
    {"type": "custom_tool_call", "call_id": "a", "name": "f", "input": "secret"},
    {"type": "local_shell_call", "call_id": "a", "action": SHELL} | DONE,
    {"type": "shell_call", "call_id": "a", "action": {"commands": ["secret"]}},
    {"type": "apply_patch_call", "call_id": "a", "operation": PATCH} | DONE,
]
SCREENSHOT = {"type": "computer_screenshot", "image_url": "secret"}
OTHER_ITEMS = [
    *[PROGRAM, OUTPUT, REQUEST, {"type": "mcp_call", "output": "secret"} | MCP | DONE],
    {"type": "mcp_approval_response", "approval_request_id": "m", "approve": False},
    {"type": "computer_call", "call_id": "a", "action": {"type": "type", "text": "secret"}} | DONE,
    {"type": "computer_call_output", "call_id": "a", "output": SCREENSHOT},
    {"type": "tool_search_call", "call_id": "a", "arguments": {"q": "secret"}},
    {"type": "tool_search_output", "call_id": "a", "tools": [{"name": "secret"}]},
    {"type": "file_search_call", "queries": ["secret"], "results": [{"text": "secret"}]} | DONE,
    {"type": "code_interpreter_call", "code": "secret", "container_id": "c"} | DONE,
    {"type": "image_generation_call", "result": "secret", "revised_prompt": "secret"} | DONE,
    {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "secret"}]},
]


@pytest.mark.parametrize("item", ANSWERABLE, ids=lambda item: item["type"])
def test_each_kind_of_responses_call_gets_a_valid_result(item):
    sent = context([item])
    assert context(sent) == sent and len(sent) == 2
    if item["type"] == "local_shell_call":  # OpenAI's type lacks the field that its agents use.
        assert sent[1].pop("call_id") == sent[1]["id"]
    validate("responses", sent + list(map(redacted, sent)))


@pytest.mark.parametrize("item", ANSWERABLE + OTHER_ITEMS, ids=lambda item: item["type"])
def test_each_kind_of_responses_item_is_valid_when_redacted(item):
    assert "secret" not in json.dumps(redacted(item))
    assert Message.of(redacted(item), "") == Message.of(item, "")
    validate("responses", [redacted(item)])


def test_what_the_provider_runs_or_the_user_approves_is_not_a_call_to_recover():
    for message in (assistant([SEARCH]), PROGRAM, REQUEST):
        assert Message.of(message, "").calls == ()


def test_gemini_results_without_ids_are_matched_by_name_and_sent_in_the_order_of_the_calls():
    named = PROVIDERS["gemini-named"]
    _, results = context([*named.calls("f", "g", "f"), *named.results("g", "f")])
    found = [part["functionResponse"] for part in results["parts"]]
    assert [(each["name"], "error" in each["response"]) for each in found] == [
        ("f", False),
        ("g", False),
        ("f", True),
    ]


def test_a_vercel_call_that_was_just_approved_is_left_for_the_sdk_to_run():
    [asking] = VERCEL.calls("a")
    asking["content"].append(
        {"type": "tool-approval-request", "approvalId": "q", "toolCallId": "a"}
    )
    response = {"type": "tool-approval-response", "approvalId": "q", "approved": True}
    messages = [user("go"), asking, {"role": "tool", "content": [response]}]
    assert context(messages, running_from=2) == messages
    assert context(messages)[-1]["content"][0]["output"]["value"] == UNKNOWN_OUTCOME
    assert context(messages[:2])[1] == VERCEL.calls("a")[0]


def test_a_call_in_a_vercel_ui_message_is_closed_where_it_stands():
    part = {"type": "tool-look_up", "toolCallId": "a", "state": "input-available", "input": {}}
    message = {"id": "m", "role": "assistant", "parts": [part]}
    assert context([message], running_from=0) == [message]
    [closed] = context([message])
    assert closed["parts"] == [part | {"state": "output-error", "errorText": UNKNOWN_OUTCOME}]
    assert [p.kind for p in display_of(closed).parts] == ["call", "error"]


def test_a_langchain_call_whose_arguments_did_not_parse_gets_a_result_too():
    broken = {"id": "a", "name": "f", "args": "{", "error": "bad JSON"}
    sent = context([{"type": "ai", "data": {"content": "", "invalid_tool_calls": [broken]}}])
    assert sent[1]["data"]["tool_call_id"] == "a"


def test_pydantic_ais_system_prompt_outlasts_the_request_that_it_is_in():
    prompt = {"part_kind": "system-prompt", "content": "rules"}
    first = {"kind": "request", "parts": [prompt, *PYDANTIC.user("one")["parts"]]}
    messages = [first, PYDANTIC.reply("1"), PYDANTIC.user("two"), PYDANTIC.reply("2")]
    alone, summary = {"kind": "request", "parts": [prompt]}, PYDANTIC.user("so far")
    assert context(messages, None, 4, lambda _: 1) == messages
    assert context(messages, None, 3, lambda _: 1) == [alone, *messages[2:]]
    assert context(messages, summary=summary, covers=2) == [alone, summary, *messages[2:]]


@pytest.mark.parametrize(
    "unsent",
    [
        assistant([]),
        assistant([]) | {"type": "message", "id": "m", "usage": {"output_tokens": 0}},
        {"role": "model", "parts": []},
        {"type": "ai", "data": {"content": [], "tool_calls": []}},
        {"type": "turnlog.aside", "role": "assistant", "content": "Thought for 3s"},
    ],
)
def test_an_empty_reply_and_an_aside_are_left_out(unsent):
    assert context([user("a"), unsent, user("b")], 2) == [user("a"), user("b")]


def test_a_plain_reply_gets_no_id_because_the_question_has_one():
    messages = [user("hi") | {"id": "m1"}, assistant("hello")]
    assert context(messages) == messages


def test_a_reply_with_calls_and_no_content_is_sent():
    assert_one_step([call("a") | {"content": []}, result("a")])


PIECES = {
    "anthropic": [
        *([m] for m in (assistant([SEARCH]), assistant([FOUND, TEXT]), assistant([SEARCH, USE]))),
        *([m] for i in "ab" for m in (tool_use(i), running(i, "10%"), tool_results(i))),
    ],
    "responses": [
        *([m] for m in (PROGRAM, OUTPUT, REQUEST, reasoning("r"), function_output("a"))),
        [{"type": "mcp_approval_response", "approval_request_id": "m"}],
        [reasoning("r"), function_call("a") | {"async": True}],
        [function_call("b") | CALLER],
        [function_output("b") | CALLER],
    ],
}


def substance(messages):
    return sorted(json.dumps(m) for m in messages if m.get("type") != "reasoning")


@pytest.mark.parametrize("name", PIECES)
def test_open_and_server_calls_in_any_order_give_a_context_that_needs_no_more_repair(
    name, monkeypatch
):
    chance = random.Random(name)
    for _ in range(50):
        pieces = chance.choices([*PIECES[name], [user("hm")], [assistant("so")]], k=12)
        messages = [user("go"), *(message for piece in pieces for message in piece)]
        for size in range(1, len(messages)):
            found = []
            for first in (None, size + 1):
                monkeypatch.setattr(contexts, "first_stretch", lambda *_, first=first: first)
                found.append(context(messages, size))
            assert found[0] == found[1] and len(found[0]) <= size
            assert substance(context(found[0])) == substance(found[0])
