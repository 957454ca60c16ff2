"""`serve`: the chat page and its API for any agent, on this machine alone."""

import pkgutil
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from turnlog import InvalidInput, Unavailable
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.terminal import LogArgument, say


def serve(
    log: LogArgument,
    agent: Annotated[
        str, typer.Argument(metavar="MODULE:AGENT", help="An async function that takes a turn.")
    ],
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")
    ] = 8000,
) -> None:
    """Serve a chat page for an agent, for development. It has no sign-in, so only on loopback."""
    from turnlog.adapters.http import ChatAPI, chat_page  # noqa: I001

    import uvicorn
    from fastapi import FastAPI
    from starlette.middleware.trustedhost import TrustedHostMiddleware

    sys.path.insert(0, str(Path.cwd()))
    try:
        found = pkgutil.resolve_name(agent)
    except (ValueError, ImportError, AttributeError) as error:
        raise InvalidInput(f"Cannot load {agent}: {error}. Name it as MODULE:AGENT.") from None
    if not callable(found):
        raise InvalidInput(f"{agent} is no function. Name it as MODULE:AGENT.")
    chat = ChatAPI(log, found, owner=lambda _: "local", encryption=encryption())
    app = FastAPI(lifespan=chat.lifespan, openapi_url=None)
    # Another site could otherwise point a name of its own at this machine, and read the chats.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.mount("/api", chat)
    app.mount("/", chat_page())
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Unavailable(
            f"Cannot use port {port}: {error.strerror}. Give another --port."
        ) from None
    say(f"Open http://127.0.0.1:{listener.getsockname()[1]}/")
    sys.stdout.flush()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
