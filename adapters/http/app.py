"""The ASGI application: its lifespan, and what every request must pass."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope, Send

import turnlog
from turnlog.adapters.http import account_routes, chat_routes, run_routes
from turnlog.adapters.http.chats import Chats
from turnlog.adapters.http.refusals import Problem, Refusal, respond
from turnlog.adapters.runner.turn import Agent

Owner = Callable[[Request], Awaitable[str | None] | str | None]
LARGEST_BODY = 16 * 2**20


class ChatAPI:
    """Serves an agent's chats. Mount it, and give your application its `lifespan`.

    `target` is a path, a URL or an open log. `owner` gives the id of a request's signed-in user,
    or None. `encryption` goes to `open`, and the other keywords to `log.runner`. While it is
    served, `log` and `runner` are open.
    """

    log: turnlog.Log
    runner: turnlog.Runner

    def __init__(
        self,
        target: Any,
        agent: Agent,
        *,
        owner: Owner,
        encryption: turnlog.Encryption | None = None,
        **runner_options: Any,
    ) -> None:
        if not callable(owner):
            raise turnlog.InvalidInput("owner must be a function from a request to an id, or None.")
        self._target, self._agent, self._owner, self._options = target, agent, owner, runner_options
        self._encryption = encryption
        self._app = FastAPI(
            title="turnlog chat",
            lifespan=self.lifespan,
            docs_url=None,
            redoc_url=None,
            responses={"4XX": {"model": Problem}},
        )
        for routes in (run_routes, chat_routes, account_routes):
            self._app.include_router(routes.router)
        for kind in (turnlog.TurnlogError, HTTPException, RequestValidationError):
            self._app.add_exception_handler(kind, respond)

    @asynccontextmanager
    async def lifespan(self, app: object = None) -> AsyncIterator[None]:
        is_open = isinstance(self._target, turnlog.Log)
        opening: Any = (
            nullcontext(self._target)
            if is_open
            else turnlog.open(self._target, encryption=self._encryption)
        )
        async with (
            opening as self.log,
            self.log.runner(self._agent, **self._options) as self.runner,
        ):
            yield

    def openapi(self) -> dict[str, Any]:
        return self._app.openapi()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _asks_for_description(scope):
            request = Request(scope, receive := _bounded(receive))
            try:
                scope = {**scope, "turnlog.chats": await self._admit(request)}
            except (turnlog.TurnlogError, HTTPException) as error:
                await (await respond(request, error))(scope, receive, send)
                return
        await self._app(scope, receive, send)

    async def _admit(self, request: Request) -> Chats:
        """Nothing of the body is read before this passes."""
        if not hasattr(self, "runner"):
            raise RuntimeError("ChatAPI is not running. Pass `lifespan=chat.lifespan` to your app.")
        owner = self._owner(request)
        if not (owner := await owner if inspect.isawaitable(owner) else owner):
            raise Refusal(401, "signed_out", "Sign in first.")
        if not isinstance(owner, str):  # The application's mistake, and not the client's.
            raise TypeError(f"owner must give a str or None, not {type(owner).__name__}.")
        if request.method not in ("GET", "HEAD"):
            _require_no_form(request)
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > LARGEST_BODY:
            raise _too_large()
        return Chats(self.log, self.runner, owner)


def chat_page() -> StaticFiles:
    """The reference chat page. Mount it at "/", after a `ChatAPI` at "/api"."""
    return StaticFiles(packages=[(__package__, "page")], html=True)


def _asks_for_description(scope: Scope) -> bool:
    return bool(scope["path"].removeprefix(scope.get("root_path", "")) == "/openapi.json")


def _require_no_form(request: Request) -> None:
    """Another site's page can send JSON only if CORS allows it, but anything else unasked."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "application/json":
        return
    if kind or request.headers.get("content-length", "0") != "0":
        raise Refusal(415, "not_json", "Send JSON, as application/json.")
    if (origin := request.headers.get("origin")) and request.method == "POST":
        if urlsplit(origin).netloc != request.headers.get("host"):
            raise Refusal(403, "cross_site", "Send JSON, as application/json.")


def _bounded(receive: Receive) -> Receive:
    size = 0

    async def within_limit() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > LARGEST_BODY:
            raise _too_large()
        return message

    return within_limit


def _too_large() -> Refusal:
    return Refusal(413, "too_large", "That is too much to take. Send less.")
