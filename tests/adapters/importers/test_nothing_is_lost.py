"""Every text of a generated source is in some transcript, or a warning names its record."""

import json
import random
import re
from itertools import pairwise

import pytest

from tests.adapters.importers import sources as make
from tests.faults.mutations import examples
from tests.faults.test_fuzzing_importers import as_array, as_database, as_lines
from tests.support import assistant, call, result, system, user


class Writer(random.Random):
    """Makes random choices, and texts that are all different."""

    count = 0

    def text(self):
        self.count += 1
        return f"text{self.count}."

    def some(self):
        return range(self.randint(1, 14))

    def chat_message(self):
        kind = self.choice([user, user, assistant, assistant, system, result, call])
        if kind is call:
            return call("c") | {"content": self.text()}
        return result("c", self.text()) if kind is result else kind(self.text())

    def parent(self, ids, *others):
        """Most often the record before, and otherwise any."""
        return ids[-1] if ids and self.random() < 0.6 else self.choice([*ids, *others])


def chat(w):
    def conversation():
        messages = [w.chat_message() for _ in w.some()]
        messages[0]["role"] = w.choice([str.title, str.lower])(messages[0]["role"])
        return {"messages": messages} | ({"system": w.text()} if w.random() < 0.5 else {})

    return as_lines([conversation(), conversation()])


def chatgpt(w):
    def content():
        return w.choice(
            [
                {"content_type": "text", "parts": [w.text(), f"\ue200cite\ue202x\ue201{w.text()}"]},
                {"content_type": "code", "text": w.text()},
                {"content_type": "thoughts", "thoughts": [{"summary": w.text()}]},
                {"content_type": "reasoning_recap", "content": w.text()},
                {"content_type": "user_editable_context", "user_profile": w.text()},
                {"parts": [{"content_type": "audio_transcription", "text": w.text()}]},
            ]
        )

    nodes = []
    for number in w.some():
        fields = {"content": content(), "recipient": w.choice(["all", "all", "python"])}
        role = w.choice(["user", "assistant", "tool", "system"])
        nodes.append((f"n{number}", w.parent([n[0] for n in nodes], "root"), role, fields))
    return as_array([make.chatgpt(*nodes, current=w.choice(nodes)[0])])


def claude_code(w):
    records, ids = [make.prompt("first", None, w.text())], ["first"]
    for number in w.some():
        link = w.choice([f"n{number}"] * 9 + ids[:1]), w.parent(ids, None, "gone")
        queued = {"type": "queue-operation", "sessionId": "s", "content": w.text()}
        boundary = {"subtype": "compact_boundary", "logicalParentUuid": link[1]}
        boundary["compactMetadata"] = {"preservedSegment": {"headUuid": w.choice(ids)}}
        attachment = {"type": "queued_command", "prompt": w.text()}
        records += w.choice(
            [
                [make.prompt(*link, w.text())],
                [make.prompt(*link, w.text(), isSidechain=True)],
                [make.prompt(*link, f"<bash-input>{w.text()}</bash-input>")],
                [make.prompt(*link, [{"type": "tool_result", "content": w.text()}])],
                [make.reply(*link, {"type": "text", "text": w.text()})],
                [make.reply(*link, make.use("t", prompt=w.text()), id="m")],
                [make.record("tool_result", *link, message={"parts": [{"text": w.text()}]})],
                [make.record("attachment", *link, attachment=attachment)],
                [
                    queued | {"operation": "enqueue"},
                    queued | {"operation": "remove", "reason": "absorbed_mid_turn"},
                ],
                [
                    make.record("system", f"b{number}", None, **boundary),
                    make.prompt(link[0], f"b{number}", "So far", isCompactSummary=True),
                ],
                [w.choice(records[:1] + [each for each in records if "uuid" in each])],
            ]
        )
        ids.append(link[0])
    records.append(queued | {"operation": "enqueue", "content": w.text()})
    return b"".join(as_lines([each])[: w.choice([None] * 9 + [-1])] for each in records)


def codex(w):
    return as_lines([make.meta(), *codex_records(w)])


def codex_records(w):
    records = [*make.codex_turn(w.text(), w.text())]
    for _ in w.some():
        said = w.choice(["user", "assistant"]), w.text()
        item, event = make.codex_item(*said), make.codex_event(*said)
        records += w.choice(
            [
                [item],
                [event],
                [item, event],
                [event, item],
                [make.line("event_msg", type="agent_reasoning", text=w.text())],
                [make.line("response_item", type="function_call", arguments=w.text())],
                [make.line("response_item", type="function_call_output", output=w.text())],
                [make.line("event_msg", type="thread_rolled_back", num_turns=w.randint(0, 3))],
                [make.line("compacted", message="So far")],
                [make.line("of next year", content=w.text())],
            ]
        )
    return records


def claude_ai(w):
    messages = []
    for _ in w.some():
        blocks = [
            {"type": "thinking", "thinking": w.text()},
            {"type": "tool_use", "name": "f", "input": {"code": w.text()}},
            {"type": "tool_result", "content": [{"type": "knowledge", "title": w.text()}]},
            {"type": "voice_note", "text": w.text()},
        ]
        message = make.chat_message(
            w.choice(["human", "assistant"]), w.text(), *w.sample(blocks, w.randint(0, 3))
        )
        message |= w.choice(
            [{}, {"content": []}, {"attachments": [{"extracted_content": w.text()}]}]
        )
        message["parent_message_uuid"] = w.parent([each["uuid"] for each in messages], None, "gone")
        messages.append(message)
    w.shuffle(messages)
    return as_array([make.claude_ai(*messages)])


def sharegpt(w):
    def entry():
        extras = [{}, {"why": w.text()}]
        called = json.dumps({"name": "f", "arguments": {"a": w.text()}} | w.choice(extras))
        speaker = w.choice(["human", "gpt", "system", "function_call", "observation", "judge"])
        return speaker, w.choice([w.text(), called])

    heading = w.choice([{}, {"system": w.text()}, {"chosen": w.text(), "rejected": w.text()}])
    return as_array([make.sharegpt(*(entry() for _ in w.some()), **heading)])


def docker_agent(w, depth=0):
    session_id, items = f"d{w.count}", [{"message": {"message": user(w.text())}}]
    for _ in w.some():
        if depth < 2 and w.random() < 0.15:
            items.append({"sub_session": json.loads(docker_agent(w, depth + 1))})
        elif w.random() < 0.15:
            items.append({"summary": "So far", "first_kept_entry": w.randint(0, 9)})
        else:
            items.append({"message": {"implicit": w.random() < 0.2, "message": w.chat_message()}})
    return as_array({"id": session_id, "created_at": 1, "messages": items})


def openai_agents(w):
    rows, links, branches = [], [], {"main": []}
    for number in w.some():
        rows.append([number, "s", w.choice([w.chat_message()] * 9 + ["{" + w.text()]), None])
        name = w.choice([*branches, *branches, f"b{number}"])
        branches.setdefault(name, branches["main"][: w.randint(0, 3)])
        branches[name] += [number] if w.random() < 0.9 else []
    for name, ids in branches.items():
        links += [["s", name, id, len(links) + rank] for rank, id in enumerate(ids)]
    structure = ["session_id", "branch_id", "message_id", "sequence_number"]
    tables = {
        "agent_sessions": [["session_id", "created_at"]],
        "agent_messages": [["id", "session_id", "message_data", "created_at"], *rows],
        "message_structure": [structure, *links],
    }
    return as_database(tables), {f"row {row[0]}:": json.dumps(row) for row in rows}


@pytest.mark.parametrize(
    "generate",
    [chat, chatgpt, claude_ai, claude_code, codex, docker_agent, openai_agents, sharegpt],
)
def test_every_text_is_in_a_transcript_or_named_in_a_warning(generate, importer_in_memory):
    for seed in range(examples(10)):
        data = generate(Writer(seed))
        if isinstance(data, tuple):
            data, records = data
        else:
            records = {f"line {n}:": line for n, line in enumerate(data.decode().splitlines(), 1)}
        with importer_in_memory() as importer:
            told = importer.take(data)
            stored = [importer.read.transcript(each.id) for each in importer.read.sessions()]
        assert told.skips == [], seed
        named = [text for place, text in records.items() if place in "\n".join(told.warnings)]
        written, found = (
            set(re.findall(r"text\d+\.", str(each))) for each in (records, [stored, named])
        )
        assert written and written - found == set(), seed


@pytest.mark.parametrize("thread", ["x", "kid", "fork"])
def test_a_codex_thread_imports_alike_wherever_its_files_are_split(thread, importer_in_memory):
    def imported(w, files):
        with importer_in_memory() as importer:
            paths = [importer.write(*file) for file in files]
            paths.append(importer.write(files[0][0], "backup/" + files[0][1]))
            assert not importer.run_twice(*w.sample(paths, len(paths))).failed
            shown = {each.family_id: each.id for each in importer.read.catalog().items}
            ids = [thread] if thread == "kid" else [v.id for v in importer.read.family(thread)]
            found = [importer.read.transcript(id) for id in ids]
            found.append(importer.read.context(shown.get(thread, thread)))
        for path in paths:
            path.unlink()
        return found

    fields = {"parent_thread_id": "x"} if thread == "kid" else {}
    for seed in range(examples(8)):
        records, files, base = codex_records(w := Writer(seed)), [], None
        cuts = sorted(w.choices(range(len(records) + 1), k=w.randint(1, 3)))
        for number, (start, end) in enumerate(pairwise([0, *cuts, len(records)])):
            owner = "x" if thread == "fork" and number == 0 else thread
            id = f"r{number}" if number > (thread == "fork") else None
            files.append(make.rollout(records[start:end], owner, id, base, number + 1, **fields))
            base = id or owner, end + number + 1
        assert imported(w, files) == imported(w, [make.rollout(records, thread, **fields)]), seed
