"""The reader of the context that a model is sent."""

from turnlog.domain import context
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import ERASED_MESSAGE
from turnlog.projections.sessions import stored
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.view import View
from turnlog.projections.summaries import summaries
from turnlog.projections.transcripts import messages_of


def read_context(view: View, session_id: str, limit: int | None) -> list[JsonObject]:
    session = stored(view.rows, session_id)
    head, first = messages_of(view, session, 0, session["leading"]), session["leading"]
    if session["summary"]:
        head += view.values([session["summary"]], ERASED_MESSAGE)
        first = max(first, view.rows.get(summaries, session["summary"])["covers"])
    head = head[:limit]
    units = _last_units(view, session, first, None if limit is None else limit - len(head))
    fitted: list[JsonObject] = context.without_surrogates(head + [m for u in units for m in u])
    return fitted


def _last_units(view: View, session: Row, first: int, room: int | None) -> list[list[JsonObject]]:
    """Read back from the end, ever further, until more is in hand than there is room for."""
    reach = session["length"] if room is None else room + 8
    while True:
        lower = max(first, session["length"] - reach)
        running_from = session["active_start"] - lower if session["active_turn_id"] else None
        units = context.units_of(messages_of(view, session, lower), running_from)
        kept = units if room is None else context.latest(units, room)
        if lower == first or len(kept) < len(units):
            return kept
        reach *= 2
