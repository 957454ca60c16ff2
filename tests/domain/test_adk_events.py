"""Events that ADK's own types write, in each of their spellings."""

import json

import pytest
from google.adk.events import Event

from tests.domain.dialect_samples import context
from turnlog.domain.dialects import display_of, redacted, role_of, searchable_text


@pytest.fixture(params=[{}, {"by_alias": True}, {"exclude_none": True}], ids=str)
def event(request):
    def dump(author="user", **fields):
        made = Event(author=author, invocation_id="e-2", **fields)
        return made.model_dump(mode="json", **request.param)

    return dump


def shown(message):
    return role_of(message), [(part.kind, part.text) for part in display_of(message).parts]


def redacted_event(message):
    blanked = redacted(message)
    assert "secret" not in json.dumps(blanked)
    assert role_of(blanked) == role_of(message)
    return Event.model_validate_json(json.dumps(blanked))


def test_a_rewind_is_no_input_and_outlives_redaction(event):
    rewind = event(actions={"rewind_before_invocation_id": "e-1", "state_delta": {"a": "secret"}})
    role, (words, (kind, data)) = shown(rewind)
    assert (role, words, kind) == ("other", ("words", "Rewound to before e-1."), "data")
    assert list(json.loads(data).values()) == [{"a": "secret"}]
    assert redacted_event(rewind).actions.rewind_before_invocation_id == "e-1"


def test_a_compaction_shows_its_summary_and_keeps_its_range_when_redacted(event):
    summary = {"role": "model", "parts": [{"text": "a secret"}]}
    covered = {"start_timestamp": 1.5, "end_timestamp": 2.5}
    compaction = event(actions={"compaction": covered | {"compacted_content": summary}})
    assert shown(compaction) == ("other", [("words", "Summary of earlier events: a secret")])
    kept = redacted_event(compaction).actions.compaction
    assert (kept.start_timestamp, kept.end_timestamp) == (1.5, 2.5)
    assert kept.compacted_content.parts[0].text == "[redacted]"


def test_speech_is_the_words_of_its_speaker(event):
    heard = event(input_transcription={"text": "secret"})
    spoken = event("clerk", output_transcription={"text": "secret"})
    inline = event(content={"role": "user", "parts": [{"audio_transcription": {"text": "hi"}}]})
    assert shown(heard) == ("user", [("words", "secret")])
    assert shown(spoken) == ("assistant", [("words", "secret")])
    assert shown(inline) == ("user", [("words", "hi")])
    assert redacted_event(heard).input_transcription.text == "[redacted]"


def test_outputs_and_errors_are_shown_and_empty_fields_are_not(event):
    output = event("flow", output={"n": "secret"}, node_path="flow@1/a@1", isolation_scope="c")
    assert shown(output) == ("other", [("data", '{"output":{"n":"secret"}}')])
    kept = redacted_event(output)
    assert (kept.node_info.path, kept.isolation_scope) == ("flow@1/a@1", "c")
    assert shown(event("clerk", error_code="SAFETY")) == ("other", [("error", "SAFETY")])
    signed = event("clerk", content={"role": "model", "parts": [{"thought_signature": b"x"}]})
    assert searchable_text(event("clerk")) == searchable_text(signed) == ""


def test_the_result_that_follows_a_confirmation_stays_in_the_context(event):
    def exchange(role, kind, call_id, author="clerk", value=None, **fields):
        body = {"id": call_id, "name": call_id} | ({"response": value} if value else {})
        return event(author, content={"role": role, "parts": [{kind: body}]}, **fields)

    waits = {"requested_tool_confirmations": {"buy": {"hint": "secret"}}}
    messages = [
        event(content={"role": "user", "parts": [{"text": "Buy it"}]}),
        exchange("model", "function_call", "buy"),
        exchange("model", "function_call", "ask", long_running_tool_ids={"ask"}),
        exchange("user", "function_response", "buy", value={"error": "Confirm"}, actions=waits),
        exchange("user", "function_response", "ask", "user", {"confirmed": True}),
        exchange("user", "function_response", "buy", value={"bought": True}),
    ]
    for stored in (messages, list(map(redacted, messages))):
        assert context(stored) == [stored[n] for n in (0, 1, 3, 2, 4, 5)]
    assert list(redacted_event(messages[3]).actions.requested_tool_confirmations) == ["buy"]


@pytest.mark.parametrize(
    "room", [{}, {"limit": 2}, {"limit": 3}, {"budget": 30, "count": lambda _: 10}]
)
@pytest.mark.parametrize("undone", [1, 3, 40])
@pytest.mark.parametrize("replaced", [False, True])
def test_no_stretch_of_a_context_has_what_a_rewind_undid(event, room, undone, replaced):
    def said(author, invocation):
        content = {"role": "user" if author == "user" else "model", "parts": [{"text": invocation}]}
        return event(author, content=content) | {"invocation_id": invocation}

    kept = [said("user", "kept"), said("clerk", "kept")]
    asked = {"role": "user", "content": "replaced"} if replaced else said("user", "gone")
    gone = [asked, *(said("clerk", "gone") for _ in range(undone))]
    acts = [{"rewind_before_invocation_id": "gone"}, {"state_delta": {"a": 1}}]
    messages = [*kept, *gone, *(event(actions=each) for each in acts)]
    assert context(messages, turns=[range(2), range(2, len(messages))], **room) == kept
