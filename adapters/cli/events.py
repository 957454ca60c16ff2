"""`events`: the raw log."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from turnlog import BlockingReader, LoggedEvent, Unavailable
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import JsonFlag, LogArgument, say, say_json
from turnlog.adapters.report.wording import when


def print_events(
    log: LogArgument,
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
    with reading(log) as read:
        found = read.follow(after=after, bodies=bodies) if follow else _so_far(read, after, bodies)
        try:
            for event in islice(found, limit):
                (_say_as_json if as_json else _say_as_text)(event, bodies)
                after = event.position
                if follow:
                    sys.stdout.flush()
        except Unavailable as error:
            raise Unavailable(f"{error} To go on from here, pass --after {after}.") from None


def _so_far(read: BlockingReader, after: int, bodies: bool) -> Iterator[LoggedEvent]:
    last = read.position()
    while after < last:
        size = min(last - after, 200)
        yield from read.events(after=after, limit=size, bodies=bodies)
        after += size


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
