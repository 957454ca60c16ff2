"""`show`: a transcript, or the context that a model would be sent."""

from typing import Annotated

import typer

from turnlog import BlockingReader, Role, Turn, TurnStatus
from turnlog.adapters.cli.moments import AtOption
from turnlog.adapters.cli.opening import reading
from turnlog.adapters.cli.terminal import LogArgument, one_line, say, say_json
from turnlog.adapters.report.lineage import descent_of
from turnlog.adapters.report.wording import counted, label_of, state_of, when
from turnlog.domain.gist import Kind, Part, gist_of
from turnlog.domain.jsontext import JsonObject

_SPEAKERS = {Role.USER: "bold blue", Role.ASSISTANT: "bold green", Role.TOOL: "bold yellow"}


def show(
    log: LogArgument,
    session: Annotated[str, typer.Argument(metavar="SESSION", help="The session's id.")],
    context: Annotated[
        bool, typer.Option("--context", help="Show what the model would be sent instead.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the last N messages.")
    ] = None,
    at: AtOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one array of the messages, exactly as stored.")
    ] = False,
) -> None:
    """Show a session's transcript."""
    with reading(log, at) as read:
        if as_json:
            say_json((read.context if context else read.transcript)(session, limit=limit), indent=2)
        elif context:
            _say_heading(read, session)
            messages = read.context(session, limit=limit)
            say((f"\n── context: {counted(len(messages), 'message')}", "cyan"))
            for message in messages:
                _say_message(message, Role.OTHER, "")
        else:
            _say_heading(read, session)
            _say_transcript(read, session, limit)


def _say_heading(read: BlockingReader, session_id: str) -> None:
    session = read.session(session_id)
    say((session.id, "bold"), f"  {one_line(session.title)}" if session.title else "")
    facts = [counted(session.turns, "turn"), counted(session.messages, "message")]
    facts.append(state_of(session))
    if session.owner:
        facts.append(f"owner {session.owner}")
    if stem := session.parent_id or session.source_id:
        facts.append(f"{descent_of(session)}, from {stem}")
    say((" · ".join(facts), "dim"))


def _say_transcript(read: BlockingReader, session_id: str, limit: int | None) -> None:
    entries = read.entries(session_id, limit=limit)
    turns = {turn.id: turn for turn in read.turns(session_id)}
    current = None
    for entry in entries:
        if entry.turn_id != current:
            current = entry.turn_id
            _say_turn(turns.get(current or ""), session_id)
        _say_message(entry.message, entry.role, when(entry.time))
    for turn in turns.values():
        if turn.status is TurnStatus.QUEUED:
            _say_turn(turn, session_id)


def _say_turn(turn: Turn | None, session_id: str) -> None:
    if turn is None:
        say(("\n── between turns", "cyan"))
        return
    facts = [f"turn {turn.id}", turn.status, f"position {turn.position}"]
    if turn.session_id != session_id:
        facts.append(f"ran in {turn.session_id}")
    say(("\n── " + " · ".join(facts), "cyan"))


def _say_message(message: JsonObject, role: Role, time: str) -> None:
    speaker, parts = gist_of(message)
    speaker = role if speaker is Role.OTHER else speaker
    say("\n", (speaker, _SPEAKERS.get(speaker, "bold")), (f"  {time}" if time else "", "dim"))
    for part in parts:
        _say_part(part)
    if not parts:
        say(("  (empty)", "dim"))


def _say_part(part: Part) -> None:
    """Stored text is always indented, so that it cannot pass for a heading."""
    indent = "  "
    if part.kind is not Kind.WORDS:
        label = " ".join(filter(None, (label_of(part), part.call_id and f"[{part.call_id}]")))
        say(indent, (one_line(label), "red" if part.kind is Kind.ERROR else "yellow"))
        indent = "    "
    if part.text:
        lines = part.text.replace("\r\n", "\n").rstrip("\n").split("\n")
        say("\n".join(indent + line if line else "" for line in lines))
