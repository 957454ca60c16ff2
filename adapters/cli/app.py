"""The commands, and how a refusal ends each of them: with a message and a status.

A command's module is imported only when it is named, so listing them loads nothing of the core.
"""

import os
import signal
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from turnlog.domain.errors import TurnlogError

_COMMANDS = {
    "Reading": {
        "list": ("listing.list_sessions", "List the conversations."),
        "show": ("showing.show", "Show a session's transcript."),
        "tail": ("tailing.tail", "Follow a conversation as it is being written."),
        "search": ("searching.search", "Find messages, titles and thoughts."),
        "usage": ("usage.print_usage", "Print usage by day and owner."),
        "tree": ("listing.draw_tree", "Draw the tree of retries, branches and children."),
        "events": ("events.print_events", "Print the events in order."),
        "report": ("auditing.write_report", "Write the log as one HTML file."),
    },
    "Auditing": {
        "verify": ("auditing.verify", "Check every event, text and projection row."),
        "seal": ("auditing.print_seal", "Print a line that commits to the whole log so far."),
        "keygen": ("proving.generate_key", "Write a private key for signing a log."),
        "sign": ("proving.sign", "Print a signed checkpoint."),
        "prove": ("proving.prove", "Write the proof of one conversation."),
        "check": ("proving.check", "Check a proof or a checkpoint, without the log."),
    },
    "Erasing": {
        "delete": ("deleting.delete", "Delete a conversation, or erase its text too."),
        "redact": ("erasing.redact", "Erase one message, or a string."),
        "erase": ("erasing.erase", "Erase all of an owner's text."),
        "expire": ("erasing.expire", "Erase the conversations that are idle since a time."),
        "hold": ("erasing.hold", "Keep a conversation's text from being erased."),
        "release": ("erasing.release", "Lift a hold."),
    },
    "Upkeep": {
        "serve": ("serving.serve", "Serve a chat page for an agent, on this machine."),
        "import": ("importing.import_files", "Import histories from other tools."),
        "export": ("upkeep.export", "Write the log, or one owner's part, as JSON Lines."),
        "restore": ("upkeep.restore", "Read an export into a new or empty log."),
        "backup": ("upkeep.backup", "Copy everything into a new SQLite log."),
        "encrypt": ("keys.encrypt", "Encrypt a log's text."),
        "rotate": ("keys.rotate", "Change the master key."),
        "rebuild": ("upkeep.rebuild", "Make every projection afresh from the events."),
        "recovery": ("recovering.print_recovery", "List unfinished work."),
        "mcp": ("mcp.serve_mcp", "Serve the think tool over MCP."),
    },
}
_FUNCTIONS = {name: path for group in _COMMANDS.values() for name, (path, _) in group.items()}


class _LazyCommands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module, function = _FUNCTIONS[name].split(".")
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(name)(getattr(import_module(f"{__package__}.{module}"), function))
        return get_command(single)

    def __iter__(self) -> Iterator[str]:
        return iter(_FUNCTIONS)

    def __len__(self) -> int:
        return len(_FUNCTIONS)


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _LazyCommands()  # type: ignore[assignment]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _FUNCTIONS))
        for heading, group in _COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), does) for name, (_, does) in group.items()])

    def invoke(self, ctx: Any) -> None:
        from turnlog.adapters.cli.terminal import ClosedPipe, warn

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


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"turnlog {version('turnlog')}")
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
