"""A conversation's relatives as the rows of a drawn tree: retries, branches and children."""

from collections.abc import Iterator
from typing import NamedTuple

from turnlog import BlockingReader, CatalogItem, CopyKind, Deleted, LoggedEvent, SessionInfo

_PAGE = 1000


class Node(NamedTuple):
    """`rails` has a flag for each level below the top: whether a later sibling follows there."""

    session: SessionInfo
    depth: int
    rails: tuple[bool, ...]


def relation_of(session: SessionInfo) -> str:
    """How a session came to be: original, child, or its kind of copy."""
    return session.copy_kind or ("child" if session.parent_id else "original")


def descent_of(session: SessionInfo, turn: str = "") -> str:
    """How a session stands to the one above it, in a few words."""
    turn_id = session.source_turn_id or session.parent_turn_id or ""
    turn = turn or (turn_id if turn_id.startswith("turn") else f"turn {turn_id}")
    match session.copy_kind:
        case CopyKind.RETRY:
            return f"retry of {turn}, version {session.index}"
        case CopyKind.BRANCH:
            return f"branch after {turn}"
        case CopyKind.RECOVERY:
            return "recovery branch"
    if session.parent_id is None:
        return "original"
    during = f" in {turn}" if turn_id else ""
    return f"child{during}" + (f", agent {session.agent}" if session.agent else "")


def events_of(
    read: BlockingReader, session_id: str | None, *, after: int = 0, bodies: bool = False
) -> Iterator[LoggedEvent]:
    """A session's events, or all, as far as the log went when the first was asked for."""
    last, size = read.position(), 200 if bodies else _PAGE
    while after < last:
        page = read.events(after=after, limit=size, bodies=bodies, session_id=session_id)
        yield from (event for event in page if event.position <= last)
        after = page[-1].position if len(page) == size else last


def every_session(
    read: BlockingReader, owner: str | None = None, *, deleted: bool = False
) -> Iterator[SessionInfo]:
    after = None
    while page := read.sessions(after=after, limit=_PAGE, owner=owner, deleted=deleted):
        yield from page
        after = page[-1].id


def every_conversation(
    read: BlockingReader,
    owner: str | None = None,
    title: str | None = None,
    *,
    archived: bool | None = False,
    held: bool | None = None,
) -> Iterator[CatalogItem]:
    cursor = None
    while True:
        page = read.catalog(
            limit=200, cursor=cursor, owner=owner, title=title, archived=archived, held=held
        )
        yield from page.items
        if (cursor := page.cursor) is None:
            return


def above(read: BlockingReader, session: SessionInfo) -> SessionInfo | None:
    """A session's parent or source. A branch outlives its source, and then has none."""
    above_id = session.parent_id or session.source_id
    try:
        return read.session(above_id) if above_id else None
    except Deleted:
        return None


def ancestry(read: BlockingReader, session: SessionInfo) -> list[SessionInfo]:
    """A session, then each one above it, up to the top of its tree."""
    line: dict[str, SessionInfo] = {}
    while session.id not in line:  # Which also ends a cycle, as a damaged log may have.
        line[session.id] = session
        session = above(read, session) or session
    return list(line.values())


def tree_from(
    read: BlockingReader, top: SessionInfo, deepest: int, *, copies: bool = True
) -> Iterator[Node]:
    """Each session before those that stem from it. Below `deepest`, rows indent no further."""
    waiting = [Node(top, 0, ())]
    while waiting:
        yield (node := waiting.pop())
        session_id = node.session.id
        below = [child for child in read.children(session_id) if child.parent_id == session_id]
        below += read.copies(session_id) if copies else []
        for number, session in enumerate(reversed(below)):
            rails = (*node.rails[: deepest - 1], number > 0)
            waiting.append(Node(session, node.depth + 1, rails))
