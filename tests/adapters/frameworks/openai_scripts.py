"""Scripted OpenAI agents."""

from itertools import count

from agents import Agent, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call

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
