"""A chat application that keeps everything in a turnlog log.

    python server.py chat.db --workers 2

Workers share nothing but the log, so any of them can serve any request.
"""

import argparse
import asyncio
import hashlib
import io
import os
import secrets
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path

import model
import uvicorn
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import turnlog

PAGE = Path(__file__).parent / "page"
BUDGET = 8000  # Tokens of history that the model is sent.
DEADLINE = 600  # Seconds that a reply may take.
TURNS_A_PAGE, CHATS_A_PAGE = 10, 30
STATUSES = {
    turnlog.InvalidInput: 400,
    turnlog.NotFound: 404,
    turnlog.Deleted: 404,
    turnlog.Busy: 409,
    turnlog.Conflict: 409,
    turnlog.LimitExceeded: 413,
    turnlog.TurnlogError: 503,
    ValidationError: 400,
}

routes, replies = [], set()


def api(method, path, body=None):
    """Route to a handler, giving it the visitor's own view of the log and never the whole."""

    def register(handler):
        async def endpoint(request):
            if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
                raise HTTPException(403, "Only this application's own page may call it.")
            log = request.state.log.for_owner(owner_of(request))
            given = {"body": body.model_validate_json(await request.body())} if body else {}
            answer = await handler(log, request, **request.path_params, **given)
            if isinstance(answer, Response):
                return answer
            return Response(to_json(answer), media_type="application/json")

        routes.append(Route(f"/api{path}", endpoint, methods=[method]))
        return handler

    return register


def owner_of(request):
    """Each browser is an account, known by a secret cookie. Put your own sign-in here."""
    if not (secret := request.cookies.get("visitor")):
        raise HTTPException(401, "You are signed out. Reload the page.")
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


# Running a turn


def start_reply(log, chat, turn, approved=None):
    """The model runs in a task of its own, so it goes on if the browser leaves."""
    replies.add(task := asyncio.create_task(reply(log, chat, turn, approved)))
    task.add_done_callback(replies.discard)


async def reply(log, chat, turn, approved):
    with suppress(turnlog.Deleted):  # The conversation may be deleted at any moment.
        async with log.finishing(chat, turn) as running:
            if approved is not None:
                [asking] = await log.read.entries(chat, turn_id=turn, limit=1)
                [call] = asking.message["tool_calls"]
                outcome = await model.run_tool(call) if approved else "Declined."
                result = {"role": "tool", "tool_call_id": call["id"], "content": outcome}
                await log.append(chat, [result], turn_id=turn)

            context = await log.read.context(chat, budget=BUDGET)
            await log.record_request(chat, context, turn_id=turn, settings={"model": "scripted"})
            words = []
            async for piece in model.stream(context):
                if isinstance(piece, str):
                    words.append(piece)
                    running.usage = {"output_tokens": len(words)}
                    await running.emit(piece)  # The text becomes the reply when the block ends.
                else:
                    message = {"role": "assistant", "content": "".join(words)}
                    batch = log.batch()
                    batch.append(chat, [message | {"tool_calls": [piece]}], turn_id=turn)
                    batch.pause_turn(chat, turn)
                    await log.commit(batch)


class Input(BaseModel):
    text: str = Field(min_length=1, max_length=BUDGET)


@api("PUT", "/chats/{chat}/turns/{turn}", Input)
async def send(log, request, chat, turn, body):
    """The page makes up the turn's id, so a request that comes twice calls the model once."""
    message = {"role": "user", "content": body.text}
    if (await log.admit_turn(chat, turn, message, deadline=DEADLINE)).created:
        start_reply(log, chat, turn)


@api("GET", "/chats/{chat}/turns/{turn}/stream")
async def stream(log, request, chat, turn):
    """A browser that reconnects sends the last cursor that it got as `Last-Event-ID`."""
    chunks = log.read.stream(chat, turn, after=request.headers.get("last-event-id"))
    chunk = await anext(chunks)  # A refusal comes here, while the status can still be chosen.

    async def events(chunk):
        with suppress(turnlog.Deleted):  # The browser reconnects, and is told then.
            async with aclosing(chunks):
                while chunk:
                    data = to_json(chunk.data).decode()
                    yield f"retry: 500\nid: {chunk.cursor}\nevent: {chunk.kind}\ndata: {data}\n\n"
                    chunk = await anext(chunks, None)

    headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
    return StreamingResponse(events(chunk), media_type="text/event-stream", headers=headers)


@api("POST", "/chats/{chat}/turns/{turn}/stop")
async def stop(log, request, chat, turn):
    await log.cancel_turn(chat, turn, reason="You stopped this reply.")


class Approval(BaseModel):
    pause: int
    approved: bool


@api("POST", "/chats/{chat}/turns/{turn}/approval", Approval)
async def approve(log, request, chat, turn, body):
    """It names the pause that it answers, so a late repeat cannot approve the next call."""
    if (await log.resume_turn(chat, turn, pause=body.pause, deadline=DEADLINE)).created:
        start_reply(log, chat, turn, body.approved)


class Retry(BaseModel):
    version: str
    text: str | None = Field(None, min_length=1, max_length=BUDGET)


@api("POST", "/chats/{chat}/turns/{turn}/retry", Retry)
async def retry(log, request, chat, turn, body):
    """Regenerate, or with a text, edit and resend."""
    message = {"role": "user", "content": body.text} if body.text else None
    retried = await log.retry(chat, turn, body.version, message=message, deadline=DEADLINE)
    if retried.created:
        start_reply(log, body.version, retried.turn_id)


# Reading and changing a conversation


@api("GET", "/chats/{chat}/turns/{turn}")
async def read_turn(log, request, chat, turn):
    return await describe_turn(log, chat, await log.read.turn(chat, turn))


@api("GET", "/chats/{chat}/turns")
async def read_turns(log, request, chat):
    before = request.query_params.get("before")
    turns = await log.read.turns(chat, before=before, limit=TURNS_A_PAGE)
    return await asyncio.gather(*(describe_turn(log, chat, turn) for turn in turns))


async def describe_turn(log, chat, turn):
    entries = await log.read.entries(chat, turn_id=turn.id)
    return dict(turn, entries=entries, versions=await log.read.alternatives(chat, turn.id))


class Rating(BaseModel):
    thumb: int | None = Field(ge=-1, le=1)


@api("PATCH", "/chats/{chat}/entries/{entry:int}", Rating)
async def rate(log, request, chat, entry, body):
    await log.annotate(chat, entry, {"thumb": body.thumb})


@api("DELETE", "/chats/{chat}/entries/{entry:int}")
async def remove_message(log, request, chat, entry):
    await log.redact(chat, entry)


@api("POST", "/chats/{chat}/select")
async def select_version(log, request, chat):
    await log.select_version(chat)


# The sidebar


@api("PUT", "/chats/{chat}")
async def create_chat(log, request, chat):
    await log.create_session(chat)


class Pin(BaseModel):
    pinned: bool


@api("PATCH", "/chats/{chat}", Pin)
async def pin(log, request, chat, body):
    await log.update_session(chat, tags=["pinned"] if body.pinned else [])


@api("DELETE", "/chats/{chat}")
async def delete_chat(log, request, chat):
    await log.purge(chat, force=True)


@api("GET", "/chats")
async def list_chats(log, request):
    tag, cursor = request.query_params.get("tag"), request.query_params.get("cursor")
    page = await log.read.catalog(tag=tag, cursor=cursor, limit=CHATS_A_PAGE)
    titles = await asyncio.gather(*(title_of(log, item.id) for item in page.items))
    items = [dict(item, title=title) for item, title in zip(page.items, titles, strict=True)]
    return {"items": items, "cursor": page.cursor}


async def title_of(log, chat):
    """The first message. A title copied from it would still be there once it is removed."""
    first = await log.read.entries(chat, before=1)
    return first[0].message["content"][:80] if first else "New chat"


@api("GET", "/search")
async def search(log, request):
    query, cursor = request.query_params.get("q", ""), request.query_params.get("cursor")
    return await log.read.search(query, cursor=cursor, limit=CHATS_A_PAGE)


# The account


@api("GET", "/account/export")
async def export_account(log, request):
    await log.read.export_owner(owner_of(request), file := io.BytesIO())
    headers = {"content-disposition": 'attachment; filename="my-chats.jsonl"'}
    return Response(file.getvalue(), media_type="application/jsonl", headers=headers)


@api("DELETE", "/account")
async def delete_account(log, request):
    if (await log.purge_owner(owner_of(request))).held:
        raise HTTPException(409, "Some chats are on hold, and were kept. The rest are erased.")
    response = Response("null", media_type="application/json")
    response.delete_cookie("visitor")
    return response


# The application


async def home(request):
    policy = "default-src 'self'; frame-ancestors 'none'"
    headers = {"content-security-policy": policy, "cache-control": "no-store"}
    response = FileResponse(PAGE / "index.html", headers=headers)
    secret = request.cookies.get("visitor") or secrets.token_urlsafe()
    response.set_cookie("visitor", secret, max_age=365 * 86400, httponly=True)
    return response


async def explain(request, error):
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    text = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
    return Response(text, status, media_type="text/plain")


@asynccontextmanager
async def lifespan(app):
    """Each worker opens the log for itself."""
    async with turnlog.open(os.environ["CHAT_LOG"], recover_every=30) as log:
        yield {"log": log}
        for task in replies:
            task.cancel()
        await asyncio.gather(*replies, return_exceptions=True)


app = Starlette(
    routes=[*routes, Route("/", home), Mount("/", StaticFiles(directory=PAGE))],
    middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    exception_handlers=dict.fromkeys(STATUSES, explain),
    lifespan=lifespan,
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve the chat application on this machine.")
    parser.add_argument("log", help="a SQLite file's path, or a PostgreSQL URL")
    parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    arguments = parser.parse_args()
    try:
        with turnlog.open_blocking(arguments.log) as log:
            log.enable_search_index()
    except turnlog.TurnlogError as error:
        parser.error(str(error))
    os.environ["CHAT_LOG"] = arguments.log
    uvicorn.run(
        "server:app",
        host="127.0.0.1",
        port=arguments.port,
        workers=arguments.workers,
        access_log=False,  # It would hold what people search for.
        timeout_worker_healthcheck=120,  # On a busy machine, a worker is slow to start.
        timeout_graceful_shutdown=1,  # An open stream would otherwise keep a worker alive.
    )
