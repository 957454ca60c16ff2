"""One scripted mind, and an agent of each framework that thinks with it."""

import asyncio
import functools
import json
from collections import Counter
from itertools import count

from turnlog.domain.dialects import display_of, text_of

_NUMBERS = count()


class Mind:
    """It calls the tools that the user names, or else answers. `prompts` is what it was sent."""

    def __init__(self):
        self.prompts, self.ran, self.hanging = [], Counter(), []

    def step(self, messages):
        """The names and ids of the tools to call, or else the pieces of a reply."""
        self.prompts.append(json.dumps(messages))
        asked = [text_of(m) for m in messages if display_of(m).speaker == "user"][-1]
        tools = [name for name in ("look", "book", "buy", "locate") if name in asked]
        if tools and display_of(messages[-1]).speaker != "tool":
            return [(tool, f"call{next(_NUMBERS)}") for tool in tools], []
        return [], ["Re: ", asked]

    async def use(self, name):
        self.ran[name] += 1

    async def speak(self, pieces):
        for piece in pieces:
            yield piece
            await asyncio.sleep(0)
        if pieces and "hang" in pieces[-1]:
            self.hanging.append(forever := asyncio.Future())
            await forever

    def tools(self):
        async def look() -> str:
            """Look."""
            await self.use("look")
            return "sunny"

        async def book() -> str:
            """Book."""
            await self.use("book")
            return "booked"

        async def buy() -> str:
            """Buy."""
            await self.use("buy")
            return "bought"

        return look, book, buy


def scripted(mind, *steps):
    """Each step is a tool to call, or None to reply."""
    script = enumerate(steps)

    def step(messages):
        mind.prompts.append(repr(messages))
        number, tool = next(script)
        return ([(tool, f"step{number}")], []) if tool else ([], [f"Reply {number}."])

    mind.step = step
    return mind


def openai_agents(mind, arrange=lambda agent: agent):
    from agents import Agent, Model, RunConfig, function_tool
    from agents.testing import assistant_message, function_call
    from openai.types import responses as r

    from turnlog.adapters.frameworks.openai_agents import as_agent

    class Thinking(Model):
        get_response = None

        async def stream_response(self, system_instructions, input, *_, **__):
            calls, pieces = mind.step([{"role": "system", "content": system_instructions}, *input])
            yield r.ResponseReasoningTextDeltaEvent.model_construct(
                type="response.reasoning_text.delta", delta="Hm."
            )
            async for piece in mind.speak(pieces):
                yield r.ResponseTextDeltaEvent.model_construct(
                    type="response.output_text.delta", delta=piece
                )
            said = assistant_message("".join(pieces), item_id=f"m{next(_NUMBERS)}")
            usage = r.ResponseUsage.construct(input_tokens=5, output_tokens=1, total_tokens=6)
            output = [function_call(name, {}, call_id=id) for name, id in calls] or [said]
            response = r.Response.construct(id="r", output=output, usage=usage)
            yield r.ResponseCompletedEvent.model_construct(
                type="response.completed", response=response
            )

    look, *guarded = mind.tools()
    tools = [function_tool(look), *(function_tool(each, needs_approval=True) for each in guarded)]
    agent = Agent(name="guide", instructions="Be a guide.", model=Thinking(), tools=tools)
    return as_agent(arrange(agent), run_config=RunConfig(tracing_disabled=True))


def pydantic_ai(mind):
    from pydantic_ai import Agent, CallDeferred, DeferredToolRequests, Tool
    from pydantic_ai.messages import ModelMessagesTypeAdapter
    from pydantic_ai.models.function import DeltaThinkingPart, DeltaToolCall, FunctionModel

    from turnlog.adapters.frameworks.pydantic_ai import as_agent

    async def stream(messages, _):
        calls, pieces = mind.step(ModelMessagesTypeAdapter.dump_python(messages, mode="json"))
        yield {9: DeltaThinkingPart(content="Hm.")}
        for number, (name, id) in enumerate(calls):
            yield {number: DeltaToolCall(name, "{}", tool_call_id=id)}
        async for piece in mind.speak(pieces):
            yield piece

    def locate() -> str:
        raise CallDeferred

    look, *guarded = mind.tools()
    agent = Agent(
        FunctionModel(stream_function=stream),
        system_prompt="Be a guide.",
        tools=[look, locate, *(Tool(each, requires_approval=True) for each in guarded)],
        output_type=[str, DeferredToolRequests],
    )
    return as_agent(agent)


def adk(mind, arrange=lambda agent: agent):
    from google.adk.agents import LlmAgent
    from google.adk.models import BaseLlm, LlmResponse
    from google.adk.tools import FunctionTool, LongRunningFunctionTool
    from google.genai import types

    from turnlog.adapters.frameworks.adk import as_agent

    def response(*parts, **fields):
        return LlmResponse(content=types.Content(role="model", parts=parts), **fields)

    class Thinking(BaseLlm):
        async def generate_content_async(self, llm_request, stream=False):
            sent = [c.model_dump(mode="json", exclude_none=True) for c in llm_request.contents]
            system = {"role": "system", "content": llm_request.config.system_instruction}
            calls, pieces = mind.step([system, *sent])
            yield response(types.Part(text="Hm.", thought=True), partial=True)
            async for piece in mind.speak(pieces):
                yield response(types.Part(text=piece), partial=True)
            parts = [types.Part.from_function_call(name=name, args={}) for name, _ in calls]
            usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=5)
            yield response(*parts or [types.Part(text="".join(pieces))], usage_metadata=usage)

    def locate() -> None:
        """Locate."""

    look, *guarded = mind.tools()
    tools = [look, LongRunningFunctionTool(locate)]
    tools += [FunctionTool(each, require_confirmation=True) for each in guarded]
    agent = LlmAgent(
        name="guide", model=Thinking(model="m"), instruction="Be a guide.", tools=tools
    )
    return as_agent(arrange(agent))


def chat_model(mind, **options):
    from langchain_core.language_models import BaseChatModel
    from langchain_core.language_models.chat_models import agenerate_from_stream
    from langchain_core.messages import AIMessageChunk
    from langchain_core.outputs import ChatGenerationChunk

    class Thinking(BaseChatModel):
        _llm_type = property(lambda _: "thinking")

        def _generate(self, *_, **__):
            raise NotImplementedError

        async def _agenerate(self, messages, *_, **__):
            return await agenerate_from_stream(self._astream(messages))

        def bind_tools(self, *_, **__):
            return self

        async def _astream(self, messages, *_, **__):
            calls, pieces = mind.step([message.model_dump() for message in messages])
            thought = AIMessageChunk([{"type": "reasoning", "reasoning": "Hm."}])
            yield ChatGenerationChunk(message=thought)
            async for piece in mind.speak(pieces):
                yield ChatGenerationChunk(message=AIMessageChunk(piece))
            calls = [{"name": name, "id": id, "args": "{}"} for name, id in calls]
            usage = {"input_tokens": 5, "output_tokens": 1, "total_tokens": 6}
            last = AIMessageChunk("", tool_call_chunks=calls, usage_metadata=usage)
            yield ChatGenerationChunk(message=last)

    return Thinking(**options)


def langgraph(mind, arrange=lambda graph: graph, **options):
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware

    from turnlog.adapters.frameworks.langgraph import as_agent

    approval = HumanInTheLoopMiddleware({"book": True, "buy": True})
    model, prompt = chat_model(mind, **options), "Be a guide."
    graph = create_agent(model, mind.tools(), system_prompt=prompt, middleware=[approval])
    return as_agent(arrange(graph))


def subgraph(mind):
    from langgraph.graph import START, MessagesState, StateGraph

    def inside(graph):
        return StateGraph(MessagesState).add_node("inner", graph).add_edge(START, "inner").compile()

    return langgraph(mind, inside)


def _interrupting_tools(mind):
    from langgraph.types import interrupt

    def guarded(tool):
        @functools.wraps(tool)
        async def ask():
            return await tool() if interrupt("May I?") else "refused"

        return ask

    look, *others = mind.tools()
    return [look, *map(guarded, others)]


def interrupting(mind):
    from langchain.agents import create_agent

    from turnlog.adapters.frameworks.langgraph import as_agent

    return as_agent(create_agent(chat_model(mind), _interrupting_tools(mind)))


def tool_node(mind):
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    from turnlog.adapters.frameworks.langgraph import as_agent

    async def model(state):
        return {"messages": [await chat_model(mind).ainvoke(state["messages"])]}

    graph = StateGraph(MessagesState).add_node(model).add_node(ToolNode(_interrupting_tools(mind)))
    graph.add_edge(START, "model").add_edge("tools", "model")
    return as_agent(graph.add_conditional_edges("model", tools_condition).compile())


FRAMEWORKS = [openai_agents, pydantic_ai, adk, langgraph]
GRAPHS = [subgraph, interrupting, tool_node]
