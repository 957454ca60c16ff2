import pytest

from tests.adapters.importers.sources import (
    codex_event,
    codex_item,
    codex_turn,
    line,
    lines,
    meta,
    texts,
)
from turnlog.adapters.importers.formats import Format
from turnlog.adapters.importers.sources import codex_thread

ENVIRONMENT = "<environment_context>tools</environment_context>"


def tokens(total, last=None):
    info = {"total_token_usage": {"output_tokens": total}}
    info["last_token_usage"] = {"output_tokens": last or total}
    return line("event_msg", type="token_count", info=info)


def calling(output):
    return [
        line("response_item", type="function_call", call_id="c", name="f", arguments="{}"),
        line("response_item", type="function_call_output", call_id="c", output=output),
    ]


ROLLOUT = [
    meta(),
    codex_item("user", ENVIRONMENT),
    codex_item("user", "q1"),
    codex_event("user", "q1"),
    line("turn_context", model="gpt-x"),
    line("response_item", type="ghost_snapshot"),
    *(line("event_msg", type="agent_reasoning", text=text) for text in ("Hm", "So")),
    line("response_item", type="reasoning", summary=[{"text": "Hm"}, {"text": "So"}]),
    *calling("out"),
    tokens(5),
    tokens(5),
    codex_event("assistant", "a1"),
    codex_item("assistant", "a1"),
    tokens(7),
    codex_event("user", "q2"),
    codex_item("user", "q2"),
    codex_item("assistant", "a2"),
    codex_event("assistant", "a2"),
    tokens(10),
]


@pytest.mark.parametrize("gradually", [False, True])
def test_items_come_in_once_as_they_are_with_their_turns_usage_and_model(importer, gradually):
    for length in range(3 if gradually else len(ROLLOUT), len(ROLLOUT) + 1):
        assert importer.take(lines(*ROLLOUT[:length])).warnings == []
    items = [each["payload"] for each in ROLLOUT if each["type"] == "response_item"]
    assert importer.read.context("x") == [i for i in items if i["type"] != "ghost_snapshot"]
    assert len(importer.versions("x")) == 1
    turns = [(turn.start, turn.usage["output_tokens"]) for turn in importer.read.turns("x")]
    assert turns == [(1, 7), (6, 3)]
    models = [notes.get("model") for notes in importer.notes("x")]
    assert models == [None, None, "gpt-x", "gpt-x", None, "gpt-x", None, "gpt-x"]
    session = importer.read.session("x")
    assert (session.title, session.origin, session.metadata["cwd"]) == ("q1", "codex", "/project")


def test_an_event_with_no_item_is_a_message_even_if_other_text_contains_it(importer):
    events = [codex_event("user", "ls"), codex_event("assistant", "Done")]
    importer.take(lines(*ROLLOUT[:2], *events, *codex_turn("ls", "Done")))
    assert importer.said("x") == [ENVIRONMENT, "ls", "Done", "ls", "Done"]
    assert importer.read.session("x").turns == 2


def test_user_text_with_no_event_starts_no_turn_unless_the_file_has_no_events(importer):
    said = [codex_item("user", text) for text in (ENVIRONMENT, "Plain")]
    importer.take(lines(meta(), *said, *codex_turn("q", "a")))
    importer.take(lines(meta("y"), *said, codex_item("assistant", "a")))
    assert [[turn.start for turn in importer.read.turns(id)] for id in "xy"] == [[2], [1]]


def test_usage_is_neither_inherited_nor_lost_when_the_total_restarts(importer):
    first, second = codex_turn("q1", "a1"), codex_turn("q2", "a2")
    importer.take(lines(meta(), *first, tokens(900, last=8.0), *second, tokens("3")))
    assert importer.read.session("x").usage == {"output_tokens": 11}


def test_an_aborted_turn_leaves_a_context_that_is_fit_to_send(importer):
    aborted = line("event_msg", type="turn_aborted", reason="interrupted")
    importer.take(lines(meta(), *ROLLOUT[2:4], calling("")[0], aborted, *codex_turn("q2", "a2")))
    assert "outcome of this tool call is unknown" in texts(importer.read.context("x"))[2]
    assert importer.notes("x")[2]["source"]["before"] == [aborted]


SEALED = {"type": "compaction", "encrypted_content": "abc"}


@pytest.mark.parametrize(
    ("payload", "summary"),
    [
        ({"message": "So far"}, codex_item("user", "So far")["payload"]),
        ({"message": "", "replacement_history": [ROLLOUT[2]["payload"], SEALED]}, SEALED),
    ],
)
def test_a_compacted_line_is_a_compaction(importer, payload, summary):
    compacted = line("compacted", **payload)
    importer.take(lines(meta(), *codex_turn("q1", "a1"), compacted, *codex_turn("q2", "a2")))
    first, *rest = importer.read.context("x")
    assert (first, texts(rest)) == (summary, ["q2", "a2"])


def test_a_rollback_makes_a_version_even_if_the_same_is_asked_again(importer):
    start = [meta(), *codex_turn("q1", "a1"), *codex_turn("q2", "a2")]
    back = line("event_msg", type="thread_rolled_back", num_turns=1)
    importer.take(lines(*start, back, *codex_turn("q2", "again")))
    assert importer.versions("x") == [["q1", "a1", "q2", "a2"], ["q1", "a1", "q2", "again"]]
    assert importer.said(importer.shown())[-1] == "again"


@pytest.mark.parametrize("turns", [1, 2])
def test_a_rollback_at_the_end_drops_its_turns_from_the_shown_version(importer, turns):
    start = [meta(), *codex_turn("q1", "a1"), *codex_turn("q2", "a2")]
    back, kept = line("event_msg", type="thread_rolled_back", num_turns=turns), ["q1", "a1"]
    kept = kept[: 4 - 2 * turns]
    importer.take(lines(*start))
    assert importer.take(lines(*start, back)).counts == {"extended": 1}
    assert texts(importer.read.context(importer.shown())) == kept
    importer.take(lines(*start, back, ROLLOUT[1], *codex_turn("q3", "a3")))
    assert importer.versions("x") == [["q1", "a1", "q2", "a2"], [*kept, ENVIRONMENT, "q3", "a3"]]
    assert importer.take(lines(*start, back)).counts == {"already_there": 1}


PARENT = [meta(), *ROLLOUT[2:4], *calling('{"agent_id": "kid"}'), *codex_turn("q2", "a2")]
CHILD = [meta("kid", parent_thread_id="x", agent_role="scout"), *codex_turn("task", "did")]


@pytest.mark.parametrize("named", ["sessions", "sessions/2026/01/31/rollout-x.jsonl"])
def test_sub_agents_become_children_of_the_turn_that_spawned_them(importer, named):
    spawned = {"subagent": {"thread_spawn": {"parent_thread_id": "kid"}}}
    grandchild = [meta("grandchild", source=spawned), *codex_turn("part", "done")]
    importer.write(lines(*PARENT), "sessions/2026/01/31/rollout-x.jsonl")
    importer.write(lines(*CHILD), "sessions/2026/02/01/rollout-b.jsonl")
    importer.write(lines(*grandchild), "sessions/2026/02/01/rollout-a.jsonl")
    told = importer.run_twice(importer.folder / named)
    assert (told.counts, told.warnings) == ({"imported": 1}, [])
    (child,) = importer.read.children("x")
    assert (child.agent, child.parent_turn_id) == ("scout", importer.read.turns("x")[0].id)
    assert [each.id for each in importer.read.children("kid")] == ["grandchild"]


def test_a_sub_agent_imported_first_is_joined_by_its_parent_later(importer):
    assert "whose rollout is not here" in importer.take(lines(*CHILD)).warnings[0]
    assert importer.take(lines(*PARENT)).counts == {"extended": 1}
    assert [(each.id, each.messages) for each in importer.read.sessions()] == [("kid", 2), ("x", 5)]
    assert importer.read.session("x").title == "q1"


def test_a_rollout_in_which_nobody_spoke_is_no_conversation(importer):
    assert importer.take(lines(*ROLLOUT[:2])).counts == {"unused": 1}


def test_damaged_and_unknown_lines_are_named(importer):
    unknown = line("of next year", content="Hello")
    told = importer.take(lines(meta(), unknown) + '{"timest' + lines(*codex_turn("q", "a")))
    assert told.failed and importer.said("x") == ["q", "a"]
    assert "line 3: It is not valid JSON" in told.warnings[0]
    assert "line 2: A line of the unknown type" in told.warnings[1]


@pytest.mark.parametrize(
    ("events", "parts"),
    [
        (["One", "Two"], ["One", "Two"]),
        (["Done."], ["Done.\n<oai-mem-citation>notes.md</oai-mem-citation>"]),
        (["First\nLast"], ["First\n<proposed_plan>\nSteps\n</proposed_plan>\nLast"]),
    ],
)
def test_a_reply_comes_in_once_though_its_events_show_it_differently(importer, events, parts):
    content = [{"type": "output_text", "text": text} for text in parts]
    item = line("response_item", type="message", role="assistant", content=content)
    shown = [codex_event("assistant", text) for text in events]
    if len(shown) == 1:
        importer.take(lines(meta(), *ROLLOUT[2:4], *shown))
    importer.take(lines(meta(), *ROLLOUT[2:4], *shown, item))
    assert importer.transcripts() == [[ROLLOUT[2]["payload"], item["payload"]]]
    assert len(importer.versions("x")) == 1


def test_a_long_turn_is_paired_without_comparing_everything(importer, monkeypatch):
    compared, repeats = [], codex_thread._repeats
    monkeypatch.setattr(codex_thread, "_repeats", lambda *two: compared.append(0) or repeats(*two))
    steps = []
    for text in (f"Step {number}." for number in range(100)):
        steps.append(line("event_msg", type="agent_reasoning", text=text))
        steps.append(line("response_item", type="reasoning", summary=[{"text": text}]))
    assert importer.run(importer.write(lines(meta(), *ROLLOUT[2:4], *steps))).messages == 101
    assert len(compared) < 300


def test_a_redacted_reply_is_left_in_no_other_messages_notes(importer):
    done = line("event_msg", type="task_complete", last_agent_message="My secret")
    importer.take(lines(meta(), *codex_turn("q1", "My secret"), done, *codex_turn("q2", "a2")))
    importer.log.redact("x", importer.read.entries("x")[1].id)
    assert "My secret" not in str(importer.read.events(bodies=True))


ITEMS = [each["payload"] for each in (*ROLLOUT[1:3], *calling("out"), codex_item("assistant", "a"))]
EARLY = lines(
    {"id": "x", "timestamp": "2025-08-08T14:38:57Z", "instructions": None, "cwd": "/w"},
    *(each for item in ITEMS for each in ({"record_type": "state"}, item)),
)


def test_an_early_rollout_without_wrappers_is_read_as_one(importer):
    assert importer.take(EARLY).warnings == []
    session = importer.read.session("x")
    assert (session.origin, session.title, session.turns) == ("codex", "q1", 1)
    assert importer.read.context("x") == ITEMS


def test_an_early_rollout_that_came_in_as_chat_messages_is_not_doubled_or_revived(importer):
    importer.take(EARLY, format=Format.CHAT)
    assert importer.take(EARLY).counts == {"already_there": 1}
    importer.log.purge(importer.shown())
    assert importer.take(EARLY).counts == {"deleted": 1}


def test_a_sub_agent_that_is_in_two_folders_comes_in_once(importer):
    importer.write(lines(*PARENT), "rollout-x.jsonl")
    importer.write(lines(*CHILD[:3]), "backup/rollout-kid.jsonl")
    importer.write(lines(*CHILD), "sessions/rollout-kid.jsonl")
    importer.run_twice(importer.folder)
    assert [(child.id, child.messages) for child in importer.read.children("x")] == [("kid", 2)]
