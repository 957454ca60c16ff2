"""Each session's named values."""

from typing import Any

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.session_events import StateRemoved, StateSet
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.messages import ERASED
from turnlog.projections.sessions.table import stored
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import (
    Among,
    Query,
    derived,
    given,
    number,
    position,
    table,
    text,
)
from turnlog.projections.storage.view import View

state = table(
    derived,
    "state",
    text("session_id", key=True),
    text("name", key=True),
    number("version"),
    position("body"),
)
_c = state.c
_values = select(*_c["name", "version", "body"]).where(_c.session_id == bindparam("id"))
_NAMED = Query(_values.where(Among(_c.name, "names")).order_by(_c.name))
_PAGE = Query(
    _values.where(_c.name >= bindparam("least"), _c.name <= bindparam("most"))
    .where(_c.name != bindparam("after"))
    .order_by(_c.name)
    .limit(given("limit"))
)

projection = Projection()


@projection.on(StateSet)
def _set(rows: Rows, event: StateSet, at: Moment) -> None:
    key = {"session_id": event.subject, "name": event.name}
    rows.replace(state, version=event.originator_version, body=at.position, **key)


@projection.on(StateRemoved)
def _removed(rows: Rows, event: StateRemoved, _: Moment) -> None:
    rows.delete(state, event.subject, event.name)


class StateValue(Frozen):
    """One named value. Pass its `version` in `expect` to change it only if nobody else has."""

    name: str
    value: Verbatim[Any]
    version: int


def read_state(
    view: View, session_id: str, names: list[str] | None, prefix: str, after: str, limit: int
) -> list[StateValue]:
    stored(view, session_id)
    if names is None:
        bounds = {"least": max(prefix, after), "most": prefix + "\U0010ffff" * 256, "after": after}
        found = view.rows.fetch(_PAGE, id=session_id, limit=limit, **bounds)
    else:
        wanted = [name for name in names if name.startswith(prefix) and name > after]
        found = view.rows.fetch(_NAMED, id=session_id, names=jsontext.encode(wanted))[:limit]
    texts = view.texts([body for *_, body in found])
    return [
        StateValue(name=name, version=version, value=jsontext.decode(json) if json else ERASED)
        for (name, version, _), json in zip(found, texts, strict=True)
    ]
