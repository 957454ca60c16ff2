"""`verify`, `seal` and `report`: proving that nothing changed, and showing what happened."""

from pathlib import Path
from typing import Annotated

import typer

from turnlog.adapters.cli.advice import advising
from turnlog.adapters.cli.files import clear_to_write, replacing
from turnlog.adapters.cli.moments import AtOption, parse_moment
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import LogArgument, YesFlag, progress_bar, say, say_json, warn
from turnlog.adapters.report.picture import take_picture
from turnlog.adapters.report.wording import counted
from turnlog.adapters.sql.targets import PostgresTarget, SqliteTarget, parse_target

SealOption = Annotated[
    str | None,
    typer.Option(
        "--seal", metavar="SEAL", help="An earlier seal, which the log must still agree with."
    ),
]


def verify(
    log: LogArgument,
    seal: SealOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check every event, text and projection row. Exits with 1 at the first fault."""
    with reading(log) as read, progress_bar("Verifying") as progress:
        found = read.verify(seal=seal, progress=progress)
    if as_json:
        say_json(dict(found))
    elif found.ok:
        agreed = "" if seal is None else " The log agrees with the seal given."
        say(("OK: ", "bold green"), f"{counted(found.events, 'event')} verified.{agreed}")
        say(f"Seal: {found.seal}")
    else:
        say(("FAILED: ", "bold red"), f"{found.problem}")
    if not found.ok:
        raise typer.Exit(1)


def print_seal(log: LogArgument) -> None:
    """Print a line that commits to the whole log so far. Keep it somewhere else."""
    with reading(log) as read, progress_bar("Sealing") as progress:
        seal = read.seal(progress=progress)
    say(seal)


def write_report(
    log: LogArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="The HTML file.")
    ],
    session: Annotated[
        str | None,
        typer.Argument(metavar="[SESSION]", help="Only this session and its relatives, at length."),
    ] = None,
    alone: Annotated[
        bool,
        typer.Option(
            "--alone", help="Only that session and its children: no other version or branch."
        ),
    ] = False,
    seal: SealOption = None,
    at: AtOption = None,
    yes: YesFlag = False,
) -> None:
    """Write the log as one HTML file that works offline. Exits with 1 if it does not verify."""
    from turnlog.adapters.report import page  # Other commands start faster without Jinja.

    if alone and session is None:
        raise typer.BadParameter("Name the session to report.", param_hint="'--alone'")
    moment = None if at is None else parse_moment(at)
    clear_to_write(output, yes=yes, disposable=page.OPENING.encode())
    with (
        reading(log) as read,
        advising(read, session, moment),
        replacing(output) as file,
        progress_bar("Reporting") as progress,
    ):
        picture = take_picture(
            read, session, alone=alone, moment=moment, seal=seal, progress=progress
        )
        file.write(page.render(picture, _name_of(log)).encode())
    warn(f"Wrote {output}, with {counted(len(picture.sessions), 'session')}.")
    if not picture.verification.ok:
        warn(("The log failed verification: ", "bold red"), f"{picture.verification.problem}")
        raise typer.Exit(1)


def _name_of(log: str) -> str:
    """A report gets passed around, so it names no folder, server, user or password."""
    target = parse_target(log)
    if isinstance(target, PostgresTarget):
        return str(target.parameters.get("dbname") or "log")
    return target.path.name if isinstance(target, SqliteTarget) else "log"
