"""What a report holds: one moment of a log, cut down to what a browser shows with ease."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from turnlog import (
    BlockingReader,
    CatalogItem,
    RecoveryRow,
    SessionInfo,
    TurnlogError,
    Verification,
)
from turnlog.adapters.report.contexts import Contexts
from turnlog.adapters.report.excerpts import MARKUP, ONE_SESSION, WHOLE_LOG, Bounds
from turnlog.adapters.report.lineage import Node, ancestry, every_conversation, tree_from
from turnlog.adapters.report.sheets import Sheet, read_opening, sheet_of
from turnlog.adapters.report.thoughts import Thoughts

_DEEPEST = 6


class Tree(NamedTuple):
    """Related sessions, and the sheets of those that have one here."""

    nodes: list[Node]
    whole: bool
    sheets: list[Sheet]


@dataclass
class Picture:
    """`conversations`, `messages` and `unsettled` count all that there are, shown or not."""

    verification: Verification
    seal_given: str | None
    position: int
    focus: str | None
    bounds: Bounds
    alone: bool
    taken_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    catalog: list[CatalogItem] = field(default_factory=list)
    conversations: int = 0
    turns: int = 0
    messages: int = 0
    recovery: list[RecoveryRow] = field(default_factory=list)
    unsettled: int = 0
    trees: list[Tree] = field(default_factory=list)
    sessions: dict[str, Sheet] = field(default_factory=dict)
    openings: dict[str, str] = field(default_factory=dict)  # Of untitled rows with no sheet.
    problem: str | None = None
    contexts: Contexts = field(init=False)
    thoughts: Thoughts = field(init=False)


def take_picture(
    read: BlockingReader,
    session_id: str | None = None,
    *,
    alone: bool = False,
    moment: int | datetime | None = None,
    seal: str | None = None,
    bounds: Bounds | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Picture:
    """The log at `moment`, or else at the position that was verified, whatever is written since.

    A log that fails verification may not replay, so it is shown as its projections have it.
    `alone` leaves out all of a session's relatives but its children.
    """
    then = read if moment is None else read.at(moment)
    if session_id is not None:
        then.session(session_id)  # A mistyped id is refused before the long work.
    verification = read.verify(seal=seal, progress=lambda done, total: progress(done, 4 * total))
    recovery = then.recovery
    if moment is None and verification.ok:
        then = read.at(verification.events)
    bounds = bounds or (WHOLE_LOG if session_id is None else ONE_SESSION)
    picture = Picture(verification, seal, then.position(), session_id, bounds, alone)
    try:
        _survey(then, picture, recovery())
    except TurnlogError as damage:
        if verification.ok:
            raise
        picture.problem = str(damage)
    progress(2, 4)
    picture.thoughts = Thoughts(picture.sessions, bounds)
    picture.thoughts.collect(read, picture.position)
    progress(3, 4)
    picture.contexts = Contexts(picture.sessions.values(), bounds)
    picture.contexts.replay(read)
    picture.contexts.add_requests(then)
    return picture


def _survey(read: BlockingReader, picture: Picture, recovery: list[RecoveryRow]) -> None:
    items, most = every_conversation(read, archived=None), picture.bounds.conversations
    if picture.focus is not None:
        _add_trees(read, picture, [picture.focus])
        related = {node.session.id for tree in picture.trees for node in tree.nodes}
        items = (item for item in items if item.id in related or item.family_id in related)
        if picture.alone:
            items = _row_for(read.session(picture.focus), items)
        recovery = [row for row in recovery if row.session_id in related]
    picture.recovery, picture.unsettled = recovery[:most], len(recovery)
    for item in items:
        picture.conversations += 1
        picture.turns += item.turns
        picture.messages += item.messages
        if len(picture.catalog) < most:
            picture.catalog.append(item)
    if picture.focus is None:
        _add_trees(read, picture, [item.id for item in picture.catalog])
    for item in picture.catalog:
        if not item.title and item.id not in picture.sessions:
            picture.openings[item.id] = read_opening(read, item.id)


def _row_for(session: SessionInfo, items: Iterator[CatalogItem]) -> Iterator[CatalogItem]:
    """A family's row describes its latest version, whose preview must not be disclosed."""
    own = {name: value for name, value in session if name in CatalogItem.model_fields}
    for item in islice(items, 1):
        yield item.model_copy(update=own | {"preview": "", "versions": 1})


def _add_trees(read: BlockingReader, picture: Picture, wanted: list[str]) -> None:
    """Give a sheet to each wanted session, and then to its relatives, while there is room."""
    bounds, room = picture.bounds, picture.bounds.size
    drawn: dict[str, list[Node]] = {}
    for session_id in wanted:
        if room <= 0 or len(picture.sessions) >= bounds.sessions:
            return
        if session_id in picture.sessions:
            continue
        session = read.session(session_id)
        if picture.alone:
            tree = _tree_of_children(read, session, bounds.relatives)
        else:
            tree = _tree_around(read, session, bounds.relatives, drawn)
        picture.trees.append(tree)
        room -= 2 * MARKUP * len(tree.nodes)
        for relative in (session, *(node.session for node in tree.nodes)):
            has_room = room > 0 and len(picture.sessions) < bounds.sessions
            if relative.id not in picture.sessions and (has_room or relative is session):
                sheet = picture.sessions[relative.id] = sheet_of(read, relative, bounds, room)
                tree.sheets.append(sheet)
                room -= sheet.size


def _tree_of_children(read: BlockingReader, session: SessionInfo, most: int) -> Tree:
    nodes = list(islice(tree_from(read, session, _DEEPEST, copies=False), most + 1))
    return Tree(nodes[:most], len(nodes) <= most, [])


def _tree_around(
    read: BlockingReader, session: SessionInfo, most: int, drawn: dict[str, list[Node]]
) -> Tree:
    """A session's tree, or of a large one a part that holds it. `drawn` saves walking twice."""
    line = ancestry(read, session)
    for top in (line[-1], line[: most // 2 + 1][-1], session):
        if top.id not in drawn:
            drawn[top.id] = list(islice(tree_from(read, top, _DEEPEST), most + 1))
        nodes = drawn[top.id][:most]
        if any(node.session.id == session.id for node in nodes):
            break
    return Tree(nodes, top is line[-1] and nodes == drawn[top.id], [])
