"""The commands, and how a refusal ends each of them: with a message and a status."""

import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from turnlog import TurnlogError
from turnlog.adapters.cli import (
    auditing,
    deleting,
    events,
    importing,
    listing,
    mcp,
    proving,
    recovering,
    showing,
    upkeep,
)
from turnlog.adapters.cli.terminal import ClosedPipe, say, warn


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (BrokenPipeError, ClosedPipe):
            _discard_output()
            raise typer.Exit(128 + signal.SIGPIPE) from None
        except TurnlogError as error:
            warn((f"Error ({error.code}): ", "bold red"), str(error))
            raise typer.Exit(1) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            warn(("Error: ", "bold red"), f"{where}{error.strerror or error}.")
            if not error.filename:
                _discard_output()
            raise typer.Exit(1) from None


app = typer.Typer(
    name="turnlog",
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("import")(importing.import_files)
app.command("list")(listing.list_sessions)
app.command("show")(showing.show)
app.command("tree")(listing.draw_tree)
app.command("events")(events.print_events)
app.command("recovery")(recovering.print_recovery)
app.command("verify")(auditing.verify)
app.command("seal")(auditing.print_seal)
app.command("keygen")(proving.generate_key)
app.command("sign")(proving.sign)
app.command("prove")(proving.prove)
app.command("check")(proving.check)
app.command("report")(auditing.write_report)
app.command("export")(upkeep.export)
app.command("restore")(upkeep.restore)
app.command("backup")(upkeep.backup)
app.command("rebuild")(upkeep.rebuild)
app.command("delete")(deleting.delete)
app.command("mcp")(mcp.serve_mcp)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"turnlog {version('turnlog')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version and exit."
        ),
    ] = False,
) -> None:
    """Read, audit and look after a conversation log.

    The exit status is 0 on success, 1 for a refusal or a finding, and 2 for bad usage.
    """


def main() -> None:
    app(prog_name="turnlog")


def _discard_output() -> None:
    # Python flushes standard output once more as it exits, and would report that failure too.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
