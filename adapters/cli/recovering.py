"""`recovery`: the work that needs settling."""

from typing import Annotated

import typer

from turnlog import RecoveryRow
from turnlog.adapters.cli.opening import reading, writing
from turnlog.adapters.cli.terminal import JsonFlag, LogArgument, one_line, say, say_json, warn
from turnlog.adapters.report.wording import advice_on


def print_recovery(
    log: LogArgument,
    apply: Annotated[
        bool,
        typer.Option(
            "--apply", help="First end the turns and drafts of hosts that are gone. Reruns nothing."
        ),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """List unfinished work, with what to do about each piece."""
    if apply:
        _recover(log, as_json)
    with reading(log) as read:
        rows = read.recovery()
    for row in rows:
        if as_json:
            say_json(dict(row))
        else:
            _say_row(row)
    if not rows and not as_json:
        say("Nothing needs settling.")


def _recover(log: str, as_json: bool) -> None:
    with writing(log) as opened:
        recovered = opened.recover()
    tell = warn if as_json else say
    for session_id in recovered.interrupted:
        tell(f"Ended the turn in {session_id} as interrupted.")
    for session_id in recovered.abandoned:
        tell(f"Abandoned the draft {session_id}.")
    if not recovered.created:
        tell("No turn or draft belongs to a host that is gone.")


def _say_row(row: RecoveryRow) -> None:
    facts = "".join(f"  {name}={one_line(value)}" for name, value in row.facts.items())
    say((row.kind, "bold yellow"), "  ", (row.session_id, "bold"), (facts, "dim"))
    say("  next: ", (row.action, "cyan"), f". {advice_on(row)}")
