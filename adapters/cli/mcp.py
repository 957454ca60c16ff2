"""`turnlog mcp`: the think tool on standard input and output."""

import signal
from contextlib import suppress
from typing import Annotated

import trio
import typer

import turnlog
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.terminal import LogArgument, warn


def serve_mcp(
    target: LogArgument,
    session: Annotated[
        str,
        typer.Option(metavar="ID", help="The session to think in. It is created if it is new."),
    ],
    agent: Annotated[str, typer.Option(metavar="NAME", help="Whose scratchpad to use.")] = "mcp",
    root: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The root that owns the session, which is not created."),
    ] = None,
) -> None:
    """Serve the think tool over MCP, on standard input and output."""
    try:
        from turnlog.adapters.frameworks.mcp import think_server
    except ImportError as error:
        warn(("Error: ", "bold red"), str(error))
        raise typer.Exit(1) from None
    from mcp import stdio_server

    async def serve() -> None:
        async with turnlog.open(target, recover=False, encryption=encryption()) as log:
            server = think_server(log, session, agent=agent, root_id=root)
            await _prepare(log, session, root)
            # The SDK waits for input in a thread that cannot be interrupted, so Ctrl-C would
            # hang. Every thought that was answered is on disk, and the process may simply end.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            async with stdio_server() as (incoming, outgoing):
                await server.run(incoming, outgoing, server.create_initialization_options())

    try:
        trio.run(serve)
    except BaseExceptionGroup as errors:
        if errors.split(BrokenPipeError)[1] is not None:  # A client may leave without listening.
            raise


async def _prepare(log: turnlog.Log, session_id: str, root_id: str | None) -> None:
    """Refuse at the start, where the host sees it, what would fail each of the model's calls."""
    if root_id is not None and (await log.read.session(root_id)).parent_id is not None:
        raise turnlog.OwnershipError(f"{root_id!r} is a child. Give --root a top-level session.")
    try:
        session = await log.read.session(session_id)
    except turnlog.NotFound:
        if root_id is None:
            with suppress(turnlog.Conflict):  # Another host has just created it.
                await log.create_session(session_id)
        return
    if root_id not in (None, session.root_id):
        raise turnlog.OwnershipError(
            f"Session {session_id!r} belongs to root {session.root_id!r}. Leave --root out."
        )
