"""The reference application's agent, with one tool that needs approval.

With CHAT_BASE_URL and CHAT_MODEL set, and CHAT_API_KEY if it needs one, it talks to any
OpenAI-compatible server. Otherwise a script stands in for the model.
"""

import asyncio
import json
import os
import random
import re
import uuid

import httpx

SECONDS_A_WORD, SECONDS_OF_SILENCE = 0.03, 60
TEXT = {"type": "string"}
EMAIL = {"type": "object", "properties": {"to": TEXT, "body": TEXT}, "required": ["to", "body"]}
TOOLS = [{"type": "function", "function": {"name": "send_email", "parameters": EMAIL}}]
REPLIES = [
    "I am a scripted model, so I cannot answer that, but I can show you around. Ask me to count "
    "to 500 and reload the page while I do. The reply goes on where it was, because each word "
    "is stored before you see it.",
    "A real model would answer here, and I only follow a script. Ask me to email someone, and I "
    "will wait for your approval. You can restart the server before you give it.",
    "My script has no answer to that. Try editing your message, or regenerating this reply. "
    "Each version is kept, and the arrows under the reply take you from one to the next.",
]


async def agent(turn):
    for call_id, approved in turn.approvals.items():
        if approved:  # The tool only pretends.
            await turn.append([{"role": "tool", "tool_call_id": call_id, "content": "Sent."}])
    model, calls = served if os.environ.get("CHAT_BASE_URL") else scripted, []
    async for piece in model(await turn.context(dialect="openai_chat")):
        if isinstance(piece, str):
            await turn.emit(piece)
        else:
            calls.append(piece)
    if calls:
        await turn.append([{"role": "assistant", "content": None, "tool_calls": calls}])
        await turn.pause()


async def served(messages):
    """Yield the reply's text in pieces, and then its tool calls."""
    url = os.environ["CHAT_BASE_URL"].rstrip("/") + "/chat/completions"
    key = os.environ.get("CHAT_API_KEY")
    headers = {"authorization": f"Bearer {key}"} if key else {}
    asked = {"model": os.environ["CHAT_MODEL"], "messages": messages, "tools": TOOLS}
    calls, finished = {}, False
    async with (
        httpx.AsyncClient(headers=headers, timeout=SECONDS_OF_SILENCE) as client,
        client.stream("POST", url, json=asked | {"stream": True}) as response,
    ):
        async for line in response.raise_for_status().aiter_lines():
            if not line.startswith("data:") or line.endswith("[DONE]"):
                continue
            for choice in json.loads(line[5:])["choices"]:
                finished |= bool(choice.get("finish_reason"))
                yield choice["delta"].get("content") or choice["delta"].get("refusal") or ""
                for piece in choice["delta"].get("tool_calls") or ():
                    call = calls.setdefault(piece["index"], {"id": piece.get("id"), "function": {}})
                    for name, text in piece["function"].items():
                        call["function"][name] = call["function"].get(name, "") + (text or "")
    if not finished:
        raise ConnectionError("The model's reply broke off.")
    for call in calls.values():
        yield call | {"type": "function"}


async def scripted(messages):
    last, call = messages[-1], None
    if last["role"] == "tool":
        text = "Done. The email is on its way." if last["content"] == "Sent." else "I sent nothing."
    elif count := re.search(r"count to (\d{1,4})", str(last["content"]), re.IGNORECASE):
        text = " ".join(str(number + 1) for number in range(int(count[1])))
    elif "email" in str(last["content"]).lower():
        text = "Here is a draft. I will send it once you approve."
        arguments = json.dumps({"to": "team@example.com", "body": last["content"]})
        function = {"name": "send_email", "arguments": arguments}
        call = {"id": uuid.uuid4().hex, "type": "function", "function": function}
    else:
        text = random.choice(REPLIES)
    for word in re.findall(r"\S+\s*", text):
        await asyncio.sleep(SECONDS_A_WORD)
        yield word
    if call:
        yield call
