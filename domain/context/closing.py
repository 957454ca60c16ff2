"""Results for a turn's open calls, each in the dialect of its call."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from turnlog.domain.dialects import UNKNOWN_OUTCOME, Call, answers_in, calls_in, dialect_of
from turnlog.domain.dialects.base import Role
from turnlog.domain.dialects.parts import result_part
from turnlog.domain.translation import WRITERS
from turnlog.domain.translation.neutral import Said
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

OpenCalls = dict[str, tuple[JsonObject, Call]]


def open_calls_in(messages: Sequence[JsonObject]) -> OpenCalls:
    """Each call that no later message answers, with its message, by its id or else its name."""
    found: OpenCalls = {}
    for message in messages:
        for call_id in answers_in(message):
            found.pop(call_id, None)
        found |= {call.id or call.name: (message, call) for call in calls_in(message)}
    return found


def closings(calls: OpenCalls, said: Mapping[str, str]) -> Iterator[JsonObject]:
    """For each call that `said` names, a result that gives those words in place of an outcome."""
    for call_id, (message, call) in calls.items():
        if call_id in said and (result := dialect_of(message).unknown_result(message, call)):
            yield jsontext.decode(jsontext.encode(result).replace(UNKNOWN_OUTCOME, said[call_id]))


def results(calls: OpenCalls, outputs: Mapping[str, Any]) -> Iterator[JsonObject]:
    for call_id, (message, call) in calls.items():
        if call_id in outputs:
            own = (writer for writer in WRITERS.values() if writer.is_native(message))
            part = result_part(outputs[call_id], call.name, call.id)
            yield from next(own, WRITERS["openai_chat"]).write(Said(Role.TOOL, [part]))
