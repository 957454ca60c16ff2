"""Readers of turns, and of messages with the turn that each belongs to."""

from collections import defaultdict
from datetime import datetime
from functools import reduce
from typing import Any, TypeAlias

from sqlalchemy import bindparam, select

from turnlog.domain.commands.turn_rules import CODES
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED, ERASED_MESSAGE, Role
from turnlog.domain.values.states import TurnStatus
from turnlog.domain.values.usage import summed
from turnlog.projections.sessions.table import stored
from turnlog.projections.storage import bodies
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Row, Rows, Values, damaged
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View, decoded
from turnlog.projections.transcripts import segments
from turnlog.projections.transcripts.annotations import notes_of
from turnlog.projections.transcripts.segments import window
from turnlog.projections.turns.table import (
    SPANS,
    UNSTARTED,
    additions,
    placed_turns,
    require_span,
    span_of,
    turn_row,
    turns,
)

Extents: TypeAlias = dict[str, tuple[int, int]]
Bound: TypeAlias = str | int | None  # A turn's id, or an index in the transcript.

_ADDITIONS = Query(
    select(*additions.c["body", "totals"])
    .where(additions.c.session_id == bindparam("id"), additions.c.turn_id == bindparam("turn_id"))
    .order_by(additions.c.body)
)


class Entry(Frozen):
    """A message with what the log knows about it. `time` is the source's own, if it had one.

    `id` is the position of the event that placed it, so it is the same in every copy. A `partial`
    one is the text that a turn had emitted when it was cut short.
    """

    index: int
    message: Verbatim[JsonObject]
    role: Role
    turn_id: str | None
    time: datetime
    id: int
    notes: Verbatim[JsonObject] = {}  # noqa: RUF012
    partial: bool = False
    redacted: bool = False


class Turn(Frozen):
    """One turn of a transcript.

    Its messages are `transcript[start:end]`; both are None if it is not there. `session_id`
    names where it ran, which for an inherited turn is a source. `position` is where it started
    in the log, so `read.at(position).context(session_id)` is the context that it began with.
    `reason` says in a sentence why it did not complete. If the log gave it, `code` names it for
    programs, and `error` is the type of the exception. `pauses` counts its pauses.
    `input_id` is the entry id by which `redact` reaches its input, queued and retracted ones too.
    """

    id: str
    input_id: int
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
    reason: Verbatim[str | None] = None
    code: str | None = None
    error: Verbatim[str | None] = None
    pauses: int = 0


def read_turn(view: View, session_id: str, turn_id: str) -> Turn:
    session = stored(view, session_id)
    span = span_of(view.rows, session, turn_id)
    extents = {turn_id: (span.start, span.end)} if span else {}
    return _described(view, [turn_row(view.rows, session, turn_id)], extents)[0]


def read_turns(
    view: View, session_id: str, before: Bound = None, after: Bound = None, limit: int | None = None
) -> list[Turn]:
    """With a `limit`, the first turns after `after` if that is given, and otherwise the last."""
    rows, session = view.rows, stored(view, session_id)
    lower, least = _bound(rows, session, after, past=True)
    upper, most = _bound(rows, session, before, past=False)
    unstarted = rows.whole(turns, UNSTARTED, id=session_id)
    reach = session["length"] if limit is None else 4 * limit
    while True:
        if after is None:
            start, end = max(lower, upper - reach), upper
        else:
            start, end = lower, min(upper, lower + reach)
        placed = placed_turns(rows, session, start, end) if start < end else []
        if (start, end) == (0, session["length"]) and len(placed) != session["turns"]:
            raise damaged(f"turns of session {session_id!r} are missing")
        found = [row for row in placed if least < _order(row) < most]
        if (start, end) == (lower, upper) or len(found) >= (limit or 0):
            break
        reach *= 4
    found = sorted(found + [row for row in unstarted if least < _order(row) < most], key=_order)
    if limit is not None:
        found = found[:limit] if after is not None else found[max(len(found) - limit, 0) :]
    extents = _extents(rows, session, start, end)
    last = next((row["id"] for row in reversed(found) if row["number"]), None)
    if last and end < session["length"]:  # It may go on past the stretch that was read.
        extents[last] = require_span(rows, session, last)[1:]
    return _described(view, found, extents)


def read_entries(
    view: View,
    session_id: str,
    turn_id: str | None,
    limit: int | None,
    before: int | None = None,
    after: int | None = None,
) -> list[Entry]:
    """With a `limit`, the first entries after `after` if that is given, and otherwise the last."""
    session = stored(view, session_id)
    lower, upper = 0, session["length"]
    if turn_id is not None:
        _, lower, upper = require_span(view.rows, session, turn_id)
    lower = lower if after is None else max(lower, after + 1)
    upper = upper if before is None else min(upper, before)
    if limit is not None and after is None:
        lower = max(lower, upper - limit)
    elif limit is not None:
        upper = min(upper, lower + limit)
    if lower >= upper:
        return []
    extents = {turn_id: (lower, upper)} if turn_id else _extents(view.rows, session, lower, upper)
    turn_at = {
        place: turn
        for turn, (start, end) in extents.items()
        for place in range(max(start, lower), end)
    }
    placed = segments.entries(view.rows, session, lower, upper)
    positions = [entry.body for entry in placed]
    texts, notes = bodies.get(view.log, positions), notes_of(view, positions)
    values = decoded(positions, [text.json for text in texts], ERASED_MESSAGE)
    return [
        Entry(
            id=entry.id,
            index=entry.place,
            message=message,
            role=Role(entry.role),
            turn_id=turn_at.get(entry.place),
            time=to_datetime(entry.time),
            notes=notes.get(entry.body) or {},
            partial=bool(entry.partial),
            redacted=text.redacted,
        )
        for entry, text, message in zip(placed, texts, values, strict=True)
    ]


def _order(row: Row) -> tuple[int, int]:
    return int(row["status"] == TurnStatus.QUEUED), row["position"]


def _bound(rows: Rows, session: Row, bound: Bound, *, past: bool) -> tuple[int, tuple[int, int]]:
    """Where to start or stop looking in the transcript, and the order that turns must pass."""
    edge = (0, (0, 0)) if past else (session["length"], (2, 0))
    if bound is None:
        return edge
    if isinstance(bound, int):
        index = min(bound + past, session["length"])
        if index == session["length"] and not past:
            return edge
        at = segments.entries(rows, session, max(index - past, 0), index + 1 - past)
        return index, (0, at[0].id if at else 0)
    span = span_of(rows, session, bound)
    return span.start if span else edge[0], _order(turn_row(rows, session, bound))


def _extents(rows: Rows, session: Row, lower: int, upper: int) -> Extents:
    parts: defaultdict[str, list[Values]] = defaultdict(list)
    for start, stop, turn_id, seen in sorted(rows.fetch(SPANS, **window(session, lower, upper))):
        parts[turn_id].append((start, min(stop, seen)))
    return {turn_id: (found[0][0], found[-1][1]) for turn_id, found in parts.items()}


def _described(view: View, found: list[Row], extents: Extents) -> list[Turn]:
    usages = view.by_position([row["usage"] for row in found if row["usage"]], "{}")
    reasons = [row["reason"] for row in found if row["reason"]]
    said = view.by_position(reasons, jsontext.encode(ERASED))
    same = (
        "id",
        "session_id",
        "status",
        "inferred",
        "previous_id",
        "message_id",
        "position",
        "pauses",
    )
    return [
        Turn(
            start=extents[row["id"]][0] if row["number"] and row["id"] in extents else None,
            end=extents[row["id"]][1] if row["number"] and row["id"] in extents else None,
            input_id=row["position"] if row["number"] else row["input"],
            usage=_usage(view, row, usages.get(row["usage"])),
            **_why(said.get(row["reason"])),
            started_at=to_datetime(row["started_at"]),
            ended_at=None if row["ended_at"] is None else to_datetime(row["ended_at"]),
            **{name: row[name] for name in same},
        )
        for row in found
    ]


def _usage(view: View, row: Row, recorded: JsonObject | None) -> JsonObject | None:
    """What was recorded, with all that was added. Of erased usage, the totals are left."""
    parts = [recorded or jsontext.decode(row["totals"] or "null")]
    if row["additions"]:
        added = view.rows.fetch(_ADDITIONS, id=row["session_id"], turn_id=row["id"])
        given = view.values([body for body, _ in added], "{}")
        parts += [
            each or jsontext.decode(totals) for each, (_, totals) in zip(given, added, strict=True)
        ]
    usage: JsonObject | None = reduce(summed, parts)
    return usage


def _why(reason: str | None) -> dict[str, Any]:
    sentence, _, error = (reason or "").partition("\n")
    if sentence not in CODES:
        return {"reason": reason}
    return {"reason": sentence, "code": CODES[sentence], "error": error or None}
