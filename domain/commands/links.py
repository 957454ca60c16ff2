"""Links between sessions that hold the same messages, though neither is the log's copy.

A framework's fork that cannot be a branch stores its messages again. Each side then names the
other in the name of a state value, which outlasts a purge, so that a redaction can follow.
"""

from turnlog.domain.aggregates.session_events import StateSet
from turnlog.domain.deciding.decision import Decision
from turnlog.domain.deciding.index import Index

LINK = "turnlog/link/"


def state_names(index: Index, session_id: str) -> dict[int, str]:
    """The name of every state value that a session has set, by its body."""
    events = {body: index.event_at(body) for body in index.own_bodies(session_id, StateSet)}
    return {body: event.name for body, event in events.items() if isinstance(event, StateSet)}


def linked(d: Decision, session_id: str) -> list[str]:
    """A link counts only if both sides made it. An owner's handle sees no other owner's."""
    names = set(state_names(d.index, session_id).values())
    return [
        other
        for other in sorted(name.removeprefix(LINK) for name in names if name.startswith(LINK))
        if LINK + session_id in state_names(d.index, other).values()
        and d.owner in (None, d.index.session(other).owner)
    ]
