"""One conversation in each message dialect, and what each model's API demands of a context."""

from tests.support import assistant, call, result, user
from turnlog.domain.context.fitting import Transcript, context_of


def context(messages, limit=None, budget=None, count=None, turns=(), **recorded):
    """The context of a transcript that is held in a list."""
    transcript = Transcript(
        length=len(messages),
        read=lambda lower, upper: messages[lower:upper],
        turns=lambda lower: [turn for turn in turns if turn.stop > lower],
        **recorded,
    )
    return context_of(transcript, limit, budget, count)


def reasoning(name):
    return {"type": "reasoning", "id": name, "summary": []}


def function_call(call_id):
    return {"type": "function_call", "call_id": call_id, "name": "look_up", "arguments": "{}"}


def function_output(call_id, text="done"):
    return {"type": "function_call_output", "call_id": call_id, "output": text}


def tool_use(*call_ids):
    uses = [{"type": "tool_use", "id": each, "name": "look_up", "input": {}} for each in call_ids]
    return {"role": "assistant", "content": uses}


def tool_results(*call_ids, text="done"):
    blocks = [{"type": "tool_result", "tool_use_id": each, "content": text} for each in call_ids]
    return {"role": "user", "content": blocks}


CALLS = {
    "chat": lambda *ids: [call(*ids)],
    "responses": lambda *ids: [reasoning(ids[0]), *map(function_call, ids)],
    "blocks": lambda *ids: [tool_use(*ids)],
}
RESULTS = {
    "chat": lambda *ids: list(map(result, ids)),
    "responses": lambda *ids: list(map(function_output, ids)),
    "blocks": lambda *ids: [tool_results(*ids)],
}


def conversation(dialect):
    """Two turns with parallel calls, answered out of order, in which an id comes again."""
    calls, results = CALLS[dialect], RESULTS[dialect]
    return [
        *[user("one"), *calls("a", "b", "c"), *results("c", "a", "b")],
        *[*calls("d"), *results("d"), assistant("first")],
        *[user("two"), *calls("a", "e"), *results("e", "a"), assistant("second")],
    ]


def _ids(message):
    """The ids that a message calls and answers, worked out apart from the code under test."""
    blocks = message["content"] if isinstance(message.get("content"), list) else []
    called = [each["id"] for each in message.get("tool_calls", [])]
    called += [block["id"] for block in blocks if block["type"] == "tool_use"]
    answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
    if "call_id" in message:
        (called if message["type"] == "function_call" else answered).append(message["call_id"])
    if "tool_call_id" in message:
        answered.append(message["tool_call_id"])
    return called, answered


def assert_fit_to_send(context):
    waiting, previous = [], {}
    for message in context:
        called, answered = _ids(message)
        if previous.get("type") == "reasoning":
            assert not answered and message.get("role") != "user", "reasoning on its own"
        for call_id in answered:
            assert call_id in waiting, "a result on its own"
            waiting.remove(call_id)
        if message.get("role") == "user" or (message.get("role") == "assistant" and called):
            assert not waiting, "a call on its own"
        waiting += called
        previous = message
    assert not waiting, "a call on its own"
    assert previous.get("type") != "reasoning", "reasoning on its own"
