"""Records what Pydantic AI sends to a model."""

import json
from collections.abc import AsyncGenerator, Iterator
from contextlib import asynccontextmanager
from copy import copy
from itertools import groupby
from typing import Any

from pydantic_ai import RunContext
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.messages import ModelMessage, ModelMessagesTypeAdapter, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks.pydantic_ai._messages import content_of, dump_messages, is_entry
from turnlog.adapters.frameworks.pydantic_ai._store import TurnlogConversationStore
from turnlog.adapters.runner.settling import settled
from turnlog.domain.dialects import role_of
from turnlog.domain.values.jsontext import JsonObject

_PLAIN_PARTS = {"user": "user-prompt", "assistant": "text"}
_UNRECORDED = ("extra_headers", "extra_body")  # Of the model's settings: they may hold credentials.


class RecordRequests(AbstractCapability[Any]):
    """A capability that records each request in the run's conversation, before it is sent.

    The conversation's session must exist. If a request cannot be recorded, the run raises and the
    model is not called.
    """

    def __init__(self, store: TurnlogConversationStore) -> None:
        if not isinstance(store, TurnlogConversationStore):
            raise turnlog.InvalidInput("store must be a TurnlogConversationStore.")
        self._store = store
        self._session_id = ""

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    async def for_run(self, ctx: RunContext[Any]) -> "RecordRequests":
        bound = copy(self)
        bound._session_id = await self._store.session_id(ctx.conversation_id or "")
        return bound

    def get_wrapper_model(self, model: Model) -> Model:
        return _RecordedModel(model, self._store._log, self._session_id)


class _RecordedModel(WrapperModel):
    def __init__(self, model: Model, log: turnlog.Log, session_id: str) -> None:
        super().__init__(model)
        self._log, self._session_id = log, session_id

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        await self._record(messages, model_settings, model_request_parameters)
        return await super().request(messages, model_settings, model_request_parameters)

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        await self._record(messages, model_settings, model_request_parameters)
        async with super().request_stream(
            messages, model_settings, model_request_parameters, run_context
        ) as response:
            yield response

    async def _record(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        parameters: ModelRequestParameters,
    ) -> None:
        try:
            stored = await self._log.read.transcript(self._session_id)
        except turnlog.NotFound:
            raise turnlog.NotFound(
                f"There is no session {self._session_id!r} to record the request in. "
                "Save the empty conversation first, and pass it to the run."
            ) from None
        sent = list(_as_stored(dump_messages(messages), stored))
        chosen = {**(self.settings or {}), **(model_settings or {})}
        fields = {
            "model": self.model_id,
            "instructions": "\n\n".join(p.content for p in parameters.instruction_parts or ()),
            "tools": [_described(tool) for tool in parameters.declared_function_tools],
            "output_tools": [_described(tool) for tool in parameters.output_tools],
            "native_tools": [tool.kind for tool in parameters.native_tools],
            "output_schema": parameters.output_object and parameters.output_object.json_schema,
            "model_settings": {k: v for k, v in chosen.items() if k not in _UNRECORDED},
        }
        settings = to_jsonable_python({k: v for k, v in fields.items() if v}, fallback=str)
        await settled(
            lambda key: self._log.record_request(self._session_id, sent, settings=settings, key=key)
        )


def _as_stored(sent: list[JsonObject], stored: list[JsonObject]) -> Iterator[JsonObject]:
    """The messages in the form that the transcript has them in, so that the log refers to them.

    A turn's input and a partial reply are stored as plain messages. Any parts that the run sent
    beside one of them, such as a system prompt, become a message of their own.
    """
    entries = {
        json.dumps({k: v for k, v in message.items() if k != "entry"}): message
        for message in filter(is_entry, stored)
    }
    plain = {
        json.dumps([_PLAIN_PARTS[role_of(message)], _as_sent(content)]): message
        for message in stored
        if (content := content_of(message)) is not None
    }

    def stored_part(part: JsonObject) -> JsonObject | None:
        return plain.get(json.dumps([part["part_kind"], part.get("content")]))

    for message in sent:
        if entry := entries.get(json.dumps(message)):
            yield entry
        elif not any(map(stored_part, message["parts"])):
            yield message
        else:
            for found, group in groupby(message["parts"], stored_part):
                parts = list(group)
                yield from [found] * len(parts) if found else [message | {"parts": parts}]


def _as_sent(content: Any) -> Any:
    """A file gains fields as Pydantic AI loads it."""
    if isinstance(content, str):
        return content
    request = {"kind": "request", "parts": [{"part_kind": "user-prompt", "content": content}]}
    return dump_messages(ModelMessagesTypeAdapter.validate_python([request]))[0]["parts"][0][
        "content"
    ]


def _described(tool: ToolDefinition) -> JsonObject:
    return {
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters_json_schema,
    }
