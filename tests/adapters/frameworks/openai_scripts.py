"""Scripted OpenAI agents."""

import asyncio
from itertools import count

from agents import Agent, Usage, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from openai.types.responses import ResponseTextDeltaEvent

NUMBERS = count()


@function_tool
def weather(city: str) -> str:
    return f"Sunny in {city}"


def says(text):
    return [assistant_message(text, item_id=f"msg {text}")]


def calls(tool, **arguments):
    return [function_call(tool, arguments, call_id=f"call{next(NUMBERS)}")]


def agent_that(*steps, tools=(weather,), **options):
    return Agent(name="guide", model=ScriptedModel(steps), tools=list(tools), **options)


def costing(output, tokens):
    usage = Usage(requests=1, input_tokens=tokens, output_tokens=1, total_tokens=tokens + 1)
    return ModelStep(output=output, usage=usage)


def trails_off(*texts, error=None):
    """A step that streams some text, and then raises or never goes on."""

    async def events(_):
        for number, text in enumerate(texts):
            place = {"item_id": "m", "output_index": 0, "content_index": 0, "logprobs": []}
            yield ResponseTextDeltaEvent(
                type="response.output_text.delta", delta=text, sequence_number=number, **place
            )
        if error:
            raise error
        await asyncio.Event().wait()

    return ModelStep.stream(events)
