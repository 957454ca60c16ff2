"""What the model sees: summaries, limits and rewinds."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import turnlog
from tests.domain.dialect_samples import CALLS, assert_fit_to_send, conversation
from tests.domain.providers import PROVIDERS
from tests.support import assistant, call, converse, exchanges, result, system, user
from turnlog import Busy, Conflict, InvalidInput, LimitExceeded, NotFound
from turnlog.domain.dialects import UNKNOWN_OUTCOME

LEAD = [system("rules"), {"role": "developer", "content": "more rules"}]


@pytest.fixture
async def s(log):
    """The log, with a session "s" of two system messages and three turns."""
    await log.create_session("s")
    await log.append("s", LEAD)
    await converse(log, "s", "t1", "t2", "t3")
    return log


async def test_a_summary_stands_in_for_what_it_covers_and_deletes_nothing(s):
    await s.compact("s", user("first"), through_turn="t1")
    await s.compact("s", user("second"), through_turn="t2")
    context = [*LEAD, user("second"), *exchanges("t3")]
    assert await s.read.context("s") == context
    assert await s.read.context("s", limit=4) == context[:4]
    assert await s.read.transcript("s") == [*LEAD, *exchanges("t1", "t2", "t3")]


async def test_a_summary_is_recorded_once_and_only_for_an_ended_turn(s):
    assert (await s.compact("s", user("sum"), through_turn="t1")).created
    assert not (await s.compact("s", user("sum"), through_turn="t1")).created
    await s.admit_turn("s", "t4", user("running"))
    for summary, turn_id, refusal in [
        (user("another"), "t1", Conflict),
        (user("sum"), "t4", Busy),
        (user("sum"), "t9", NotFound),
        (call("a"), "t2", InvalidInput),
    ]:
        with pytest.raises(refusal):
            await s.compact("s", summary, through_turn=turn_id)


async def test_messages_added_while_the_summary_was_being_written_are_kept(s):
    await s.record("s", [user("q"), assistant("a")], turn_id="t4")
    baseline = await s.read.baseline("s")
    await s.record("s", [assistant("one more thing")], turn_id="t4")
    await converse(s, "s", "t5")
    await s.compact("s", user("sum"), through_turn="t4", baseline=baseline)
    expected = [*LEAD, user("sum"), assistant("one more thing"), *exchanges("t5")]
    assert await s.read.context("s") == expected


async def test_once_its_messages_are_cut_a_summary_gives_way_to_the_latest_that_applies(s):
    await s.compact("s", user("first"), through_turn="t1")
    await s.compact("s", user("third"), through_turn="t3")
    await s.branch("s", "t2", "shorter")
    await s.branch("s", "t3", "whole")
    await s.rewind("s", 1)
    await s.append("s", [assistant("other")])
    earlier = [*LEAD, user("first"), *exchanges("t2")]
    assert await s.read.context("s") == [*earlier, user("ask t3"), assistant("other")]
    assert await s.read.context("shorter") == earlier
    assert await s.read.context("whole") == [*LEAD, user("third")]


async def test_a_summary_of_a_part_that_has_changed_is_refused(s):
    baseline = await s.read.baseline("s")
    await s.rewind("s", 3)
    await s.append("s", [assistant("other")])
    for turn_id, read in [("t2", None), ("t2", baseline), ("t3", None)]:
        with pytest.raises(Conflict):
            await s.compact("s", user("sum"), through_turn=turn_id, baseline=read)
    assert (await s.compact("s", user("sum"), through_turn="t1", baseline=baseline)).created


async def test_a_summary_that_no_longer_applies_does_not_block_a_new_one(s):
    await s.record("s", [user("q"), assistant("old")], turn_id="t4")
    await s.compact("s", user("of old"), through_turn="t4", key="k")
    await s.rewind("s", 1)
    await s.record("s", [assistant("new")], turn_id="t4")
    assert not (await s.compact("s", user("of old"), through_turn="t4", key="k")).created
    with pytest.raises(Conflict):
        await s.compact("s", user("of old"), through_turn="t4")
    await s.compact("s", user("of new"), through_turn="t4", baseline=await s.read.baseline("s"))
    assert await s.read.context("s") == [*LEAD, user("of new")]


async def test_a_retry_sees_no_summary_that_the_replaced_turn_produced(s):
    await s.compact("s", user("before"), through_turn="t1")
    async with s.turn("s", "t4", user("ask t4")):
        await s.compact("s", user("made in t4"), through_turn="t2")
    await s.compact("s", user("covers t4"), through_turn="t4")
    await s.retry("s", "t4", "again")
    expected = [*LEAD, user("before"), *exchanges("t2", "t3"), user("ask t4")]
    assert await s.read.context("again") == expected


@pytest.mark.parametrize("dialect", CALLS)
async def test_no_limit_parts_a_call_from_its_results(log, dialect):
    messages = conversation(dialect)
    await log.create_session("s")
    await log.append("s", [system("rules"), *messages], group=True)
    for limit in range(len(messages) + 2):
        context = await log.read.context("s", limit=limit)
        assert_fit_to_send(context)
        assert len(context) <= limit
        assert context == [system("rules"), *context[1:]][:limit]
        assert len(context) < 2 or context[1] in (user("one"), user("two"))
    assert context == [system("rules"), *messages]


async def test_a_limit_reaches_back_past_any_number_of_orphan_results(s):
    await s.append("s", [result(f"x{n}") for n in range(40)])
    assert await s.read.context("s", limit=4) == [*LEAD, *exchanges("t3")]


async def test_the_context_is_repaired_once_a_turn_ends_and_the_transcript_never(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("\ud800"))
    await log.append("s", [result("orphan"), call("a")])
    assert await log.read.context("s") == [user("\ufffd"), call("a")]
    await log.finish_turn("s", "t", status="failed")
    assert await log.read.context("s") == [user("\ufffd"), call("a"), result("a", UNKNOWN_OUTCOME)]
    assert await log.read.transcript("s") == [user("\ud800"), result("orphan"), call("a")]


async def test_a_rewind_drops_messages_and_the_log_keeps_them(s):
    before = await s.read.position()
    await s.rewind("s", 3)
    assert await s.read.transcript("s") == [*LEAD, *exchanges("t1"), user("ask t2")]
    assert [turn.id for turn in await s.read.turns("s")] == ["t1", "t2"]
    assert await s.read.at(before).transcript("s") == [*LEAD, *exchanges("t1", "t2", "t3")]
    with pytest.raises(InvalidInput):
        await s.rewind("s", 6)


async def test_a_turn_that_goes_on_after_a_rewind_is_still_one_turn(log):
    await log.create_session("s")
    async with log.turn("s", "t", user("q")):
        await log.append("s", [assistant("wrong")])
        await log.rewind("s", 1)
        await log.append("s", [assistant("right")])
    assert [(t.id, t.start, t.end) for t in await log.read.turns("s")] == [("t", 0, 2)]
    await log.branch("s", "t", "b")
    assert await log.read.transcript("b") == [user("q"), assistant("right")]


@pytest.mark.parametrize("cut_by", ["branch", "rewind"])
async def test_a_retry_keeps_the_summary_that_the_replaced_turn_began_with(s, cut_by):
    async with s.turn("s", "t4", user("ask t4")):
        await s.compact("s", user("sum"), through_turn="t1")
    source = "b" if cut_by == "branch" else "s"
    await (s.branch("s", "t3", "b") if cut_by == "branch" else s.rewind("s", 1))
    await converse(s, source, "t5")
    await s.retry(source, "t5", "r")
    assert await s.read.context("r") == [*LEAD, user("sum"), *exchanges("t2", "t3"), user("ask t5")]


async def test_a_summary_never_parts_a_call_from_a_result_that_came_while_it_was_written(s):
    await s.record("s", [user("ask t4"), call("a")], turn_id="t4")
    baseline = await s.read.baseline("s")
    await s.record("s", [result("a")], turn_id="t4")
    with pytest.raises(Conflict, match="summarise again"):
        await s.compact("s", user("sum"), through_turn="t4", baseline=baseline)

    baseline = await s.read.baseline("s")
    await s.record("s", [call("b"), result("b")], turn_id="t4")
    await s.compact("s", user("sum"), through_turn="t4", baseline=baseline)
    assert await s.read.context("s") == [*LEAD, user("sum"), call("b"), result("b")]


async def test_a_limit_keeps_requests_for_approval_with_their_answers(s):
    asked = [{"type": "mcp_approval_request", "id": id} for id in "ab"]
    answered = [{"type": "mcp_approval_response", "approval_request_id": id} for id in "ab"]
    await s.append("s", asked + answered)
    assert await s.read.context("s", limit=6) == [*LEAD, user("ask t3")]
    assert await s.read.context("s", limit=7) == [*LEAD, user("ask t3"), *asked, *answered]


async def within(read, session_id, budget, count=lambda _: 1):
    return await read.context(session_id, budget=budget, count=count)


async def test_a_budget_holds_the_head_and_the_question_and_then_whole_turns(s):
    await s.compact("s", user("sum"), through_turn="t1")
    await s.admit_turn("s", "t4", user("ask t4"))
    head = [*LEAD, user("sum")]
    assert await within(s.read, "s", 7) == [*head, *exchanges("t3"), user("ask t4")]
    assert await within(s.read, "s", 4) == [*head, user("ask t4")]
    assert await within(s.read, "s", 1000, None) == await s.read.context("s")
    with pytest.raises(LimitExceeded):
        await within(s.read, "s", 3)
    with pytest.raises(InvalidInput, match="count failed"):
        await within(s.read, "s", 9, lambda message: message["tokens"])


async def test_a_long_turn_keeps_its_question_across_a_rewind_and_a_branch(s):
    steps = [m for n in range(20) for m in (call(f"c{n}"), result(f"c{n}"), user(f"note {n}"))]
    async with s.turn("s", "t4", user("ask t4")):
        await s.append("s", [*steps[:30], assistant("wrong")])
        await s.rewind("s", 1)
        await s.append("s", steps[30:])
        assert await within(s.read, "s", 6) == [*LEAD, user("ask t4"), *steps[-3:]]
    await s.branch("s", "t4", "b")
    assert await within(s.read, "b", 6) == [*LEAD, user("ask t4"), *steps[-3:]]
    await converse(s, "b", "t5")
    assert await within(s.read, "b", 64) == [*LEAD, *exchanges("t5")]
    assert await within(s.read, "b", 65) == [*LEAD, user("ask t4"), *steps, *exchanges("t5")]


@pytest.mark.parametrize("name", ["bedrock", "gemini", "adk", "langchain"])
async def test_a_result_opens_no_turn_and_an_unanswered_call_needs_recovery(log, name):
    provider = PROVIDERS[name]
    await log.create_session("s")
    exchange = [provider.user("one"), *provider.calls("a"), *provider.results("a")]
    await log.append("s", exchange * 2, group=True)
    assert [(turn.start, turn.end) for turn in await log.read.turns("s")] == [(0, 3), (3, 6)]
    await log.admit_turn("s", "t", provider.user("two"))
    await log.append("s", [*provider.calls("b", "c"), *provider.results("b")])
    await log.finish_turn("s", "t", status="failed")
    assert [row.facts["call_id"] for row in await log.read.recovery()] == ["c"]


@pytest.mark.parametrize("name", ["bedrock", "langchain"])
async def test_a_conversation_stored_under_format_1_gets_a_correct_context(tmp_path, name):
    """Release 1 wrote the file. It opened a turn at each Bedrock result, and knew no role of
    LangChain's. Each session has a system message and four turns, the last with a call open."""
    provider, path = PROVIDERS[name], tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("format_1_dialects.sql").read_text())
    async with turnlog.open(path) as log:
        stored = await log.read.transcript(name)
        whole = await log.read.context(name)
        assert whole[: len(stored) - 1] == stored[:-1] and UNKNOWN_OUTCOME in str(whole[-1])
        for size in range(2, len(whole) + 1):
            budgeted = await within(log.read, name, size)
            for sent in (budgeted, await log.read.context(name, limit=size)):
                provider.assert_fit_to_send(sent)
                assert sent[0] == stored[0]
            assert budgeted[1] in stored[1::4] and stored[13] in budgeted
        assert budgeted == whole
        assert (await log.read.verify()).ok
