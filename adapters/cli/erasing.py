"""`redact`, `erase` and `expire`, which erase text for good, and `hold` and `release`."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from getpass import getpass
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import turnlog
from turnlog import Abandoned, BlockingLog, BlockingReader, Deleted, InvalidInput, NotFound
from turnlog.adapters.cli.advice import advising
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.moments import parse_time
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
from turnlog.adapters.report.lineage import events_of, every_session
from turnlog.adapters.report.wording import clipped, counted, message_of, when
from turnlog.domain.commands.deleting import Erased
from turnlog.domain.dialects import REDACTED, display_of, searchable_text
from turnlog.domain.values.jsontext import JsonObject

_OUT_OF_REACH = "Reports, proofs and unencrypted backups are untouched."


def redact(
    log: LogArgument,
    session: SessionArgument,
    entry: Annotated[
        int | None,
        typer.Argument(min=1, metavar="[ENTRY]", help="The id that `show` or `search` prints."),
    ] = None,
    text: Annotated[
        bool,
        typer.Option(
            "--text", help="Erase a string everywhere. It is read from a prompt or standard input."
        ),
    ] = False,
    replacement: Annotated[
        str | None,
        typer.Option(
            metavar="JSON", help="The message, or with --text the string, to read in its place."
        ),
    ] = None,
    on_behalf_of: OnBehalfOfOption = None,
    yes: YesFlag = False,
) -> None:
    """Erase one message or summary, or a string, in every version and at every past moment."""
    if text == (entry is not None):
        raise InvalidInput("Give either an ENTRY or --text.")
    if entry is None:
        _redact_text(
            log, session, REDACTED if replacement is None else replacement, on_behalf_of, yes=yes
        )
        return
    message = None if replacement is None else _parsed(replacement)
    with reading(log, session=session) as read:
        what = _described(read, session, entry)
    confirm(f"Erase {what}? This cannot be undone.", yes=yes)
    with writing(log, on_behalf_of) as opened, progress_bar("Erasing"):
        try:
            outcome = opened.redact(session, entry, replacement=message)
        except NotFound as error:
            raise NotFound(str(error).replace("`read.entries`", "`turnlog show`")) from None
    say(f"{'Redacted' if outcome.created else 'Already redacted'} entry {entry}. {_OUT_OF_REACH}")
    _say_backups(outcome)
    for session_id, summary in outcome.summaries:
        say(("A summary may quote it: ", "bold yellow"), f"entry {summary} of {session_id}.")


def erase(
    log: LogArgument,
    owner: Annotated[str, typer.Option(metavar="ID", help="Whose text to erase.")],
    on_behalf_of: OnBehalfOfOption = None,
    yes: YesFlag = False,
) -> None:
    """Erase all of an owner's text, deleted sessions included. Exits with 1 if some is on hold."""
    with reading(log) as read:
        live, deleted = (
            sum(1 for _ in every_session(read, owner, deleted=deleted)) for deleted in (False, True)
        )
    what = f"{counted(live, 'session')} and {counted(deleted, 'deleted one')}"
    confirm(f"Erase all text of owner {owner}, with {what}? This cannot be undone.", yes=yes)
    with writing(log, on_behalf_of) as opened, progress_bar("Erasing"):
        outcome = opened.purge_owner(owner)
    _say_outcome(outcome.sessions, outcome.held)
    _say_backups(outcome)
    if outcome.held:
        raise typer.Exit(1)


def expire(
    log: LogArgument,
    before: Annotated[
        str,
        typer.Option(
            metavar="TIME", help="A time with its zone ('2026-03-01 UTC'), or '90 days ago'."
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would be erased, and change nothing.")
    ] = False,
    on_behalf_of: OnBehalfOfOption = None,
    yes: YesFlag = False,
) -> None:
    """Erase the conversations, deleted ones too, whose last activity lies before a time."""
    time = parse_time(before, "--before")
    if dry_run or not yes:
        with _rehearsing(log) as opened:
            preview = opened.expire(before=time, dry_run=True)
        sessions, held = preview.sessions, preview.held
        if dry_run:
            _say_outcome(sessions, held, dry_run=True)
            return
        what = f"{counted(len(sessions), 'session')} last active before {when(time)}"
        confirm(f"Erase all text of {what}? This cannot be undone.", yes=yes)
    with writing(log, on_behalf_of) as opened, progress_bar("Erasing"):
        outcome = opened.expire(before=time)
    _say_outcome(outcome.sessions, outcome.held)
    _say_backups(outcome)


def hold(log: LogArgument, session: SessionArgument, on_behalf_of: OnBehalfOfOption = None) -> None:
    """Stop every erasure of a conversation's text, in all its versions and children."""
    with writing(log, on_behalf_of) as opened, advising(opened.read, session):
        changed = opened.hold(session).created
    say(f"{session} is {'now' if changed else 'already'} on hold.")


def release(
    log: LogArgument, session: SessionArgument, on_behalf_of: OnBehalfOfOption = None
) -> None:
    """Lift the hold on a conversation, so that its text can be erased again."""
    with writing(log, on_behalf_of) as opened, advising(opened.read, session):
        changed = opened.release(session).created
    say(f"{session} is {'no longer' if changed else 'not'} on hold.")


def _parsed(replacement: str) -> JsonObject:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(replacement), dict):
            return message
    raise typer.BadParameter(
        'Give a message as a JSON object, such as {"role": "user", "content": "…"}.',
        param_hint="'--replacement'",
    )


def _described(read: BlockingReader, session_id: str, entry_id: int) -> str:
    """A summary, a rewound message and one of a deleted session have no words here."""
    name = f"entry {entry_id} of {session_id}"
    try:
        for entry in read.entries(session_id):
            if entry.id == entry_id:
                message = message_of(entry)
                words = one_line(clipped(searchable_text(message), 60))
                return f'{name} ({display_of(message).speaker}: "{words}")'
    except (Deleted, Abandoned):
        if any(event.name == "SessionPurged" for event in events_of(read, session_id)):
            raise
    return name


@contextmanager
def _rehearsing(log: str) -> Iterator[BlockingLog]:
    """The log, for a dry run. One in an older format is left so, and a copy stands in for it."""
    with turnlog.open_reader(log, encryption=encryption()) as read, TemporaryDirectory() as folder:
        if read._async._views.database.older_format:
            read.backup(log := f"{folder}/log.db")
        with writing(log, None) as opened:
            yield opened


def _redact_text(
    log: str, session: str, replacement: str, on_behalf_of: str | None, *, yes: bool
) -> None:
    """The text is never an argument, which the shell's history and `ps` would show."""
    text = getpass("Text to erase: ") if sys.stdin.isatty() else sys.stdin.read().rstrip("\r\n")
    with _rehearsing(log) as opened:
        found = opened.redact_text(session, text, replacement=replacement, dry_run=True).counts
    if not found:
        say(f"The conversation {session} does not hold that text.")
        return
    places = ", ".join(f"{kind}: {count}" for kind, count in found.items())
    confirm(f"Erase it from {session} ({places})? This cannot be undone.", yes=yes)
    with writing(log, on_behalf_of) as opened, progress_bar("Erasing"):
        outcome = opened.redact_text(session, text, replacement=replacement)
    say(f"Redacted ({places}). {_OUT_OF_REACH}")
    _say_backups(outcome)
    for branch in outcome.branches:
        say(("A branch has later text to check: ", "bold yellow"), branch)


def _say_backups(outcome: Erased) -> None:
    for name in outcome.backups_removed:
        say(f"Removed the backup {name}, which held that text.")
    for name in outcome.backups_left:
        say(("This backup may still hold that text: ", "bold yellow"), name)


def _say_outcome(sessions: Sequence[str], held: Sequence[str], *, dry_run: bool = False) -> None:
    for session_id in sessions:
        say(session_id)
    amount = counted(len(sessions), "session")
    say(f"Would erase {amount}." if dry_run else f"Erased {amount}. {_OUT_OF_REACH}")
    if held:
        kept = f"Kept {counted(len(held), 'conversation')} on hold"
        say((kept, "bold yellow"), f": {', '.join(held)}. `turnlog release` lifts a hold.")
