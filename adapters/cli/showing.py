"""`show`: a transcript with the requests behind its replies, or the context for a model."""

from typing import Annotated, Any

import typer

from turnlog import BlockingReader, ModelRequest, Role, TurnStatus
from turnlog.adapters.cli.messages import say_entry, say_heading, say_message, say_text, say_turn
from turnlog.adapters.cli.moments import AtOption
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import LogArgument, SessionArgument, one_line, say, say_json
from turnlog.adapters.report.requests import Requests, settings_of, summary_of
from turnlog.adapters.report.wording import counted
from turnlog.domain.translation import WRITERS


def show(
    log: LogArgument,
    session: SessionArgument,
    context: Annotated[
        bool, typer.Option("--context", help="Show what the model would be sent instead.")
    ] = False,
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"With --context: {', '.join(WRITERS)}.")
    ] = None,
    budget: Annotated[
        int | None, typer.Option(min=0, metavar="TOKENS", help="With --context: what must hold it.")
    ] = None,
    requests: Annotated[
        bool, typer.Option("--requests", help="Print each reply's recorded request in full.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the last N messages.")
    ] = None,
    at: AtOption = None,
    as_json: Annotated[
        bool,
        typer.Option(
            "--json", help="Print one array of the messages as stored, or of their --requests."
        ),
    ] = False,
) -> None:
    """Show a session's transcript, with each message's entry id."""
    if context and requests:
        raise typer.BadParameter("Give --context or --requests, not both.")
    if not context and (dialect, budget) != (None, None):
        raise typer.BadParameter("--dialect and --budget need --context.")
    with reading(log, at, session) as read:
        if context:
            _say_context(read, session, as_json, limit=limit, budget=budget, dialect=dialect)
        elif as_json and requests:
            say_json(_requests_as_json(read, session, limit), indent=2)
        elif as_json:
            say_json(read.transcript(session, limit=limit), indent=2)
        else:
            say_heading(read.session(session))
            _say_transcript(read, session, limit, in_full=requests)


def _say_context(read: BlockingReader, session_id: str, as_json: bool, **options: Any) -> None:
    messages = read.context(session_id, **options)
    if as_json:
        apart = {"system": messages.system, "messages": messages}
        say_json(apart if messages.system else messages, indent=2)
        return
    say_heading(read.session(session_id))
    say((f"\n── context: {counted(len(messages), 'message')}", "cyan"))
    for message in [{"role": "system", "content": messages.system}] * bool(
        messages.system
    ) + messages:
        say_message(message, Role.OTHER, "")


def _requests_as_json(read: BlockingReader, session_id: str, limit: int | None) -> list[object]:
    turns, requests = {turn.id: turn for turn in read.turns(session_id)}, Requests(read)
    return [
        {"entry_id": entry.id} | dict(request)
        for entry in read.entries(session_id, limit=limit)
        if (request := requests.behind(session_id, turns.get(entry.turn_id or ""), entry.id))
    ]


def _say_transcript(
    read: BlockingReader, session_id: str, limit: int | None, *, in_full: bool
) -> None:
    entries = read.entries(session_id, limit=limit)
    turns, requests = {turn.id: turn for turn in read.turns(session_id)}, Requests(read)
    current = None
    for entry in entries:
        turn = turns.get(entry.turn_id or "")
        if entry.turn_id != current:
            current = entry.turn_id
            say_turn(turn, session_id)
        if request := requests.behind(session_id, turn, entry.id):
            _say_request(request, in_full=in_full)
        say_entry(entry)
    for turn in turns.values():
        if turn.status is TurnStatus.QUEUED:
            say_turn(turn, session_id)


def _say_request(request: ModelRequest, *, in_full: bool) -> None:
    summary = one_line(summary_of(request))
    if not in_full:
        say("\n", ("request", "magenta"), (f"  {summary} (--requests prints it)", "dim"))
        return
    say("\n", ("┌ request", "bold magenta"), (f"  {summary}", "dim"))
    for setting in settings_of(request):
        say("  ", (one_line(setting.name), "yellow"))
        say_text(setting.text, "    ")
    for message in request.messages:
        say_message(message, Role.OTHER, "in the request")
    say("\n", ("└ end of the request", "bold magenta"))
