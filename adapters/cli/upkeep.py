"""`export`, `restore`, `backup` and `rebuild`: moving a log, and mending what derives from it."""

import sys
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

import turnlog
from turnlog.adapters.cli.files import clear_to_write, replacing, require_file_name
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.opening import reading, writing
from turnlog.adapters.cli.terminal import (
    ClosedPipe,
    LogArgument,
    YesFlag,
    printable,
    progress_bar,
    say,
    warn,
)
from turnlog.adapters.report.wording import counted
from turnlog.adapters.sql.replay import Progress


def export(
    log: LogArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", dir_okay=False, help="Instead of standard output."
        ),
    ] = None,
    inputs: Annotated[bool, typer.Option("--inputs", help="Include unsent input.")] = False,
    owner: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Write all that is stored of this owner, for reading."),
    ] = None,
    archive: Annotated[
        bool,
        typer.Option("--archive", help="With --owner: a zip of pages that a person can open."),
    ] = False,
    yes: YesFlag = False,
) -> None:
    """Write the whole log as JSON Lines. `restore` reads it into either database.

    What --owner writes is for that person, and cannot be restored. `import` reads an --archive.
    """
    if archive and (owner is None or (str(output or "-") == "-" and sys.stdout.isatty())):
        raise typer.BadParameter("Give --owner ID and -o FILE too.", param_hint="'--archive'")

    def write(read: turnlog.BlockingReader, file: BinaryIO, progress: Progress | None) -> str:
        if owner is None:
            return f"Seal: {read.export(file, inputs=inputs, progress=progress)}"
        if archive:
            from turnlog.adapters.report.archive import write_archive  # Jinja is slow to load.

            count = write_archive(read, owner, file.write)
            file.flush()
            return f"It has {counted(count, 'conversation')}. Unpack it, and open index.html."
        lines = read.export_owner(owner, file) - 1  # The first only names the owner.
        return f"The log has {counted(lines, 'record')} of {owner}."

    if output is None or str(output) == "-":
        with reading(log) as read, progress_bar("Exporting") as progress:
            shown = None if sys.stdout.isatty() else progress
            outcome = write(read, _StandardOutput(), shown)
        warn(f"Exported. {outcome}")
        return
    clear_to_write(output, yes=yes)
    with reading(log) as read, replacing(output) as file, progress_bar("Exporting") as progress:
        outcome = write(read, file, progress)
    warn(f"Exported to {output}. {outcome}")


def restore(
    log: LogArgument,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="An export, or - for standard input.")
    ],
) -> None:
    """Read an export into a new or empty log, whole or not at all."""
    require_file_name(file)
    with (
        sys.stdin.buffer if str(file) == "-" else file.open("rb") as source,
        progress_bar("Restoring") as progress,
    ):
        seal = turnlog.restore_log(log, source, progress=progress, encryption=encryption())
    say(f"Restored. Seal: {seal}")


def backup(
    log: LogArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A path where no file is yet.")],
) -> None:
    """Copy everything into a new SQLite log. Hosts can go on writing meanwhile."""
    require_file_name(file, "To fill a database, use export and restore.")
    if file.exists():
        raise turnlog.Conflict(f"{file} exists, and a backup replaces nothing. Name another file.")
    with reading(log) as read, progress_bar("Backing up") as progress:
        read.backup(file, progress=progress)
    with turnlog.open_reader(file, encryption=encryption()) as copy:
        say(f"Backed up {counted(copy.position(), 'event')} to {file}.")


def rebuild(log: LogArgument) -> None:
    """Make every projection afresh from the events. Writers wait meanwhile."""
    with writing(log) as opened, progress_bar("Rebuilding") as progress:
        events = opened.rebuild(progress=progress)
    say(f"Rebuilt the projections from {counted(events, 'event')}.")


class _StandardOutput(BytesIO):
    """Takes whole lines of JSON, and escapes in them what a terminal would act on."""

    def write(self, line: Any) -> int:
        try:
            return sys.stdout.buffer.write(printable(line.decode()).encode())
        except BrokenPipeError:  # An export would report it as a full disk.
            raise ClosedPipe from None
