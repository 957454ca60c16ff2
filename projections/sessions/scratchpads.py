"""Scratchpad snapshots: the thoughts of each session, agent and toolset, in order."""

from itertools import groupby

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.commands.thinking import Scratchpad
from turnlog.domain.values import jsontext
from turnlog.domain.values.messages import ERASED
from turnlog.domain.values.states import Presence
from turnlog.projections.sessions.table import stored, visible
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows, Values, damaged
from turnlog.projections.storage.schema import Query, derived, number, position, table, text
from turnlog.projections.storage.view import View

thoughts = table(
    derived,
    "thoughts",
    text("session_id", key=True),
    text("agent", key=True),
    position("body", key=True),
    text("toolset"),  # A third id would make the key too long for PostgreSQL.
    number("number"),
)

_c = thoughts.c
_of_session = select(*_c["agent", "toolset", "number", "body"]).where(
    _c.session_id == bindparam("id")
)
_of_pad = _of_session.where(_c.agent == bindparam("agent"), _c.toolset == bindparam("toolset"))
OF_SESSION = Query(_of_session.order_by(_c.agent, _c.toolset, _c.body))
_OF_PAD = Query(_of_pad.order_by(_c.body))

projection = Projection()


@projection.on(ThoughtAppended)
def _thought(rows: Rows, event: ThoughtAppended, at: Moment) -> None:
    rows.append(thoughts, event.session_id, event.agent, at.position, event.toolset, event.number)


def thoughts_of(view: View, session_id: str, agent: str, toolset: str) -> list[str]:
    return _texts(view, view.rows.fetch(_OF_PAD, id=session_id, agent=agent, toolset=toolset))


def read_scratchpad(view: View, session_id: str, agent: str, toolset: str) -> Scratchpad:
    _require_owned(view, session_id)
    found = thoughts_of(view, session_id, agent, toolset)
    return Scratchpad(agent=agent, toolset=toolset, thoughts=found)


def read_scratchpads(view: View, session_id: str) -> list[Scratchpad]:
    _require_owned(view, session_id)
    pads = groupby(view.rows.fetch(OF_SESSION, id=session_id), key=lambda row: row[:2])
    return [
        Scratchpad(agent=agent, toolset=toolset, thoughts=_texts(view, list(found)))
        for (agent, toolset), found in pads
    ]


def _texts(view: View, found: list[Values]) -> list[str]:
    if found and found[-1][2] != len(found):
        raise damaged("thoughts are missing from a scratchpad")
    return view.values([body for *_, body in found], jsontext.encode(ERASED))


def _require_owned(view: View, session_id: str) -> None:
    row = visible(view, session_id)
    if row is None or row["presence"] != Presence.BOUND:
        stored(view, session_id)
