import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import assistant, call, result, user
from turnlog.domain.dialects import display_of, searchable_text, text_of

PNG = "data:image/png;base64,AAAA"


def reading(message):
    speaker, parts = display_of(message)
    return [speaker, *("|".join(filter(None, (p.kind, p.name, p.call_id, p.text))) for p in parts)]


def chatgpt(role, content, name=None, **fields):
    return {"author": {"role": role, "name": name}, "content": content} | fields


def pydantic_ai(kind, *parts):
    return {"kind": kind, "parts": [{"part_kind": name} | fields for name, fields in parts]}


CHAT = [
    (user("hi"), ["user", "words|hi"]),
    ({"role": "developer", "content": None}, ["system"]),
    (call("c1"), ["assistant", "call|look_up|c1|{}"]),
    (result("c1"), ["tool", "result|c1|done"]),
    (
        {"role": "assistant", "function_call": {"name": "f", "arguments": "{"}},
        ["assistant", "call|f|{"],
    ),
    ({"role": "assistant", "content": None, "refusal": "no"}, ["assistant", "words|no"]),
    (assistant("4") | {"reasoning_content": "2+2"}, ["assistant", "reasoning|2+2", "words|4"]),
    (
        user([{"type": "text", "text": "see"}, {"type": "image_url", "image_url": {"url": PNG}}]),
        ["user", "words|see", "attachment|image|image/png"],
    ),
]
RESPONSES = [
    (
        assistant([{"type": "output_text", "text": "hi"}]) | {"type": "message"},
        ["assistant", "words|hi"],
    ),
    (
        {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"},
        ["assistant", "call|f|c|{}"],
    ),
    ({"type": "function_call_output", "call_id": "c", "output": "7"}, ["tool", "result|c|7"]),
    (
        {"type": "web_search_call", "id": "w", "action": {"q": 1}},
        ["assistant", 'call|web_search|w|{"q":1}'],
    ),
    ({"type": "reasoning", "summary": [{"text": "hm"}]}, ["assistant", "reasoning|hm"]),
    ({"type": "reasoning", "summary": []}, ["assistant", "reasoning|(not disclosed)"]),
    (
        user([{"type": "input_file", "filename": "a.pdf", "file_data": PNG}]),
        ["user", "attachment|file|a.pdf"],
    ),
]
PICTURE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
RETURNED = {"type": "tool_result", "tool_use_id": "u"}
ANTHROPIC = [
    (
        assistant(
            [
                {"type": "thinking", "thinking": "hm"},
                {"type": "tool_use", "id": "u", "name": "f", "input": {"a": 1}},
            ]
        ),
        ["assistant", "reasoning|hm", 'call|f|u|{"a":1}'],
    ),
    (
        user([RETURNED | {"content": [{"type": "text", "text": "ok"}, PICTURE]}]),
        ["tool", "result|u|ok\n[image image/png]"],
    ),
    (user([RETURNED | {"content": "no", "is_error": True}]), ["tool", "error|u|no"]),
]
TOOL = {"tool_name": "f", "tool_call_id": "c"}
PYDANTIC_AI = [
    (
        pydantic_ai(
            "request",
            ("system-prompt", {"content": "be brief"}),
            ("user-prompt", {"content": ["hi", {"kind": "image-url", "url": "a.png"}]}),
        ),
        ["user", "instructions|be brief", "words|hi", "attachment|image|a.png"],
    ),
    (
        pydantic_ai(
            "response",
            ("thinking", {"content": "hm"}),
            ("text", {"content": "so"}),
            ("tool-call", TOOL | {"args": {}}),
        ),
        ["assistant", "reasoning|hm", "words|so", "call|f|c|{}"],
    ),
    (
        pydantic_ai("request", ("tool-return", TOOL | {"content": {"text": "a", "n": 1}})),
        ["tool", 'result|f|c|{"text":"a","n":1}'],
    ),
    (
        pydantic_ai("request", ("retry-prompt", TOOL | {"content": "again"})),
        ["tool", "error|f|c|again"],
    ),
]
CHATGPT = [
    (chatgpt("system", {"content_type": "text", "parts": [""]}), ["system"]),
    (
        chatgpt(
            "user",
            {
                "content_type": "multimodal_text",
                "parts": [{"content_type": "image_asset_pointer", "asset_pointer": "file-1"}, "hi"],
            },
        ),
        ["user", "attachment|image|file-1", "words|hi"],
    ),
    (
        chatgpt("assistant", {"content_type": "code", "text": "1+1"}, recipient="python"),
        ["assistant", "call|python|1+1"],
    ),
    (
        chatgpt("tool", {"content_type": "execution_output", "text": "2"}, "python"),
        ["tool", "result|python|2"],
    ),
    (
        chatgpt("user", {"content_type": "user_editable_context", "user_profile": "a cook"}),
        ["system", "instructions|a cook"],
    ),
]
FAILED = {"call_id": "c", "status": "failed", "output": "no"}
WORDS_AND_PICTURE = [{"type": "text", "text": "see"}, {"type": "image_url", "image_url": PNG}]
FAILURES = [
    (
        {"type": "apply_patch_call", "call_id": "c", "operation": {"path": "a"}},
        ["assistant", 'call|apply_patch|c|{"path":"a"}'],
    ),
    ({"type": "apply_patch_call_output"} | FAILED, ["tool", "error|c|no"]),
    (
        {"type": "mcp_call", "id": "m", "name": "f", "arguments": "{}", "error": "down"},
        ["assistant", "call|f|m|{}", "error|f|m|down"],
    ),
    (user([RETURNED | {"content": "no", "status": "failed"}]), ["tool", "error|u|no"]),
    (result("c", "no") | {"is_error": True}, ["tool", "error|c|no"]),
    (
        user([{"toolResult": {"toolUseId": "c", "status": "error", "content": [{"text": "no"}]}}]),
        ["tool", "error|c|no"],
    ),
    (
        {"role": "user", "parts": [{"functionResponse": {"name": "f", "response": {"error": 1}}}]},
        ["tool", 'error|f|{"error":1}'],
    ),
    (
        {"type": "tool", "data": {"content": "no", "tool_call_id": "c", "status": "error"}},
        ["tool", "error|c|no"],
    ),
    (
        {"id": "1", "role": "tool", "toolCallId": "c", "content": "", "error": "no"},
        ["tool", "error|c|no"],
    ),
]
OTHERS = [
    (
        user("") | {"multi_content": WORDS_AND_PICTURE},
        ["user", "words|see", "attachment|image|image/png"],
    ),
    (
        user([{"document": {"name": "plan", "format": "pdf", "source": {"bytes": "AAAA"}}}]),
        ["user", "attachment|document|plan"],
    ),
    (
        {"role": "user", "parts": [{"inline_data": {"mime_type": "image/png", "data": "AAAA"}}]},
        ["user", "attachment|image|image/png"],
    ),
    (assistant("hm") | {"type": "turnlog.aside"}, ["assistant", "reasoning|hm"]),
    (
        {"type": "system", "subtype": "compact_boundary", "content": "Compacted"},
        ["system", "words|Compacted"],
    ),
    ({"type": "summary", "summary": "A title"}, ["other", "words|A title"]),
    ({"text": "hi"}, ["other", "words|hi"]),
    ({"temperature": [21, None]}, ["other", 'data|{"temperature":[21,null]}']),
]


@pytest.mark.parametrize(
    ("message", "expected"),
    CHAT + RESPONSES + ANTHROPIC + PYDANTIC_AI + CHATGPT + FAILURES + OTHERS,
)
def test_a_message_reads_sensibly_bare_or_wrapped(message, expected):
    assert reading(message) == expected
    assert reading({"uuid": "e1", "message": message}) == expected


def test_a_preview_has_the_words_alone():
    assert [text_of(message) for message, _ in PYDANTIC_AI] == ["hi", "so", "", ""]


def test_search_sees_reasoning_calls_and_results_but_no_bytes_or_placeholders():
    assert [searchable_text(message) for message, _ in ANTHROPIC] == [
        'hm\nf\n{"a":1}',
        "ok\n[image image/png]",
        "no",
    ]
    assert searchable_text({"type": "reasoning", "summary": []}) == ""


FIELDS = "role type kind part_kind content parts text message author recipient tool_calls function"
WORDS = "user assistant tool request reasoning tool_use tool_result x_call image system-prompt"
KEYS = st.sampled_from([*FIELDS.split(), "name", "output", "metadata", "outcome", "url"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", *WORDS.split()]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES, max_size=5))
def test_any_object_can_be_displayed(message):
    assert all(
        isinstance(field, str)
        for part in display_of(message).parts
        for field in (part.text, part.name, part.call_id)
    )


def test_words_nested_past_all_reason_are_still_shown():
    content = "needle"
    for _ in range(95):
        content = [content]
    assert "needle" in display_of(user(content)).parts[0].text
