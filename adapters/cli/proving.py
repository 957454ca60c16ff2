"""`keygen`, `sign`, `prove` and `check`: evidence that an outsider can check without the log."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import turnlog
from turnlog.adapters.cli.files import clear_to_write, replacing
from turnlog.adapters.cli.messages import say_entry
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import (
    LogArgument,
    SessionArgument,
    YesFlag,
    progress_bar,
    say,
    warn,
)
from turnlog.adapters.proofs.checking import checking, checkpoint_in
from turnlog.adapters.proofs.excerpt import Excerpt
from turnlog.adapters.proofs.lines import OPENING
from turnlog.adapters.proofs.signer import last_checkpoint_file
from turnlog.adapters.report.wording import counted, printable

KeyOption = Annotated[
    Path, typer.Option("--key", metavar="KEY", help="The file that `keygen` wrote.")
]
SinceOption = Annotated[
    Path | None,
    typer.Option(
        "--since", metavar="CHECKPOINT", help="A file with an earlier checkpoint, or either proof."
    ),
]


def generate_key(
    key: Annotated[Path, typer.Argument(metavar="KEY", help="A new file for the private key.")],
    origin: Annotated[
        str,
        typer.Option("--origin", metavar="NAME", help="The log's name, as in example.com/chats."),
    ],
) -> None:
    """Write a private key for signing one log, and print the verifier key to give to others."""
    _print_exactly(turnlog.generate_key(key, origin=origin) + "\n")


def sign(log: LogArgument, key: KeyOption, since: SinceOption = None) -> None:
    """Print a signed checkpoint of the log; with --since, the proof that it extends that one."""
    earlier = _read_checkpoint(since)
    with reading(log) as read, progress_bar("Signing") as progress:
        signed = read.sign(key, since=earlier, progress=progress)
    _print_exactly(signed)


def prove(
    log: LogArgument,
    session: SessionArgument,
    key: KeyOption,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="The proof.")
    ],
    since: SinceOption = None,
    yes: YesFlag = False,
) -> None:
    """Write the proof of one conversation, with its children and thoughts, as one file."""
    if output.resolve() in (key.resolve(), last_checkpoint_file(key)):
        raise turnlog.Conflict(f"{output} is the key, or its last checkpoint. Name another file.")
    earlier = _read_checkpoint(since)
    clear_to_write(output, yes=yes, disposable=OPENING)
    with (
        reading(log, session=session) as read,
        replacing(output) as file,
        progress_bar("Proving") as progress,
    ):
        read.prove(session, file, key=key, since=earlier, progress=progress)
    warn(f"Wrote {output}. It discloses all the text of {session} and of its children.")


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `prove` or `sign` wrote.")],
    verifier: Annotated[
        str, typer.Option("--verifier", metavar="VKEY", help="The line that `keygen` printed.")
    ],
    since: SinceOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the transcript as one array of its messages.")
    ] = False,
) -> None:
    """Check a proof or a checkpoint with no log at hand. Exits with 1 if it does not hold."""
    earlier = _read_checkpoint(since)
    with file.open("rb") as proof, checking(proof, verifier, earlier) as (_, checkpoint, excerpt):
        tell = warn if as_json else say
        signed = f"{checkpoint.origin} signed a log of {counted(checkpoint.size, 'event')}"
        extends = "" if since is None else ", which extends the earlier checkpoint"
        tell(("OK: ", "bold green"), f"{signed}{extends}.")
        for copy_id in excerpt.unpinned if excerpt else ():
            tell(f"Release 1 copied {copy_id}, so nothing pins the last event of its source.")
        if as_json:
            _say_array(excerpt)
        elif excerpt:
            _say_conversation(excerpt)


def _read_checkpoint(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        return checkpoint_in(file)


def _print_exactly(text: str) -> None:
    """What is signed is UTF-8 in any locale. An origin has no character that a terminal acts on."""
    sys.stdout.buffer.write(text.encode())


def _say_array(excerpt: Excerpt | None) -> None:
    """A message at a time, so that a long transcript is never in memory as a whole."""
    before, escaped = "[", (sys.stdout.encoding or "").lower() != "utf-8"
    redacted = 0
    for entry in excerpt.entries(excerpt.sessions[0]) if excerpt else ():
        text = json.dumps(entry.message, ensure_ascii=escaped, indent=2)
        sys.stdout.write(before + printable(f"\n{text}".replace("\n", "\n  ")))
        before, redacted = ",", redacted + entry.redacted
    say("[]" if before == "[" else "\n]")
    if redacted:
        warn(f"It has {counted(redacted, 'redacted message')}, shown by what replaced the text.")


def _say_conversation(excerpt: Excerpt) -> None:
    for session_id in excerpt.sessions:
        facts = ["session" if session_id == excerpt.sessions[0] else "child", session_id]
        facts += ["(deleted)"] if session_id in excerpt.deleted else []
        say(("\n── " + " ".join(facts), "cyan"))
        for entry in excerpt.entries(session_id):
            say_entry(entry)
        for pad in excerpt.scratchpads(session_id):
            say("\n", (f"thoughts of {pad.agent}", "bold"), (f"  {pad.toolset}", "dim"))
            for thought in pad.thoughts:
                say("\n".join(f"  {line}" for line in thought.split("\n")))
