"""What a report calls a session, and what it counts of a conversation's versions."""

from collections.abc import Mapping
from typing import NamedTuple

from turnlog import CopyKind, SessionInfo
from turnlog.adapters.report.lineage import descent_of
from turnlog.adapters.report.sheets import Sheet


class Totals(NamedTuple):
    """Of all versions, each shared call and turn once. `partial` says that there may be more."""

    calls: int
    declined: int
    failures: int
    partial: bool


def totals_of(versions: list[Sheet], expected: int) -> Totals:
    calls = {call.place: call.outcome for sheet in versions for call in sheet.calls}
    turns = {each.turn.position for sheet in versions for each in sheet.failed_turns if each.turn}
    outcomes = list(calls.values())
    partial = len(versions) < expected or any(sheet.left_out for sheet in versions)
    failures = len(turns) + outcomes.count("failed")
    return Totals(len(calls), outcomes.count("declined"), failures, partial)


def retry_kind(session: SessionInfo, sheets: Mapping[str, Sheet]) -> str:
    """An edit or a regeneration, or only a retry if either input is not there to compare."""
    own, source = sheets.get(session.id), sheets.get(session.source_id or "")
    after = own.inputs.get(own.first_own_turn or "") if own else None
    before = source.inputs.get(session.source_turn_id or "") if source else None
    if after is None or before is None:
        return "retry"
    return "regeneration" if after == before else "edit"


def descent_among(session: SessionInfo, sheets: Mapping[str, Sheet]) -> str:
    """How a session stands to the one above it, with the turn by its number."""
    above = sheets.get(session.parent_id or session.source_id or "")
    number = above and above.numbers.get(session.parent_turn_id or session.source_turn_id or "")
    turn = f"turn {number}" if number else "a turn"
    if session.copy_kind is CopyKind.RETRY:
        return f"{retry_kind(session, sheets)} of {turn}"
    return descent_of(session, turn)
