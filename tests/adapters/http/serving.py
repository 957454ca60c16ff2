"""A small application on `ChatAPI`, in a process of its own."""

import socket
import uuid

import anyio
from fastapi import FastAPI

from tests.processes import HostProcess
from tests.support import assistant, call, result, system
from turnlog.adapters.http import ChatAPI


async def agent(turn):
    """It echoes, unless its input is one of a few words."""
    said = turn.input["content"]
    if turn.pauses:
        await turn.append([result(id, "booked") for id, yes in turn.approvals.items() if yes])
        return await turn.emit((await turn.context())[-1]["content"])
    if said in ("book", "locate"):
        await turn.emit("One moment.")
        await turn.append([call(call_id := uuid.uuid4().hex)])
        return await turn.pause(client_calls=[call_id] * (said == "locate"))
    if said == "fail":
        raise ValueError("private words")
    if said == "slow":
        await anyio.sleep(1)
    if said == "blank":
        for delta in ("", {"type": "reasoning", "text": ""}, "\n\n"):
            await turn.emit(delta)
        return await turn.append([call("c"), result("c"), assistant("Done.")])
    if said == "think":
        thinking = call("c")
        thinking["tool_calls"][0]["function"] = {"name": "think", "arguments": '"private words"'}
        steps = [system("private words"), thinking, result("c", "private words")]
        await turn.append(steps, notes=[{"n": "private words"}] * 3)
        await turn.log.think(turn.session_id, "private words", agent="a")
        await turn.log.put_state(turn.session_id, {"s": "private words"})
    for delta in ({"type": "reasoning", "text": "hm"}, {"type": "progress"}, "re: ", str(said)):
        await turn.emit(delta)
    return await anyio.sleep_forever() if said == "hang" else None


def application(target, drain):
    chat = ChatAPI(target, agent, owner=lambda request: request.headers.get("x-user"), drain=drain)
    app = FastAPI(lifespan=chat.lifespan)
    app.mount("/api", chat)
    return app


def _serve(test, target, drain):
    import uvicorn

    listener = socket.create_server(("127.0.0.1", 0))
    test.send(f"http://127.0.0.1:{listener.getsockname()[1]}")
    uvicorn.Server(uvicorn.Config(application(target, drain), log_level="warning")).run([listener])


class Worker(HostProcess):
    def __init__(self, target, drain=0):
        super().__init__(_serve, target, drain)
        self.url = self.receive()
