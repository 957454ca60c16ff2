import pytest

from tests.adapters.importers.sources import lines, outcome, prompt, record, reply, texts, use
from tests.support import sql
from turnlog.adapters.importers.sources import claude_code
from turnlog.domain.dialects import answers_in

PARALLEL = [
    prompt("ask", None),
    reply("r1", "ask", use("a"), id="m", tokens=3),
    reply("r2", "r1", use("b"), id="m", tokens=3),
    outcome("from a", "r1", "a"),
    reply("r3", "r2", use("c"), id="m", tokens=40),
    record("progress", "p", "r3"),
    outcome("from c", "p", "c"),
    outcome("from b", "r2", "b"),
    reply("done", "from c", tokens=2),
]
DELEGATION = [
    prompt("ask", None),
    reply("r1", "ask", use("t", prompt="Look", subagent_type="scout", description="Looking")),
    outcome("found", "r1", "t", toolUseResult={"agentId": "x1"}),
    prompt("next", "found"),
]
AGENT = [
    prompt("Look", None, isSidechain=True, agentId="x1"),
    reply("seen", "Look", isSidechain=True, agentId="x1"),
]


def compaction(uuid, after):
    boundary = {"subtype": "compact_boundary", "logicalParentUuid": after}
    return [
        record("system", f"{uuid}-boundary", None, **boundary),
        prompt(uuid, f"{uuid}-boundary", isCompactSummary=True),
    ]


def assert_parallel_calls_are_whole(importer):
    assert importer.versions("s") == [["ask", "", "from a", "from c", "from b", "done"]]
    _, calls, results, _ = importer.read.context("s")
    assert [block["id"] for block in calls["content"]] == ["a", "b", "c"]
    assert [line["uuid"] for line in importer.notes("s")[1]["source"]] == ["r1", "r2", "r3"]
    assert calls.keys() == results.keys() == {"role", "content"}
    assert answers_in(results) == ["a", "c", "b"]
    assert importer.read.session("s").usage == {"output_tokens": 42}


def test_parallel_tool_calls_lose_no_result_and_make_no_version(importer):
    importer.take(lines(*PARALLEL))
    assert_parallel_calls_are_whole(importer)


def test_a_session_imported_after_every_line_ends_as_if_imported_once(importer_on_each_database):
    importer = importer_on_each_database
    for length in (*range(1, len(PARALLEL) + 1), 2):
        assert importer.take(lines(*PARALLEL[:length])).warnings == []
    assert_parallel_calls_are_whole(importer)


def test_order_comes_from_links(importer):
    importer.take(
        lines(reply("a2", "q2"), prompt("q2", "a1"), reply("a1", "q1"), prompt("q1", None))
    )
    assert importer.versions("s") == [["q1", "a1", "q2", "a2"]]


def test_a_record_whose_parent_is_missing_follows_the_one_before(importer):
    importer.take(lines(prompt("q1", "gone"), reply("a1", "q1"), prompt("q2", "gone too")))
    assert importer.versions("s") == [["q1", "a1", "q2"]]


@pytest.mark.parametrize(
    ("parent", "kept"), [(None, []), ("r3", ["ask", "", "from a", "from c", "from b"])]
)
def test_a_rewind_is_a_retry_that_keeps_all_results_before_it(importer, parent, kept):
    importer.take(lines(*PARALLEL, prompt("instead", parent)))
    assert importer.versions("s")[1:] == [[*kept, "instead"]]
    assert importer.said(importer.shown())[-1] == "instead"
    assert importer.read.catalog().items[0].usage == {"output_tokens": 42}


@pytest.mark.parametrize(
    "injected",
    [
        prompt("i", "a", isMeta=True),
        prompt("i", "a", "<command-name>/exit</command-name>"),
        prompt("i", "a", "<local-command-stdout>Bye</local-command-stdout>"),
        prompt("i", "a", [{"type": "text", "text": "[Request interrupted by user]"}]),
        prompt("i", "a", "<system-reminder>Be good</system-reminder>"),
    ],
)
def test_injected_text_is_kept_and_starts_no_turn(importer, injected):
    typed = prompt("t", "i", "<ide_selection>x = 1</ide_selection> Explain this")
    importer.take(lines(prompt("q", None), reply("a", "q"), injected, typed))
    assert [(turn.start, turn.end) for turn in importer.read.turns("s")] == [(0, 3), (3, 4)]


@pytest.mark.parametrize("gradually", [False, True])
def test_a_session_driven_by_a_slash_command_has_a_turn_usage_and_summary(importer, gradually):
    records = [prompt("c", None, "<command-name>/review</command-name>")]
    records += [prompt("Review it", "c", isMeta=True), reply("a1", "Review it", tokens=3)]
    records += [*compaction("summary", "a1"), reply("a2", "summary", tokens=4)]
    for length in range(1 if gradually else len(records), len(records) + 1):
        assert importer.take(lines(*records[:length])).skips == []
    assert [(turn.start, turn.end) for turn in importer.read.turns("s")] == [(1, 4)]
    assert importer.read.session("s").usage == {"output_tokens": 7}
    assert texts(importer.read.context("s")) == ["summary", "a2"]


@pytest.mark.parametrize("gradually", [False, True])
def test_summaries_become_compactions_even_in_the_middle_of_a_turn(importer, gradually):
    records = [prompt("q", None), reply("a1", "q"), *compaction("first", "a1")]
    records += [reply("a2", "first"), *compaction("second", "a2"), reply("a3", "second")]
    for length in range(1 if gradually else len(records), len(records) + 1):
        assert importer.take(lines(*records[:length])).skips == []
    assert importer.versions("s") == [["q", "a1", "a2", "a3"]]
    assert texts(importer.read.context("s")) == ["second", "a3"]


def test_a_turn_whose_reply_was_unfinished_can_be_summarised_later(importer):
    importer.take(lines(*PARALLEL[:2]))
    told = importer.take(lines(*PARALLEL, *compaction("summary", "done"), prompt("q", "summary")))
    assert (told.skips, texts(importer.read.context("s"))) == ([], ["summary", "q"])


def test_a_summary_that_was_rewound_in_the_log_comes_again_with_its_messages(importer):
    content = lines(*PARALLEL, *compaction("summary", "done"), prompt("q", "summary"))
    importer.take(content)
    importer.log.rewind("s", 2)
    assert importer.take(content).counts == {"extended": 1}
    assert texts(importer.read.context("s")) == ["summary", "q"]


def test_replacing_the_metadata_does_not_bring_a_summary_in_again(importer):
    content = lines(*PARALLEL, *compaction("summary", "done"), prompt("q", "summary"))
    importer.take(content)
    importer.log.update_session("s", metadata={})
    assert importer.take(content).skips == []
    (value,) = importer.read.state("s")
    assert value.value["isCompactSummary"] and value.version < importer.read.session("s").version


def test_a_summary_after_a_rewind_reaches_only_the_new_version(importer):
    records = [prompt("q1", None), reply("a1", "q1"), prompt("q2", "a1")]
    importer.take(lines(*records, *compaction("summary", "a1"), prompt("q3", "summary")))
    assert texts(importer.read.context("s")) == ["q1", "a1", "q2"]
    assert texts(importer.read.context(importer.shown())) == ["summary", "q3"]


def test_a_summary_with_nothing_before_it_is_a_message(importer):
    importer.take(lines(*compaction("summary", "elsewhere"), prompt("q", "summary")))
    assert texts(importer.read.context("s")) == ["summary", "q"]


@pytest.mark.parametrize(
    "name", ["00000000-1111-4111-8111-111111111111", "ffffffff-1111-4111-8111-111111111111", "z"]
)
def test_a_resumed_session_is_whole_and_leaves_the_earlier_one_its_id(importer, name):
    earlier_id = "11111111-1111-4111-8111-111111111111"
    said = [prompt("q1", None), reply("a1", "q1"), *compaction("sum", "a1"), prompt("q2", "sum")]
    earlier = [each | {"sessionId": earlier_id} for each in said]
    importer.write(lines(*earlier), f"{earlier_id}.jsonl")
    importer.write(lines(*earlier[2:], reply("a2", "q2", sessionId=name)), f"{name}.jsonl")
    told = importer.run_twice(importer.folder)
    assert (told.counts, told.warnings) == ({"imported": 2}, [])
    assert importer.versions(earlier_id) == [["q1", "a1", "q2"]]
    assert texts(importer.read.context(name)) == ["sum", "q2", "a2"]


def test_unrelated_sessions_that_were_joined_in_one_file_stay_apart(importer):
    importer.take(lines(prompt("q1", None), prompt("q2", None, sessionId="t")))
    assert (importer.versions("s"), importer.versions("t")) == ([["q1"]], [["q2"]])


def test_other_records_become_metadata_and_a_summary_line_the_title(importer):
    others = [{"type": "summary", "summary": "Trip", "leafUuid": "q"}, {"type": "of next year"}]
    importer.take(lines(*others, prompt("q", None)))
    session = importer.read.session("s")
    assert (session.title, session.metadata["records"], session.messages) == ("Trip", others, 1)


def test_the_first_prompt_is_the_title_until_the_session_gets_one(importer):
    importer.take(lines(*PARALLEL))
    assert importer.read.session("s").title == "ask"
    importer.take(lines(*PARALLEL, {"type": "custom-title", "customTitle": "Mine"}))
    assert importer.read.session("s").title == "Mine"


def test_records_that_metadata_has_no_room_for_are_reported(importer, monkeypatch):
    monkeypatch.setattr(claude_code, "OTHER_RECORDS_BYTES", 10)
    assert "Left out: 1" in importer.take(lines(*PARALLEL)).warnings[0]


@pytest.mark.parametrize("where", ["s.jsonl", "agent-x1.jsonl", "s/subagents/agent-x1.jsonl"])
@pytest.mark.parametrize("named", ["s.jsonl", "."])
def test_a_sub_agent_becomes_a_child_of_the_turn_that_called_it(importer, where, named):
    importer.write(lines(*DELEGATION), "s.jsonl")
    importer.write(lines(*(DELEGATION if where == "s.jsonl" else []), *AGENT), where)
    assert importer.run_twice(importer.folder / named).counts == {"imported": 1}
    (child,) = importer.read.children("s")
    assert (child.agent, child.title) == ("scout", "Looking")
    assert child.parent_turn_id == importer.read.turns("s")[0].id
    assert importer.said(child.id) == ["Look", "seen"]
    assert importer.said("s") == ["ask", "", "found", "next"]


def test_inline_sub_agents_without_ids_are_told_apart_by_their_links(importer):
    side = {"isSidechain": True}
    calls = [reply(f"r{p}", "ask", use(p, prompt=p, description=p), id="m") for p in "AB"]
    inline = [prompt(p, None, **side) for p in "AB"] + [reply(p * 2, p, **side) for p in "BA"]
    importer.take(lines(prompt("ask", None), *calls, *inline))
    found = {child.title: importer.said(child.id) for child in importer.read.children("s")}
    assert found == {"A": ["A", "AA"], "B": ["B", "BB"]}


def test_a_sub_agent_imported_first_is_joined_by_its_parent_later(importer):
    importer.take(lines(*AGENT), "one/agent-x1.jsonl")
    assert importer.take(lines(*DELEGATION), "two/s.jsonl").counts == {"extended": 1}
    assert [session.messages for session in importer.read.sessions()] == [4, 2]


def test_a_tools_saved_output_is_no_conversation_unless_it_is_named(importer):
    session_id = "11111111-1111-4111-8111-111111111111"
    importer.write(lines(prompt("q", None, sessionId=session_id)), f"{session_id}.jsonl")
    output = importer.write([{"role": "admin"}], f"{session_id}/tool-results/toolu_1.txt")
    told = importer.run(importer.folder)
    assert told.counts == {"imported": 1} and "toolu_1.txt: Passed over" in told.warnings[0]
    assert importer.run(output).counts == {"imported": 1}


def test_a_deleted_child_is_not_brought_back(importer):
    importer.take(lines(*DELEGATION[:3], *AGENT))
    importer.log.delete("s-agent-x1")
    assert importer.take(lines(*DELEGATION, *AGENT)).messages == 1
    assert importer.read.children("s") == []


def test_a_message_that_the_log_refuses_is_named_by_its_line(importer):
    told = importer.run(importer.write(lines(*DELEGATION, reply("a", "next", tokens=float("nan")))))
    assert "line 5: Message 5" in told.skips[0] and "['output_tokens'] is nan" in told.skips[0]
    assert importer.read.position() == 0


def test_a_damaged_line_costs_only_itself(importer):
    importer.write(lines(*DELEGATION), "s.jsonl")
    importer.write(lines(AGENT[0]) + "{oops\n" + lines(AGENT[1]), "agent-x1.jsonl")
    told = importer.run_twice(importer.folder)
    assert told.failed and "agent-x1.jsonl, line 2: It is not valid JSON" in told.warnings[0]
    assert importer.said("s-agent-x1") == ["Look", "seen"]


def test_a_whole_record_is_found_wherever_the_one_ahead_of_it_was_torn(importer):
    torn = lines(reply("lost", "q", use("t")))
    for length in range(1, len(torn) - 1, 7):
        text = (
            lines(prompt("q", None)) + torn[:length] + lines(reply("a", "lost"), prompt("b", "a"))
        )
        told = importer.run(importer.write(text))
        assert told.failed and len(told.warnings) == 1 and "line 2" in told.warnings[0]
        assert importer.versions("s") == [["q", "a", "b"]]


def queue(operation, **fields):
    return {"type": "queue-operation", "operation": operation, "sessionId": "s"} | fields


ENQUEUE = queue("enqueue", content="also")
ABSORB = queue("remove", reason="absorbed_mid_turn")
ATTACHED = record("attachment", "at", "r", attachment={"type": "queued_command", "prompt": "also"})


@pytest.mark.parametrize(
    "told_by", [[ABSORB], [ABSORB | {"content": "also"}], [ABSORB, ATTACHED], [ATTACHED, ABSORB]]
)
def test_a_prompt_typed_mid_turn_is_there_once_however_it_was_recorded(importer, told_by):
    records = [prompt("q", None), reply("c", "q", use("t")), ENQUEUE, outcome("r", "c", "t")]
    records += [*told_by, reply("a", "at" if ATTACHED in told_by else "r")]
    for length in range(4, len(records) + 1):
        told = importer.take(lines(*records[:length]))
    assert (told.warnings, importer.versions("s")) == ([], [["q", "", "r", "also", "a"]])


def test_an_absorbed_prompt_waits_for_the_results_of_open_calls(importer):
    importer.take(lines(*PARALLEL[:2], ENQUEUE, ABSORB, *PARALLEL[2:]))
    assert importer.versions("s") == [["ask", "", "from a", "from c", "from b", "also", "done"]]


@pytest.mark.parametrize(
    "stray", [ENQUEUE, {"type": "of next year", "message": {"role": "user", "content": "also"}}]
)
def test_words_that_are_in_no_message_are_reported(importer, stray):
    told = importer.take(lines(prompt("q", None), stray))
    assert "line 2: Its text is in no message" in told.warnings[0]
    assert importer.take(lines(prompt("q", None), stray, prompt("also", "q"))).warnings == []


def test_another_message_under_a_used_uuid_is_kept(importer):
    importer.take(lines(prompt("q", None), reply("a", "q"), prompt("a", "a", "again")))
    assert importer.versions("s") == [["q", "a", "again"]]


@pytest.mark.parametrize("gradually", [False, True])
@pytest.mark.parametrize(
    ("uuids", "kept"),
    [
        (["q2", "c", "r"], ["q2", "", "r"]),
        (["r"], ["", "r"]),
        (["unknown"], []),
    ],
)
def test_a_compaction_keeps_what_it_lists_and_a_result_its_call(importer, uuids, kept, gradually):
    records = [prompt("q1", None), reply("a1", "q1"), prompt("q2", "a1")]
    records += [reply("c", "q2", use("t")), outcome("r", "c", "t")]
    if gradually:
        importer.take(lines(*records))
    boundary, summary = compaction("sum", "r")
    boundary["compactMetadata"] = {"preservedMessages": {"anchorUuid": "sum", "uuids": uuids}}
    importer.take(lines(*records, boundary, summary, reply("a2", "sum")))
    assert texts(importer.read.context("s")) == ["sum", *kept, "a2"]


def test_a_slash_command_after_a_rewind_is_a_version_once_it_is_answered(importer):
    command = prompt("c", "a1", "<command-name>/review</command-name>")
    records = [prompt("q1", None), reply("a1", "q1"), prompt("q2", "a1"), command]
    importer.take(lines(*records, reply("a2", "c")))
    assert [said[-1] for said in importer.versions("s")] == ["q2", "a2"]


def test_a_late_result_of_an_abandoned_version_does_not_list_it(importer):
    records = [prompt("q1", None), reply("c", "q1", use("t")), prompt("q2", None), reply("a", "q2")]
    importer.take(lines(*records, outcome("late", "c", "t")))
    assert importer.said(importer.shown()) == ["q2", "a"]


def test_a_session_of_only_a_working_sub_agent_has_its_task_as_the_title(importer):
    importer.take(lines(*AGENT), "agent-x1.jsonl")
    assert importer.read.session("s").title == "Look"


def test_a_replys_model_is_in_its_notes(importer):
    answer = reply("a", "q")
    answer["message"]["model"] = "claude-x"
    importer.take(lines(prompt("q", None), answer))
    assert [notes.get("model") for notes in importer.notes("s")] == [None, "claude-x"]


def test_a_session_that_starts_with_a_skill_is_titled_by_the_typed_command(importer):
    typed = "<command-name>/tidy</command-name>\n<command-args>the top shelf</command-args>"
    skill = prompt("2", "1", "Base directory for this skill: /w", isMeta=True)
    importer.take(lines(prompt("1", None, typed), skill, reply("3", "2"), prompt("4", "3")))
    assert importer.read.session("s").title == "/tidy the top shelf"


def test_a_redacted_prompt_is_in_no_title_or_record_even_as_the_session_grows(importer, tmp_path):
    secret = "My card is 4111. " * 20
    records = [prompt("q", None), reply("a", "q"), queue("enqueue", content=secret)]
    importer.take(lines(*records))
    records += [queue("dequeue"), prompt("r", "a", secret), reply("b", "r")]
    records.append({"type": "last-prompt", "lastPrompt": secret[:200] + "…", "sessionId": "s"})
    importer.take(lines(*records))
    importer.log.redact("s", importer.read.entries("s")[2].id)
    importer.take(lines(*records, prompt("more", "b"), {"type": "tag"}))
    assert importer.said("s") == ["q", "a", "[redacted]", "b", "more"]
    assert "card is" not in str(sql(str(tmp_path / "log.db"), "SELECT json FROM turnlog_bodies"))


def test_a_title_that_was_redacted_with_its_prompt_does_not_return_as_the_session_grows(importer):
    records = [prompt("q", None, "My card is 4111"), reply("a", "q")]
    importer.take(lines(*records))
    assert importer.read.session("s").title == "My card is 4111"
    importer.log.redact("s", importer.read.entries("s")[0].id)
    importer.take(lines(*records, prompt("more", "a")))
    assert importer.said("s") == ["[redacted]", "a", "more"]
    assert "4111" not in str(importer.read.events(bodies=True))
