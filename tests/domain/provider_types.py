"""Checks of messages against the types in each provider's own SDK."""

import json
from collections.abc import Iterator
from functools import cache

from pydantic import ConfigDict, TypeAdapter


def validate(dialect, messages):
    """Raises unless the SDK accepts every message."""
    check = _checker(dialect)
    for text in {json.dumps(message) for message in messages}:
        check(json.loads(text))


@cache
def _checker(dialect):
    match dialect.partition("-")[0]:
        case "chat":
            from openai.types.chat import ChatCompletionMessageParam

            check = _typed_dict(ChatCompletionMessageParam)
            return lambda m: check({k: v for k, v in m.items() if k != "reasoning_content"})
        case "responses":
            from openai.types.responses import ResponseInputItemParam

            return _typed_dict(ResponseInputItemParam)
        case "anthropic":
            from anthropic.types import MessageParam

            return _typed_dict(MessageParam)
        case "bedrock":
            from botocore.session import get_session
            from botocore.validate import validate_parameters

            shape = get_session().get_service_model("bedrock-runtime").shape_for("Message")
            return lambda message: validate_parameters(message, shape)
        case "gemini":
            from google.genai.types import Content

            return lambda message: Content.model_validate_json(json.dumps(message))
        case "adk":
            from google.adk.events import Event

            return lambda message: Event.model_validate_json(json.dumps(message))
        case "langchain":
            return _langchain(dialect)
        case "pydantic":
            from pydantic_ai.messages import ModelMessagesTypeAdapter

            return lambda message: ModelMessagesTypeAdapter.validate_python([message])
        case "agui":
            from ag_ui.core import Message

            return TypeAdapter(Message).validate_python
    raise LookupError(dialect)


def _langchain(dialect):
    from langchain_core.load import load
    from langchain_core.messages import AnyMessage, messages_from_dict

    if dialect == "langchain-model":
        return TypeAdapter(AnyMessage).validate_python
    if dialect == "langchain-dumpd":
        return lambda message: load(message, allowed_objects="messages").content
    return lambda message: messages_from_dict([message])


def _typed_dict(kind):
    adapter = TypeAdapter(kind, config=ConfigDict(extra="forbid"))
    return lambda message: _drain(adapter.validate_python(message))


def _drain(value):
    """Pydantic checks the items of an `Iterable` only as they are read."""
    if isinstance(value, dict):
        value = list(value.values())
    for item in value if isinstance(value, (list, Iterator)) else ():
        _drain(item)
