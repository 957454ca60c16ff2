"""Readers of turns, and of messages with the turn that each belongs to."""

from collections import defaultdict
from datetime import datetime

from turnlog.domain import jsontext
from turnlog.domain.errors import NotFound
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import ERASED_MESSAGE, Role
from turnlog.domain.states import TurnStatus
from turnlog.projections import transcripts
from turnlog.projections.sessions import stored
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Row, Rows, Values, damaged
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts import Entry, window
from turnlog.projections.turns import SPANS, UNSTARTED, placed_turns, span_of, turns


class Turn(Frozen):
    """One turn of a transcript.

    Its messages are `transcript[start:end]`; both are None if it never started. `session_id`
    names where it ran, which for an inherited turn is a source. `position` is where it started
    in the log, so `read.at(position).context(session_id)` is the context that it began with.
    """

    id: str
    session_id: str
    status: TurnStatus
    inferred: bool
    previous_id: str | None
    message_id: str | None
    start: int | None
    end: int | None
    usage: Verbatim[JsonObject | None]
    position: int
    started_at: datetime
    ended_at: datetime | None


def _extents(rows: Rows, session: Row) -> dict[str, tuple[int, int]]:
    parts: defaultdict[str, list[Values]] = defaultdict(list)
    for start, stop, turn_id, upper, _ in sorted(rows.fetch(SPANS, **window(session))):
        parts[turn_id].append((start, min(stop, upper)))
    return {turn_id: (found[0][0], found[-1][1]) for turn_id, found in parts.items()}


def read_turns(view: View, session_id: str) -> list[Turn]:
    session = stored(view.rows, session_id)
    extents = _extents(view.rows, session)
    found = placed_turns(view.rows, session)
    if len(found) != session["turns"]:
        raise damaged(f"turns of session {session_id!r} are missing")
    found += view.rows.whole(turns, UNSTARTED, id=session_id)
    found.sort(key=lambda row: (row["status"] == TurnStatus.QUEUED, row["position"]))
    usages = view.by_position([row["usage"] for row in found if row["usage"]], "{}")
    return [_turn(row, extents, usages.get(row["usage"])) for row in found]


def _turn(row: Row, extents: dict[str, tuple[int, int]], usage: JsonObject | None) -> Turn:
    start, end = extents[row["id"]] if row["number"] else (None, None)
    same = ("id", "session_id", "status", "inferred", "previous_id", "message_id", "position")
    return Turn(
        start=start,
        end=end,
        usage=usage or jsontext.decode(row["totals"] or "null"),
        started_at=to_datetime(row["started_at"]),
        ended_at=None if row["ended_at"] is None else to_datetime(row["ended_at"]),
        **{name: row[name] for name in same},
    )


def read_entries(
    view: View, session_id: str, turn_id: str | None, limit: int | None
) -> list[Entry]:
    session = stored(view.rows, session_id)
    if turn_id is None:
        extents, lower, upper = _extents(view.rows, session), 0, session["length"]
    elif span := span_of(view.rows, session, turn_id):
        extents, lower, upper = {turn_id: (span.start, span.end)}, span.start, span.end
    else:
        raise NotFound(
            f"The transcript of {session_id!r} has no turn {turn_id!r}. See `read.turns`."
        )
    lower = lower if limit is None else max(lower, upper - limit)
    placed = transcripts.entries(view.rows, session, lower, upper)
    values = view.values([entry.body for entry in placed], ERASED_MESSAGE)
    turn_at = {place: turn for turn, extent in extents.items() for place in range(*extent)}
    return [
        Entry(
            index=entry.place,
            message=message,
            role=Role(entry.role),
            turn_id=turn_at.get(entry.place),
            time=to_datetime(entry.time),
        )
        for entry, message in zip(placed, values, strict=True)
    ]
