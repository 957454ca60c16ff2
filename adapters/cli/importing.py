"""`turnlog import`."""

import os
from pathlib import Path
from typing import Annotated

import typer

import turnlog
from turnlog.adapters.cli.files import require_file_name
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.terminal import LogArgument, counted, progress_bar, say, warn
from turnlog.adapters.importers.formats import Format
from turnlog.adapters.importers.report import Outcome, Report
from turnlog.adapters.importers.run import import_paths
from turnlog.adapters.sql.targets import SqliteTarget, parse_target
from turnlog.domain.values.ids import check_optional_id

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...", help="Files, zips or folders.", show_default=False, readable=False
    ),
]
FormatOption = Annotated[
    Format | None, typer.Option("--format", help="Read every file as this, without detecting.")
]
OwnerOption = Annotated[
    str | None, typer.Option("--owner", metavar="ID", help="Import them as this owner's own.")
]


def import_files(
    log: LogArgument, files: Files, format: FormatOption = None, owner: OwnerOption = None
) -> None:
    """Import histories from ChatGPT, Claude, Claude Code, Codex and other tools.

    Sources are never changed, and importing again adds only what is new.
    """
    check_optional_id(owner, "--owner")
    for file in files:
        require_file_name(file)
    if not any(map(os.path.exists, files)):
        raise turnlog.InvalidInput(f"There is no file or folder {str(files[0])!r}. Check the path.")
    report = Report(
        on_skip=lambda place, reason: warn(("Skipped", "bold red"), f" {place}: {reason}"),
        warn=lambda place, reason: warn(("Warning", "yellow"), f" {place}: {reason}"),
    )
    with turnlog.open_blocking(log, recover=False, encryption=encryption()) as opened:
        try:
            with progress_bar("Importing") as progress:
                import_paths(
                    opened,
                    files,
                    report,
                    format=format,
                    owner=owner,
                    log_file=_file_of(log),
                    progress=progress,
                )
        finally:
            say(_summary(report))
    if report.failed:
        raise typer.Exit(1)


def _file_of(log: str) -> Path | None:
    target = parse_target(log)
    return target.path if isinstance(target, SqliteTarget) else None


def _summary(report: Report) -> str:
    count = report.outcomes
    parts = [f"{counted(count[Outcome.IMPORTED], 'conversation')} imported"]
    if count[Outcome.EXTENDED]:
        parts.append(f"{count[Outcome.EXTENDED]:,} extended")
    parts.append(f"{count[Outcome.ALREADY_THERE]:,} already there")
    if count[Outcome.DELETED]:
        parts.append(f"{count[Outcome.DELETED]:,} deleted earlier and left so")
    if count[Outcome.UNUSED]:
        parts.append(f"{count[Outcome.UNUSED]:,} empty")
    parts.append(f"{count[Outcome.SKIPPED]:,} skipped")
    if report.incomplete:
        parts.append(f"{report.incomplete:,} incomplete")
    if report.damaged:
        parts.append(f"{counted(report.damaged, 'damaged record')} left out")
    return f"{', '.join(parts)}; {counted(report.messages, 'message')} added."
