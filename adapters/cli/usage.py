"""`usage`: what turns used, by day and owner."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated

import typer

from turnlog import DailyUsage
from turnlog.adapters.cli.columns import Cell, say_table
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import JsonFlag, LogArgument, OwnerOption, say_json, warn

_DAY = ["%Y-%m-%d"]


def print_usage(
    log: LogArgument,
    owner: OwnerOption = None,
    since: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, metavar="DAY", help="The first day, as in 2026-03-01."),
    ] = None,
    until: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, metavar="DAY", help="The last day, which is included."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print usage by UTC day and owner, with its totals."""
    first, last = (None if day is None else day.date() for day in (since, until))
    if first and last and first > last:
        raise typer.BadParameter("It lies after --until.", param_hint="'--since'")
    with reading(log) as read:
        days = read.usage(owner=owner, since=first, until=last)
    if as_json:
        for day in days:
            say_json(dict(day))
    elif days:
        _say_days(days)
    else:
        narrowed = " for that owner or those days" if owner or first or last else ""
        warn(f"No usage was recorded{narrowed}.")


def _say_days(days: list[DailyUsage]) -> None:
    names = sorted({name for day in days for name in day.totals})
    # As decimals, so that costs add up exactly.
    amounts = [[Decimal(repr(day.totals.get(name, 0))) for name in names] for day in days]
    rows: list[list[Cell]] = [
        [day.day.isoformat(), day.owner or "", *used]
        for day, used in zip(days, amounts, strict=True)
    ]
    rows.append(["total", "", *(sum(column) for column in zip(*amounts, strict=True))])
    say_table(["DAY", "OWNER", *names], rows)
