"""`search`: the messages, titles and thoughts that hold some words."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from turnlog import SearchHit
from turnlog.adapters.cli.columns import say_table
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import (
    JsonFlag,
    LogArgument,
    OwnerOption,
    SessionOption,
    say_json,
    warn,
)

_PAGE = 200


def search(
    log: LogArgument,
    query: Annotated[
        list[str], typer.Argument(metavar="QUERY...", help="Words that must all be there.")
    ],
    owner: OwnerOption = None,
    session: SessionOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=2**62, metavar="N", help="Only the newest N.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find messages, titles and thoughts, newest first. Case and accents are ignored."""
    words, size = " ".join(query), min(limit or _PAGE, _PAGE)
    with reading(log, session=session) as read:

        def every_hit() -> Iterator[SearchHit]:
            cursor = None
            while True:
                page = read.search(
                    words, owner=owner, session_id=session, limit=size, cursor=cursor
                )
                yield from page.items
                if (cursor := page.cursor) is None:
                    return

        hits = islice(every_hit(), limit)
        if as_json:
            for hit in hits:
                say_json(dict(hit))
            return
        rows = ((hit.session_id, hit.entry_id or "", hit.snippet) for hit in hits)
        if not say_table(("SESSION", "ENTRY", "TEXT"), rows):
            warn("Nothing holds all of those words.")
