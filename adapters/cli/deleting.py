"""`delete`: removing a conversation, and with `--purge` erasing its text."""

from typing import Annotated

import typer

from turnlog import BlockingReader, Busy, Deleted, Deletion, Erasure, NotFound
from turnlog.adapters.cli.opening import writing
from turnlog.adapters.cli.terminal import (
    LogArgument,
    YesFlag,
    confirm,
    one_line,
    progress_bar,
    say,
)
from turnlog.adapters.report.wording import counted


def delete(
    log: LogArgument,
    session: Annotated[str, typer.Argument(metavar="SESSION", help="The session's id.")],
    purge: Annotated[
        bool, typer.Option("--purge", help="Also erase the text, from the past too, for good.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Cancel a turn under way.")] = False,
    on_behalf_of: Annotated[
        str | None, typer.Option(metavar="ID", help="Record who asked for it.")
    ] = None,
    yes: YesFlag = False,
) -> None:
    """Delete a session with its other versions and its children. Branches survive."""
    with writing(log) as opened:
        what = _described(opened.read, session)
        if purge:
            confirm(f"Erase all text of {what}? This cannot be undone.", yes=yes)
        else:
            confirm(f"Delete {what}? This cannot be undone.", yes=yes)
        writer = opened if on_behalf_of is None else opened.on_behalf_of(on_behalf_of)
        try:
            with progress_bar("Erasing" if purge else "Deleting"):
                outcome = (writer.purge if purge else writer.delete)(session, force=force)
        except Busy as error:
            raise Busy(str(error).replace("force=True", "--force")) from None
    _say_outcome(outcome)


def _described(read: BlockingReader, session_id: str) -> str:
    try:
        session = read.session(session_id)
    except Deleted:
        return f"{session_id}, which is already deleted"
    except NotFound:
        read.scratchpads(session_id)  # Refuses too, unless the id has thoughts and nothing else.
        return f"the thoughts of {session_id}"
    name = f'{session_id} "{one_line(session.title)}"' if session.title else session_id
    if session.parent_id:
        return f"{name}, with its children"
    versions = len(read.family(session_id))
    if versions > 1:
        return f"{name}, with all {versions} versions and their children"
    return f"{name}, with its children"


def _say_outcome(outcome: Deletion) -> None:
    sessions = f"{counted(len(outcome.sessions), 'session')}: {', '.join(outcome.sessions)}"
    if not isinstance(outcome, Erasure):
        say(f"{'Deleted' if outcome.created else 'Already deleted'} {sessions}")
        say("Audits still see the text. --purge erases it.")
        return
    say(f"{'Purged' if outcome.created else 'Already purged'} {sessions}")
    say(f"Erased {counted(outcome.erased, 'text')}. Backups, exports and reports are untouched.")
    if outcome.retained:
        kept = f"Kept {counted(outcome.retained, 'text')}"
        sharers = ", ".join(outcome.retained_by)
        say((kept, "bold yellow"), f", shared with {sharers}. Purge those too to erase the rest.")
