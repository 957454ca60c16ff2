"""One scripted mind, and an agent of each framework that thinks with it."""

import asyncio
import json
from collections import Counter
from itertools import count

from turnlog.domain.dialects import display_of, text_of

_NUMBERS = count()


class Mind:
    """It calls a tool that the user names, and otherwise answers. `prompts` is what it was sent."""

    def __init__(self):
        self.prompts, self.ran = [], Counter()

    def step(self, messages):
        """The name and the id of the tool to call, or the pieces of a reply."""
        self.prompts.append(json.dumps(messages))
        asked = [text_of(m) for m in messages if display_of(m).speaker == "user"][-1]
        tool = next((name for name in ("look", "book") if name in asked), None)
        if tool and display_of(messages[-1]).speaker != "tool":
            return (tool, f"call{next(_NUMBERS)}"), []
        return None, ["Re: ", asked]

    async def speak(self, pieces):
        for piece in pieces:
            yield piece
            await asyncio.sleep(0)
        if pieces and "hang" in pieces[-1]:
            await asyncio.Event().wait()

    def tools(self):
        def look() -> str:
            """Look."""
            self.ran["look"] += 1
            return "sunny"

        def book() -> str:
            """Book."""
            self.ran["book"] += 1
            return "booked"

        return look, book


def openai_agents(mind):
    from agents import Agent, Model, RunConfig, function_tool
    from agents.testing import assistant_message, function_call
    from openai.types import responses as r

    from turnlog.adapters.frameworks.openai_agents import as_agent

    class Thinking(Model):
        get_response = None

        async def stream_response(self, system_instructions, input, *_, **__):
            call, pieces = mind.step([{"role": "system", "content": system_instructions}, *input])
            async for piece in mind.speak(pieces):
                yield r.ResponseTextDeltaEvent.model_construct(
                    type="response.output_text.delta", delta=piece
                )
            said = assistant_message("".join(pieces), item_id=f"m{next(_NUMBERS)}")
            usage = r.ResponseUsage.construct(input_tokens=5, output_tokens=1, total_tokens=6)
            output = [function_call(call[0], {}, call_id=call[1]) if call else said]
            response = r.Response.construct(id="r", output=output, usage=usage)
            yield r.ResponseCompletedEvent.model_construct(
                type="response.completed", response=response
            )

    look, book = mind.tools()
    tools = [function_tool(look), function_tool(book, needs_approval=True)]
    agent = Agent(name="guide", instructions="Be a guide.", model=Thinking(), tools=tools)
    return as_agent(agent, run_config=RunConfig(tracing_disabled=True))


def pydantic_ai(mind):
    from pydantic_ai import Agent, DeferredToolRequests, Tool
    from pydantic_ai.messages import ModelMessagesTypeAdapter
    from pydantic_ai.models.function import DeltaToolCall, FunctionModel

    from turnlog.adapters.frameworks.pydantic_ai import as_agent

    async def stream(messages, _):
        call, pieces = mind.step(ModelMessagesTypeAdapter.dump_python(messages, mode="json"))
        if call:
            yield {0: DeltaToolCall(call[0], "{}", tool_call_id=call[1])}
        async for piece in mind.speak(pieces):
            yield piece

    look, book = mind.tools()
    agent = Agent(
        FunctionModel(stream_function=stream),
        system_prompt="Be a guide.",
        tools=[look, Tool(book, requires_approval=True)],
        output_type=[str, DeferredToolRequests],
    )
    return as_agent(agent)


def adk(mind):
    from google.adk.agents import LlmAgent
    from google.adk.models import BaseLlm, LlmResponse
    from google.adk.tools import FunctionTool
    from google.genai import types

    from turnlog.adapters.frameworks.adk import as_agent

    def response(part, **fields):
        return LlmResponse(content=types.Content(role="model", parts=[part]), **fields)

    class Thinking(BaseLlm):
        async def generate_content_async(self, llm_request, stream=False):
            sent = [c.model_dump(mode="json", exclude_none=True) for c in llm_request.contents]
            system = {"role": "system", "content": llm_request.config.system_instruction}
            call, pieces = mind.step([system, *sent])
            async for piece in mind.speak(pieces):
                yield response(types.Part(text=piece), partial=True)
            part = types.Part(text="".join(pieces))
            if call:
                part = types.Part(function_call=types.FunctionCall(name=call[0], args={}))
            usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=5)
            yield response(part, usage_metadata=usage)

    look, book = mind.tools()
    tools = [look, FunctionTool(book, require_confirmation=True)]
    agent = LlmAgent(
        name="guide", model=Thinking(model="m"), instruction="Be a guide.", tools=tools
    )
    return as_agent(agent)


def langgraph(mind):
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessageChunk
    from langchain_core.outputs import ChatGenerationChunk

    from turnlog.adapters.frameworks.langgraph import as_agent

    class Thinking(BaseChatModel):
        _llm_type = property(lambda _: "thinking")

        def _generate(self, *_, **__):
            raise NotImplementedError

        def bind_tools(self, *_, **__):
            return self

        async def _astream(self, messages, *_, **__):
            call, pieces = mind.step([message.model_dump() for message in messages])
            async for piece in mind.speak(pieces):
                yield ChatGenerationChunk(message=AIMessageChunk(piece))
            calls = [{"name": call[0], "id": call[1], "args": "{}", "index": 0}] if call else []
            usage = {"input_tokens": 5, "output_tokens": 1, "total_tokens": 6}
            last = AIMessageChunk("", tool_call_chunks=calls, usage_metadata=usage)
            yield ChatGenerationChunk(message=last)

    approval = HumanInTheLoopMiddleware({"book": True})
    graph = create_agent(
        Thinking(), mind.tools(), system_prompt="Be a guide.", middleware=[approval]
    )
    return as_agent(graph)


FRAMEWORKS = [openai_agents, pydantic_ai, adk, langgraph]
