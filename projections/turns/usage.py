"""Usage, summed by owner and UTC day."""

from datetime import date
from functools import cache
from itertools import groupby

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.session_events import UsageEvent
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection, to_datetime
from turnlog.projections.storage.rows import Rows, decimal_sum
from turnlog.projections.storage.schema import (
    DAY,
    PROVISIONAL,
    Assigned,
    Query,
    derived,
    given,
    index,
    number,
    table,
    text,
)
from turnlog.projections.storage.view import View
from turnlog.projections.turns.table import replaced_totals

usage = table(
    derived,
    "usage",
    text("owner", key=True),  # Empty for sessions that have none.
    number("day", key=True, assigned=Assigned.DAY),
    text("name", key=True),
    text("amount"),  # A decimal number, so that costs add up exactly.
)
index("usage_day", usage.c.day)

projection = Projection()


@projection.on(UsageEvent)
def _used(rows: Rows, event: UsageEvent, at: Moment) -> None:
    owner, replaced = rows.get(sessions, event.subject)["owner"], replaced_totals(rows, event)
    day = at.time if at.time >= PROVISIONAL else at.time // DAY
    for name in replaced | event.totals:
        amount = decimal_sum(repr(event.totals.get(name, 0)), repr(-replaced.get(name, 0)))
        rows.add(usage, owner or "", day, name, amount=amount)


class DailyUsage(Frozen):
    """What one owner's turns used on one UTC day: the sums of their usage's top-level numbers."""

    owner: str | None
    day: date
    totals: dict[str, int | float]


def read_usage(view: View, owner: str | None, since: int, until: int) -> list[DailyUsage]:
    """`since` and `until` are days since 1970, and both are included."""
    if view.owner is not None and owner not in (None, view.owner):
        return []
    owner = view.owner or owner
    found = view.rows.fetch(_between(owner is not None), owner=owner, since=since, until=until)
    return [
        DailyUsage(
            owner=whose or None,
            day=to_datetime(day * DAY).date(),
            totals={name: jsontext.decode(amount) for *_, name, amount in totals},
        )
        for (day, whose), totals in groupby(sorted(found), key=lambda row: row[:2])
    ]


@cache
def _between(of_owner: bool) -> Query:
    days = select(*usage.c["day", "owner", "name", "amount"]).where(
        usage.c.day >= given("since"), usage.c.day <= given("until")
    )
    return Query(days.where(usage.c.owner == bindparam("owner")) if of_owner else days)
