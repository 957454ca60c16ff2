"""`turnlog import`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import make_url

import turnlog
from turnlog.adapters.cli.terminal import LogArgument, counted, progress_bar, say, warn
from turnlog.adapters.importers.formats import Format
from turnlog.adapters.importers.report import Outcome, Report
from turnlog.adapters.importers.run import import_paths

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...", help="Files, zips or folders.", show_default=False, readable=False
    ),
]
FormatOption = Annotated[
    Format | None, typer.Option("--format", help="Read every file as this, without detecting.")
]


def import_files(log: LogArgument, files: Files, format: FormatOption = None) -> None:
    """Import histories: chat messages, ChatGPT, Claude Code, docker-agent or OpenAI Agents.

    Sources are never changed, and importing again adds only what is new.
    """
    if not any(map(os.path.exists, files)):
        raise turnlog.InvalidInput(f"There is no file or folder {str(files[0])!r}. Check the path.")
    report = Report(
        on_skip=lambda place, reason: warn(("Skipped", "bold red"), f" {place}: {reason}"),
        warn=lambda place, reason: warn(("Warning", "yellow"), f" {place}: {reason}"),
    )
    with turnlog.open_blocking(log, recover=False) as opened:
        try:
            with progress_bar("Importing") as progress:
                import_paths(
                    opened, files, report, format=format, log_file=_file_of(log), progress=progress
                )
        finally:
            say(_summary(report))
    if report.outcomes[Outcome.SKIPPED]:
        raise typer.Exit(1)


def _file_of(log: str) -> Path | None:
    if "://" not in log:
        return Path(log)
    url = make_url(log)
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def _summary(report: Report) -> str:
    count = report.outcomes
    parts = [f"{counted(count[Outcome.IMPORTED], 'conversation')} imported"]
    if count[Outcome.EXTENDED]:
        parts.append(f"{count[Outcome.EXTENDED]:,} extended")
    parts.append(f"{count[Outcome.ALREADY_THERE]:,} already there")
    if count[Outcome.DELETED]:
        parts.append(f"{count[Outcome.DELETED]:,} deleted earlier and left so")
    parts.append(f"{count[Outcome.SKIPPED]:,} skipped")
    return f"{', '.join(parts)}; {counted(report.messages, 'message')} added."
