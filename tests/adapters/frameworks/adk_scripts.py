"""An ADK app whose model follows the user's words, and records what it is sent."""

from google.adk.agents import LlmAgent
from google.adk.apps import App
from google.adk.apps.app import EventsCompactionConfig
from google.adk.apps.llm_event_summarizer import LlmEventSummarizer
from google.adk.events import Event
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import Runner
from google.adk.tools import FunctionTool
from google.genai import types

ANN = {"app_name": "shop", "user_id": "ann"}
USAGE = types.GenerateContentResponseUsageMetadata(
    prompt_token_count=7, candidates_token_count=2, thoughts_token_count=1, total_token_count=10
)


def content(role, *parts):
    parts = [types.Part(text=part) if isinstance(part, str) else part for part in parts]
    return types.Content(role=role, parts=parts)


def said(text, **fields):
    return Event(author="user", content=content("user", text), **fields)


class Model(BaseLlm):
    model: str = "scripted"
    sent: list = []

    async def generate_content_async(self, llm_request, stream=False):
        self.sent.append([each.model_dump(exclude_none=True) for each in llm_request.contents])
        last = llm_request.contents[-1].parts[0]
        verb, _, item = (last.text or "").partition(" ")
        if verb in ("add", "buy"):
            reply = types.Part.from_function_call(name=verb, args={"item": item})
            reply.thought_signature = b"\xff\x00signed"
        else:
            reply = f"Noted: {last.text}" if last.text else "All done"
            yield LlmResponse(content=content("model", reply[:3]), partial=True)
        yield LlmResponse(content=content("model", reply), usage_metadata=USAGE)


class Summariser(BaseLlm):
    model: str = "scripted"

    async def generate_content_async(self, llm_request, stream=False):
        yield LlmResponse(content=content("model", "They want groceries"))


def add(item: str, tool_context):
    """Put an item in the basket."""
    state = tool_context.state
    state["basket"] = [*(state.get("basket") or []), item]
    state["user:last"], state["app:added"] = item, state.get("app:added", 0) + 1
    state["temp:scratch"] = "fleeting"
    return {"in_basket": item}


def buy(item: str):
    """Pay for an item."""
    return {"bought": item}


class Shop:
    def __init__(self, service, *, compact_every=None):
        self.model = Model()
        tools = [add, FunctionTool(buy, require_confirmation=True)]
        compaction = compact_every and EventsCompactionConfig(
            summarizer=LlmEventSummarizer(llm=Summariser()),
            compaction_interval=compact_every,
            overlap_size=0,
        )
        agent = LlmAgent(name="clerk", model=self.model, tools=tools, output_key="answer")
        app = App(name="shop", root_agent=agent, events_compaction_config=compaction)
        self.runner = Runner(app=app, session_service=service, auto_create_session=True)

    async def ask(self, part, session_id="s", user_id="ann"):
        run = self.runner.run_async(
            user_id=user_id, session_id=session_id, new_message=content("user", part)
        )
        return [event async for event in run]

    async def rewind(self, events):
        await self.runner.rewind_async(
            user_id="ann", session_id="s", rewind_before_invocation_id=events[0].invocation_id
        )

    async def confirm(self, events):
        [asked] = [e.get_function_calls()[0] for e in events if e.long_running_tool_ids]
        answer = types.FunctionResponse(id=asked.id, name=asked.name, response={"confirmed": True})
        return await self.ask(types.Part(function_response=answer))
