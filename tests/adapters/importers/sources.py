"""Source files written afresh, and a way to import them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from turnlog.adapters.importers.report import Report
from turnlog.adapters.importers.run import import_paths
from turnlog.domain.dialects import PartKind, display_of

CASES = Path(__file__).parent / "cases"


@dataclass
class Told:
    counts: dict = field(default_factory=dict)
    messages: int = 0
    failed: bool = False
    skips: list = field(default_factory=list)
    warnings: list = field(default_factory=list)


class Importer:
    def __init__(self, log, folder):
        self.log, self.read, self.folder = log, log.read, folder

    def write(self, content, name="source.json"):
        """Write bytes or text as they are, and anything else as JSON."""
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *paths, **options):
        told = Told()
        report = Report(
            lambda place, reason: told.skips.append(f"{place}: {reason}"),
            lambda place, reason: told.warnings.append(f"{place}: {reason}"),
        )
        import_paths(self.log, paths, report, **options)
        told.counts = {outcome.name.lower(): n for outcome, n in report.outcomes.items()}
        told.messages, told.failed = report.messages, report.failed
        return told

    def take(self, content, name="source.json", **options):
        """Import content, and check that importing it once more writes nothing."""
        return self.run_twice(self.write(content, name), **options)

    def run_twice(self, *paths, **options):
        told = self.run(*paths, **options)
        position = self.read.position()
        again = self.run(*paths, **options)
        assert self.read.position() == position
        assert again.counts.keys() <= {"already_there", "deleted", "unused", "skipped"}
        return told

    def transcripts(self):
        """Each conversation's shown version, in the order of their import."""
        shown = {item.family_id: item.id for item in self.read.catalog(limit=1000).items}
        events = self.read.events(limit=100_000)
        order = dict.fromkeys(event.stream.removeprefix("session:") for event in events)
        return [self.read.transcript(shown[id]) for id in order if id in shown]

    def notes(self, session_id):
        return [entry.notes for entry in self.read.entries(session_id)]

    def said(self, session_id):
        return texts(self.read.transcript(session_id))

    def versions(self, session_id):
        return [self.said(version.id) for version in self.read.family(session_id)]

    def shown(self):
        (item,) = self.read.catalog().items
        return item.id


def texts(messages):
    """What each message says, its tool calls aside."""
    parts = (display_of(message).parts for message in messages)
    return ["".join(part.text for part in each if part.kind is not PartKind.CALL) for each in parts]


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def chatgpt(*nodes, id="c", current=None, **fields):
    """A conversation from (id, parent, role[, message fields]). A node's id is also its text."""
    mapping = {"root": {"id": "root", "message": None, "parent": None, "children": []}}
    for number, (node_id, parent, role, *more) in enumerate(nodes):
        message = {
            "id": node_id,
            "author": {"role": role},
            "create_time": 1_700_000_000 + number,
            "content": {"content_type": "text", "parts": [node_id]},
            "recipient": "all",
        } | dict(*more)
        mapping[node_id] = {"id": node_id, "message": message, "parent": parent, "children": []}
        mapping[parent]["children"].append(node_id)
    heading = {"title": "Trip", "create_time": 1_699_999_999, "conversation_id": id}
    return heading | {"mapping": mapping, "current_node": current or nodes[-1][0]} | fields


def record(kind, uuid, parent, **fields):
    """A Claude Code record."""
    return {"type": kind, "uuid": uuid, "parentUuid": parent, "sessionId": "s"} | fields


def prompt(uuid, parent, content=None, **fields):
    message = {"role": "user", "content": content or uuid}
    return record("user", uuid, parent, message=message, **fields)


def reply(uuid, parent, block=None, *, id=None, tokens=1, **fields):
    content = [block or {"type": "text", "text": uuid}]
    message = {"id": id or f"msg-{uuid}", "role": "assistant", "content": content}
    message["usage"] = {"output_tokens": tokens}
    return record("assistant", uuid, parent, message=message, **fields)


def use(call_id, **given):
    return {"type": "tool_use", "id": call_id, "name": "Task", "input": given}


def outcome(uuid, parent, call_id, **fields):
    block = {"type": "tool_result", "tool_use_id": call_id, "content": uuid}
    return prompt(uuid, parent, [block], **fields)


def line(kind, **payload):
    """A line of a Codex rollout."""
    return {"timestamp": "2026-01-02T03:04:05Z", "type": kind, "payload": payload}


def meta(id="x", **fields):
    return line("session_meta", id=id, cwd="/project", **fields)


def rollout(records, thread="x", id=None, base=None, day=1, **fields):
    """A rollout's lines with their ordinals, and its path. `base` is a rollout's id and an end."""
    if base:
        fields["history_base"] = {"thread_id": base[0], "end_ordinal_exclusive": base[1]}
    numbered = enumerate([meta(thread, **fields), *records], base[1] if base else 0)
    name = f"sessions/2026/01/{day:02}/rollout-{thread}{f'_{id}' if id else ''}.jsonl"
    return lines(*(each | {"ordinal": ordinal} for ordinal, each in numbered)), name


def codex_item(role, text):
    block = {"type": "output_text" if role == "assistant" else "input_text", "text": text}
    return line("response_item", type="message", role=role, content=[block])


def codex_event(role, text):
    kind = "agent_message" if role == "assistant" else "user_message"
    return line("event_msg", type=kind, message=text)


def codex_turn(asked, answered):
    return [
        codex_item("user", asked),
        codex_event("user", asked),
        codex_event("assistant", answered),
        codex_item("assistant", answered),
    ]


def claude_ai(*messages, id="a", **fields):
    heading = {"uuid": id, "name": "Trip", "created_at": "2026-01-02T03:04:05Z"}
    return heading | {"chat_messages": list(messages)} | fields


def chat_message(sender, text, *blocks, **fields):
    """A Claude.ai message, whose text is also its uuid."""
    content = [*blocks, {"type": "text", "text": text, "citations": []}]
    return {"uuid": text, "sender": sender, "text": text, "content": content} | fields


def sharegpt(*entries, **fields):
    return {"conversations": [{"from": who, "value": what} for who, what in entries]} | fields
