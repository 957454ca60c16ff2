"""How each dialect writes a conversation, and what its provider demands of one.

`ids` and `assert_fit_to_send` are worked out apart from the code under test.
"""

from langchain_core import messages as lc
from langchain_core.load import dumpd

from tests.support import assistant, call, result, user

ARGUMENTS = {"query": "secret"}


def typed(message, kind, field="content", tag="type"):
    found = message.get(field)
    return [block for block in found if block.get(tag) == kind] if isinstance(found, list) else []


class Chat:
    """Each result is a message of its own, and they all come straight after the call."""

    one_message = False
    parallel = True
    user = staticmethod(user)
    reply = staticmethod(assistant)

    def calls(self, *ids):
        return [call(*ids) | {"reasoning_content": "secret"}]

    def results(self, *ids):
        return [result(each, "secret") for each in ids]

    def ids(self, message):
        called = [each["id"] for each in message.get("tool_calls", [])]
        return called, [message["tool_call_id"]] if "tool_call_id" in message else []

    def assert_fit_to_send(self, context):
        waiting = []
        for message in context:
            called, answered = self.ids(message)
            for call_id in answered:
                assert call_id in waiting, "a result without its call"
                waiting.remove(call_id)
            if self.one_message or not answered:
                assert not waiting, "a call without its result"
            waiting += called
        assert not waiting, "a call without its result"


class LegacyChat(Chat):
    parallel = False

    def calls(self, name):
        function = {"name": name, "arguments": '"secret"'}
        return [{"role": "assistant", "content": None, "function_call": function}]

    def results(self, name):
        return [{"role": "function", "name": name, "content": "secret"}]

    def ids(self, message):
        called = [message["function_call"]["name"]] if "function_call" in message else []
        return called, [message["name"]] if message["role"] == "function" else []

    def assert_fit_to_send(self, context):
        """A result with no call is accepted, since it names no id."""
        for message, following in zip(context, [*context[1:], user("")], strict=False):
            if called := self.ids(message)[0]:
                assert self.ids(following)[1] == called, "a call without its result"


class Responses(Chat):
    def reply(self, text):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        return assistant(content) | {"type": "message", "id": "msg", "status": "completed"}

    def calls(self, *ids):
        summary = [{"type": "summary_text", "text": "secret"}]
        action = {"type": "search", "query": "secret"}
        made = {"type": "function_call", "name": "look_up", "arguments": '"secret"'}
        return [
            {"type": "reasoning", "id": "rs", "summary": summary, "encrypted_content": "secret"},
            {"type": "web_search_call", "id": "ws", "status": "completed", "action": action},
            *(made | {"call_id": each} for each in ids),
        ]

    def results(self, *ids):
        return [{"type": "function_call_output", "call_id": i, "output": "secret"} for i in ids]

    def ids(self, message):
        found = [message["call_id"]] if "call_id" in message else []
        return (found, []) if message.get("type") == "function_call" else ([], found)

    def assert_fit_to_send(self, context):
        waiting, previous = [], None
        for message in context:
            called, answered = self.ids(message)
            kind = message.get("type")
            assert (previous == "reasoning") == (kind == "web_search_call"), "reasoning parted"
            if called:
                assert previous in ("web_search_call", "function_call"), "reasoning parted"
            for call_id in answered:
                assert call_id in waiting, "a result without its call"
                waiting.remove(call_id)
            assert not (waiting and message.get("role") == "user"), "a call without its result"
            waiting += called
            previous = kind
        assert not waiting, "a call without its result"
        assert previous != "reasoning", "reasoning parted"


class Anthropic(Chat):
    one_message = True

    def calls(self, *ids):
        thinking = {"type": "thinking", "thinking": "secret", "signature": "secret"}
        uses = [{"type": "tool_use", "id": i, "name": "look_up", "input": ARGUMENTS} for i in ids]
        return [assistant([thinking, *uses])]

    def results(self, *ids):
        return [user([{"type": "tool_result", "tool_use_id": i, "content": "secret"} for i in ids])]

    def ids(self, message):
        called = [block["id"] for block in typed(message, "tool_use")]
        return called, [block["tool_use_id"] for block in typed(message, "tool_result")]


class Bedrock(Anthropic):
    def user(self, text):
        return user([{"text": text}])

    def reply(self, text):
        return assistant([{"text": text}])

    def calls(self, *ids):
        reasoning = {"reasoningContent": {"reasoningText": {"text": "secret", "signature": "s"}}}
        uses = [{"toolUse": {"toolUseId": i, "name": "look_up", "input": ARGUMENTS}} for i in ids]
        return [assistant([reasoning, *uses])]

    def results(self, *ids):
        content = [{"json": ARGUMENTS}]
        return [user([{"toolResult": {"toolUseId": i, "content": content}} for i in ids])]

    def ids(self, message):
        return tuple(
            [block[kind]["toolUseId"] for block in message["content"] if kind in block]
            for kind in ("toolUse", "toolResult")
        )


class Gemini(Anthropic):
    """With `named`, calls have no ids, and are told apart by their functions' names."""

    def __init__(self, camel=False, named=False):
        self.call, self.result = (
            ("functionCall", "functionResponse")
            if camel
            else ("function_call", "function_response")
        )
        self.camel, self.key = camel, "name" if named else "id"

    def content(self, role, parts, author=None):
        return {"role": role, "parts": parts}

    def user(self, text):
        return self.content("user", [{"text": text}], "user")

    def reply(self, text):
        return self.content("model", [{"text": text}])

    def calls(self, *ids):
        parts = [{self.call: {"name": "look_up", self.key: i, "args": ARGUMENTS}} for i in ids]
        parts[0]["thoughtSignature" if self.camel else "thought_signature"] = "secretAA"
        return [self.content("model", [{"text": "secret", "thought": True}, *parts])]

    def results(self, *ids):
        found = [{"name": "look_up", self.key: i, "response": ARGUMENTS} for i in ids]
        return [self.content("user", [{self.result: each} for each in found])]

    def ids(self, message):
        parts = message.get("content", message)["parts"]
        return tuple(
            [part[kind][self.key] for part in parts if kind in part]
            for kind in (self.call, self.result)
        )


class Adk(Gemini):
    def content(self, role, parts, author="agent"):
        invocation = {"invocationId" if self.camel else "invocation_id": "e-1"}
        event = {"id": "e", "author": author, "timestamp": 1.5, "actions": {}} | invocation
        return event | {"content": super().content(role, parts)}


class LangChain(Chat):
    def __init__(self, dump):
        self.dump = dump

    def system(self, text):
        return self.dump(lc.SystemMessage(text, id="s"))

    def user(self, text):
        return self.dump(lc.HumanMessage(text, id="u"))

    def reply(self, text):
        return self.dump(lc.AIMessage(text, id="a"))

    def calls(self, *ids):
        calls = [{"id": each, "name": "look_up", "args": ARGUMENTS} for each in ids]
        thinking = [{"type": "reasoning", "reasoning": "secret"}]
        return [self.dump(lc.AIMessage(thinking, tool_calls=calls, id="c"))]

    def results(self, *ids):
        made = (lc.ToolMessage("secret", tool_call_id=i, artifact="secret", id="r") for i in ids)
        return list(map(self.dump, made))

    def ids(self, message):
        return super().ids(message.get("data") or message.get("kwargs") or message)


class PydanticAI(Anthropic):
    def user(self, text):
        return {"kind": "request", "parts": [{"part_kind": "user-prompt", "content": text}]}

    def reply(self, text):
        return {"kind": "response", "parts": [{"part_kind": "text", "content": text}]}

    def calls(self, *ids):
        made = {"part_kind": "tool-call", "tool_name": "look_up", "args": ARGUMENTS}
        parts = [{"part_kind": "thinking", "content": "secret"}]
        return [{"kind": "response", "parts": parts + [made | {"tool_call_id": i} for i in ids]}]

    def results(self, *ids):
        made = {"part_kind": "tool-return", "tool_name": "look_up", "content": "secret"}
        return [{"kind": "request", "parts": [made | {"tool_call_id": i} for i in ids]}]

    def ids(self, message):
        return tuple(
            [part["tool_call_id"] for part in typed(message, kind, "parts", "part_kind")]
            for kind in ("tool-call", "tool-return")
        )


class Vercel(Chat):
    def calls(self, *ids):
        made = {"type": "tool-call", "toolName": "look_up", "input": ARGUMENTS}
        reasoning = {"type": "reasoning", "text": "secret"}
        return [assistant([reasoning, *(made | {"toolCallId": i} for i in ids)])]

    def results(self, *ids):
        output = {"type": "json", "value": ARGUMENTS}
        made = {"type": "tool-result", "toolName": "look_up", "output": output}
        return [{"role": "tool", "content": [made | {"toolCallId": i} for i in ids]}]

    def ids(self, message):
        return tuple(
            [part["toolCallId"] for part in typed(message, kind)]
            for kind in ("tool-call", "tool-result")
        )


class AgUi(Chat):
    def __init__(self, calls, call_id):
        self.calls_field, self.id_field = calls, call_id

    def user(self, text):
        return user(text) | {"id": "u"}

    def reply(self, text):
        return assistant(text) | {"id": "a"}

    def calls(self, *ids):
        reasoning = {"id": "t", "role": "reasoning", "content": "secret"}
        made = {"id": "c", "role": "assistant", self.calls_field: call(*ids)["tool_calls"]}
        return [reasoning, made]

    def results(self, *ids):
        return [{"id": "r", "role": "tool", self.id_field: i, "content": "secret"} for i in ids]

    def ids(self, message):
        called = [each["id"] for each in message.get(self.calls_field, [])]
        return called, [message[self.id_field]] if self.id_field in message else []


PROVIDERS = {
    "chat": Chat(),
    "chat-legacy": LegacyChat(),
    "responses": Responses(),
    "anthropic": Anthropic(),
    "bedrock": Bedrock(),
    "gemini": Gemini(),
    "gemini-named": Gemini(camel=True, named=True),
    "adk": Adk(),
    "adk-camel": Adk(camel=True),
    "langchain": LangChain(lc.message_to_dict),
    "langchain-model": LangChain(lambda message: message.model_dump()),
    "langchain-dumpd": LangChain(dumpd),
    "pydantic": PydanticAI(),
    "vercel": Vercel(),
    "agui": AgUi("toolCalls", "toolCallId"),
    "agui-snake": AgUi("tool_calls", "tool_call_id"),
}


def sound_conversation(provider):
    """Two turns with parallel calls, answered out of order, in which an id comes again."""
    ids = ("a", "b", "c") if provider.parallel else ("a",)
    exchange = [*provider.calls(*ids), *provider.results(*reversed(ids))]
    return [
        *[provider.user("secret 1"), *exchange, *provider.calls("d"), *provider.results("d")],
        *[provider.reply("secret 2"), provider.user("secret 3"), *exchange],
        provider.reply("secret 4"),
    ]


def random_conversation(provider, chance, pieces):
    """Parallel, repeated, late and unanswered calls, with the user cutting in anywhere."""
    messages, called = [provider.user("start")], ["a"]
    for number in range(pieces):
        ids = chance.sample("abcd", chance.randint(1, 3) if provider.parallel else 1)
        match chance.choice(["user", "reply", "calls", "calls", "answers", "answers", "strays"]):
            case "user":
                messages.append(provider.user(f"ask {number}"))
            case "reply":
                messages.append(provider.reply(f"answer {number}"))
            case "calls":
                messages += provider.calls(*(called := ids))
            case "answers":
                messages += provider.results(*chance.sample(called, chance.randint(1, len(called))))
            case "strays":
                messages += provider.results(*ids)
    return messages
