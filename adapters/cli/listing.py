"""`list` and `tree`: which conversations there are, and how they are related."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Any

import typer

from turnlog import BlockingReader, CatalogItem, CopyKind, SessionInfo, SessionState
from turnlog.adapters.cli.columns import say_table
from turnlog.adapters.cli.moments import AtOption
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import (
    JsonFlag,
    LogArgument,
    OwnerOption,
    one_line,
    say,
    say_json,
    warn,
)
from turnlog.adapters.report.lineage import (
    Node,
    above,
    ancestry,
    descent_of,
    every_conversation,
    every_session,
    relation_of,
    tree_from,
)
from turnlog.adapters.report.wording import counted, state_of, when

_DEEPEST = 16
_STYLES = {"retry": "magenta", "branch": "green", "child": "cyan", "recovery": "yellow"}


def list_sessions(
    log: LogArgument,
    everything: Annotated[
        bool, typer.Option("--all", help="List every version, child and archived session, by id.")
    ] = False,
    deleted: Annotated[
        bool, typer.Option("--deleted", help="List the deleted sessions whose text is not erased.")
    ] = False,
    held: Annotated[bool, typer.Option("--held", help="Only those that are on hold.")] = False,
    owner: OwnerOption = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only those whose title contains this.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=2**62, metavar="N", help="Only the first N.")
    ] = None,
    at: AtOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the conversations, latest activity first."""
    with reading(log, at) as read:
        by_id = everything or deleted
        found: Iterable[Any] = (
            _sessions(read, owner, title, deleted)
            if by_id
            else every_conversation(
                read, owner, title, archived=None if held else False, held=held or None
            )
        )
        found = islice((item for item in found if item.held or not held), limit)
        if as_json:
            for item in found:
                say_json(dict(item))
            return
        session_row = partial(_session_row, deleted=deleted)
        third, row_of = ("KIND", session_row) if by_id else ("VERSIONS", _catalog_row)
        headings = "ID", "UPDATED", third, "STATE", "TURNS", "MESSAGES", "TITLE"
        if not say_table(headings, map(row_of, found)):
            none = "No deleted session has text left." if deleted else "No sessions."
            warn(
                "Nothing is on hold."
                if held
                else none
                if by_id
                else "No conversations. --all adds archived ones."
            )


def draw_tree(
    log: LogArgument,
    session: Annotated[
        str | None, typer.Argument(metavar="[SESSION]", help="Only the tree that this is in.")
    ] = None,
    at: AtOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Draw the tree of retries, branches and children."""
    with reading(log, at, session) as read:
        tops: Iterable[SessionInfo]
        if session is None:
            tops = (found for found in every_session(read) if above(read, found) is None)
        else:
            tops = ancestry(read, read.session(session))[-1:]
        for top in tops:
            for node in tree_from(read, top, _DEEPEST):
                if as_json:
                    say_json(dict(node.session) | {"depth": node.depth})
                else:
                    _say_node(node, chosen=node.session.id == session)


def _sessions(
    read: BlockingReader, owner: str | None, title: str | None, deleted: bool
) -> Iterator[SessionInfo]:
    wanted = (title or "").casefold()
    for session in every_session(read, owner, deleted=deleted):
        if wanted in (session.title or "").casefold():
            yield session


def _catalog_row(item: CatalogItem) -> tuple[str | int, ...]:
    facts = item.versions, state_of(item), item.turns, item.messages
    return item.id, when(item.updated_at), *facts, item.title or item.preview


def _session_row(session: SessionInfo, *, deleted: bool) -> tuple[str | int, ...]:
    state = "deleted" if deleted else state_of(session)
    facts = relation_of(session), state, session.turns, session.messages
    return session.id, when(session.updated_at), *facts, session.title or ""


def _say_node(node: Node, *, chosen: bool) -> None:
    session = node.session
    lines = "".join("│  " if rail else "   " for rail in node.rails[:-1])
    if node.rails:
        lines += "├─ " if node.rails[-1] else "└─ "
    descent = descent_of(session)
    if node.depth > _DEEPEST or (node.depth == 0 and session.source_id):
        descent += f", from {session.parent_id or session.source_id}"
        descent += "" if node.depth else " (deleted)"
    facts = [counted(session.turns, "turn"), counted(session.messages, "message")]
    if state_of(session) != SessionState.IDLE:
        facts.append(state_of(session))
    title = None if session.copy_kind is CopyKind.RETRY else session.title
    say(
        (lines, "dim"),
        (session.id, "bold reverse" if chosen else "bold"),
        (f"  {descent}", _STYLES.get(relation_of(session), "")),
        f"  {one_line(title)}" if title else "",
        (f"  ({', '.join(facts)})", "dim"),
    )
