"""`events`: the raw log."""

import json
import sys
from itertools import islice
from typing import Annotated

import typer

from turnlog import LoggedEvent, Unavailable
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import JsonFlag, LogArgument, SessionOption, say, say_json
from turnlog.adapters.report.lineage import events_of
from turnlog.adapters.report.wording import when


def print_events(
    log: LogArgument,
    session: SessionOption = None,
    after: Annotated[
        int, typer.Option(min=0, metavar="POSITION", help="Start after this position.")
    ] = 0,
    limit: Annotated[
        int | None, typer.Option(min=1, max=2**62, metavar="N", help="Stop after N events.")
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="At the end, wait for more.")
    ] = False,
    bodies: Annotated[bool, typer.Option("--bodies", help="Include each event's text.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print the events in order, one a line."""
    with reading(log, session=session) as read:
        if follow:
            found = read.follow(after=after, bodies=bodies, session_id=session)
        else:
            if session is not None and not read.events(session_id=session, limit=1):
                read.session(session)  # Refuses a mistyped id.
            found = events_of(read, session, after=after, bodies=bodies)
        try:
            for event in islice(found, limit):
                (_say_as_json if as_json else _say_as_text)(event, bodies)
                after = event.position
                if follow:
                    sys.stdout.flush()
        except Unavailable as error:
            raise Unavailable(f"{error} To go on from here, pass --after {after}.") from None


def _say_as_json(event: LoggedEvent, bodies: bool) -> None:
    say_json({name: value for name, value in event if bodies or name != "body"})


def _say_as_text(event: LoggedEvent, bodies: bool) -> None:
    facts = dict(event.data)
    if event.on_behalf_of:
        facts["on_behalf_of"] = event.on_behalf_of
    if bodies and event.body is not None:
        facts["body"] = event.body
    write = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    say(
        (f"{event.position:>6}  {when(event.time)}  ", "dim"),
        (f"{event.name:<19}", "bold"),
        (f"  {event.stream}", "cyan"),
        "".join(f"  {name}={write(value)}" for name, value in facts.items()),
    )
