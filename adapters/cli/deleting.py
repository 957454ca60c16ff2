"""`delete`: removing a conversation, and with `--purge` erasing its text."""

from typing import Annotated

import typer

from turnlog import Abandoned, BlockingReader, Busy, Deleted, Deletion, Erasure, NotFound
from turnlog.adapters.cli.opening import reading, writing
from turnlog.adapters.cli.terminal import (
    LogArgument,
    OnBehalfOfOption,
    SessionArgument,
    YesFlag,
    confirm,
    one_line,
    progress_bar,
    say,
)
from turnlog.adapters.report.wording import counted


def delete(
    log: LogArgument,
    session: SessionArgument,
    purge: Annotated[
        bool, typer.Option("--purge", help="Also erase the text, from the past too, for good.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Cancel a turn under way.")] = False,
    on_behalf_of: OnBehalfOfOption = None,
    yes: YesFlag = False,
) -> None:
    """Delete a session with its other versions and its children. Branches survive."""
    with reading(log, session=session) as read:
        what = _described(read, session)
    verb = "Erase all text of" if purge else "Delete"
    confirm(f"{verb} {what}? This cannot be undone.", yes=yes)
    with writing(log, on_behalf_of) as writer:
        try:
            with progress_bar("Erasing" if purge else "Deleting"):
                outcome = (writer.purge if purge else writer.delete)(session, force=force)
        except Busy as error:
            raise Busy(str(error).replace("force=True", "--force")) from None
    _say_outcome(outcome)


def _described(read: BlockingReader, session_id: str) -> str:
    try:
        session = read.session(session_id)
    except (Deleted, Abandoned):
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
