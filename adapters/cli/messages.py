"""Sessions, turns and messages, laid out for a terminal.

Stored text is always indented, so that it cannot pass for a heading.
"""

from turnlog import Entry, Role, SessionInfo, Turn
from turnlog.adapters.cli.terminal import one_line, say
from turnlog.adapters.report.lineage import descent_of
from turnlog.adapters.report.wording import (
    counted,
    label_of,
    marks_of,
    message_of,
    model_behind,
    reason_of,
    state_of,
    when,
)
from turnlog.domain.dialects import Part, PartKind, display_of
from turnlog.domain.values.jsontext import JsonObject

_SPEAKERS = {Role.USER: "bold blue", Role.ASSISTANT: "bold green", Role.TOOL: "bold yellow"}


def say_heading(session: SessionInfo) -> None:
    say((session.id, "bold"), f"  {one_line(session.title)}" if session.title else "")
    facts = [counted(session.turns, "turn"), counted(session.messages, "message")]
    facts.append(state_of(session))
    if session.owner:
        facts.append(f"owner {session.owner}")
    if stem := session.parent_id or session.source_id:
        facts.append(f"{descent_of(session)}, from {stem}")
    say((" · ".join(facts), "dim"))


def say_turn(turn: Turn | None, session_id: str) -> None:
    if turn is None:
        say(("\n── between turns", "cyan"))
        return
    facts = [f"turn {turn.id}", turn.status, f"position {turn.position}"]
    if turn.session_id != session_id:
        facts.append(f"ran in {turn.session_id}")
    say(("\n── " + " · ".join(facts), "cyan"))
    if turn.reason:
        say("   ", ("reason: ", "red"), one_line(reason_of(turn)))


def say_entry(entry: Entry) -> None:
    say_message(message_of(entry), entry.role, facts_of(entry))


def facts_of(entry: Entry) -> str:
    facts = f"entry {entry.id}", model_behind(entry), when(entry.time), *marks_of(entry)
    return one_line(" · ".join(filter(None, facts)))


def say_message(message: JsonObject, role: Role, facts: str) -> None:
    speaker, parts = display_of(message)
    say_speaker(role if speaker is Role.OTHER else speaker, facts)
    for part in parts:
        say_part(part)
    if not parts:
        say(("  (empty)", "dim"))


def say_speaker(speaker: Role, facts: str) -> None:
    say("\n", (speaker, _SPEAKERS.get(speaker, "bold")), (f"  {facts}" if facts else "", "dim"))


def say_part(part: Part) -> None:
    indent = "  "
    if part.kind is not PartKind.WORDS:
        label = " ".join(filter(None, (label_of(part), part.call_id and f"[{part.call_id}]")))
        say(indent, (one_line(label), "red" if part.kind is PartKind.ERROR else "yellow"))
        indent = "    "
    say_text(part.text, indent)


def say_text(text: str, indent: str) -> None:
    if text:
        lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
        say("\n".join(indent + line if line else "" for line in lines))
