"""A scripted model and its one tool. Replace `stream` with a call to a real model."""

import asyncio
import json
import random
import re
import uuid

SECONDS_A_WORD = 0.03
REPLIES = [
    "I am a scripted model, so I cannot answer that, but I can show you around. Ask me to count "
    "to 500 and reload the page while I do. The reply goes on where it was, because each word "
    "is stored before you see it.",
    "A real model would answer here, and I only follow a script. Ask me to email someone, and I "
    "will wait for your approval. You can restart the server before you give it.",
    "My script has no answer to that. Try editing your message, or regenerating this reply. "
    "Each version is kept, and the arrows under the reply take you from one to the next.",
]


async def stream(messages):
    """Yield the reply's text in pieces, and then any tool call, in OpenAI's chat format."""
    last, call = messages[-1], None
    if last["role"] == "tool":
        text = "Done. The email is on its way." if last["content"] == "Sent." else "I sent nothing."
    elif count := re.search(r"count to (\d{1,4})", last["content"], re.IGNORECASE):
        text = " ".join(str(number + 1) for number in range(int(count[1])))
    elif "email" in last["content"].lower():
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


async def run_tool(call):
    """It only pretends."""
    return "Sent."
