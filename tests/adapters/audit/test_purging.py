"""A purge erases a session's text wherever it is stored, and spoils nothing else."""

import pytest

import turnlog
from tests.adapters.audit.traces import stored_bytes
from tests.support import assistant, call, converse, exchanges, result, sql, system, user
from turnlog.domain.values.jsontext import encode, fingerprint

pytestmark = pytest.mark.usefixtures("stock_sqlite")

ERASED = {"role": "user", "content": "[erased]", "erased": True}
PLACES = [
    *("title", "metadata", "renamed", "system", "input", "tool", "large", "usage", "retracted"),
    *("summary", "thought", "bound", "child", "retry", "draft", "rewound", "lead", "diverged"),
    *("typed", "conflict", "sending"),
]


def marked(place):
    return f"MARKER-{place}."


async def mark_every_place(log):
    """Returns the digests that the log has taken of the text, too."""
    m = marked
    await log.create_session("s", title=m("title"), metadata={m("metadata"): m("metadata")})
    await log.update_session("s", title=m("renamed"))
    await log.append("s", [system(m("system"))])
    await log.admit_turn("s", "t1", user(m("input")))
    await log.append("s", [call("c"), result("c", m("tool")), assistant(m("large") * 3000)])
    await log.admit_turn("s", "t2", user(m("retracted")), queue=True)
    await log.retract_turn("s", "t2")
    await log.finish_turn("s", "t1", usage={"tokens": 3, "model": m("usage")})
    await log.compact("s", user(m("summary")), through_turn="t1")
    await log.think("s", m("thought"), agent="a")
    await log.think("never stored", m("bound"), agent="a", root_id="s")
    await log.spawn_child("s", "child", title=m("child"))
    await log.retry("s", "t1", "again", message=user(m("retry")))
    await log.copy_for_retry("s", "t1", "draft", message=user(m("draft")))
    await log.append("s", [user(m("rewound"))])
    await log.rewind("s", 1)
    stored = await log.read.transcript("s")
    saved = await log.save_transcript("s", [system(m("lead")), *stored[1:], user("more")])
    await log.stamp_transcript("s", writer="mirror", digest=saved.baseline.digest)
    await log.save_transcript("s", [user(m("diverged"))])
    await log.save_input("s", {"text": m("sending")}, revision=0)
    await log.begin_submission("s", "m", revision=1)
    await log.save_input("s", {"text": m("typed")}, revision=1)
    stale = await log.save_input("s", {"text": m("conflict")}, revision=0)
    return [saved.baseline.digest, stale.conflict_id, fingerprint(encode(user(m("draft"))))]


async def test_no_text_and_no_digest_of_it_remains(log, target):
    digests = await mark_every_place(log)
    await log.create_session("other", title="untouched")
    await log.save_input("other", {"text": "still typing"}, revision=0)
    salts = [salt for (salt,) in sql(target, "SELECT salt FROM turnlog_bodies ORDER BY position")]
    before = stored_bytes(target)
    assert [place for place in PLACES if marked(place).encode() not in before] == ["draft"]
    assert all(digest.encode() in before for digest in digests)

    erasure = await log.purge("s", force=True)

    after = stored_bytes(target)
    assert b"MARKER" not in after
    assert sql(target, "SELECT DISTINCT session_id FROM turnlog_unsent") == [("other",)]
    assert not any(digest.encode() in after for digest in digests)
    assert [s for s in salts if s in after or s.hex().encode() in after] == salts[-1:]
    assert (erasure.erased, erasure.retained) == (len(salts) - 1, 0)
    assert {"s", "child", "again", "draft", "never stored"} < set(erasure.sessions)
    assert (await log.read.session("other")).title == "untouched"
    assert (await log.read.input("other")).content == {"text": "still typing"}


async def test_the_settings_and_failure_of_a_creation_go_with_its_session(log, target, tmp_path):
    def fail(_):
        raise RuntimeError(marked("failure"))

    settings = {"prompt": marked("settings")}
    reserved = await log.reserve_creation("op", tmp_path, settings=settings, title=marked("title"))
    await log.run_creation("op", fail)
    assert marked("failure").encode() in stored_bytes(target)

    await log.purge(reserved.session_id)

    assert b"MARKER" not in stored_bytes(target)
    assert (await log.read.creation("op")).settings == {}


async def test_erased_text_reads_as_a_marker_at_every_position(log):
    await mark_every_place(log)
    last = await log.read.position()
    await log.read.at(1).transcript("s")  # A replay from before the purge must not keep text.
    length = len(await log.read.transcript("s"))

    await log.purge("s", force=True)

    for position in range(1, last + 1):
        past = log.read.at(position)
        readers = (past.transcript, past.context, past.turns, past.scratchpads, past.session)
        assert "MARKER" not in repr([await read("s") for read in readers] + [await past.catalog()])
    assert await past.transcript("s") == [ERASED] * length
    assert (await past.scratchpad("s", agent="a")).thoughts == ["[erased]"]
    assert (await past.session("s")).title == "[erased]"
    assert {event.body for event in await log.read.events(bodies=True)} == {None, "[erased]"}
    with pytest.raises(turnlog.Deleted):
        await log.read.transcript("s")


async def test_the_erasure_is_an_event_and_earlier_seals_still_verify(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    seal, last = await log.read.seal(), await log.read.position()

    await log.on_behalf_of("privacy desk").purge("s")

    events = await log.read.events(after=last)
    assert [event.name for event in events] == ["SessionDeleted", "SessionPurged", "TextErased"]
    assert (events[-1].data, events[-1].on_behalf_of) == ({"positions": [1, 2, 3]}, "privacy desk")
    assert (await log.read.verify(seal=seal)).ok


async def test_a_surviving_branch_reads_whole_until_it_is_purged_too(log, target):
    await log.create_session("s", title="the title")
    await converse(log, "s", "shared1", "shared2", "private")
    await log.compact("s", user("the summary"), through_turn="shared1")
    await log.branch("s", "shared2", "b")

    erasure = await log.purge("s")

    assert (erasure.erased, erasure.retained, erasure.retained_by) == (3, 5, ("b",))
    assert await log.read.transcript("b") == exchanges("shared1", "shared2")
    assert await log.read.context("b") == [user("the summary"), *exchanges("shared2")]
    assert (await log.read.session("b")).title == "[erased]"
    await log.retry("b", "shared1", "b2")
    assert await log.read.transcript("b2") == [user("ask shared1")]
    assert not any(text in stored_bytes(target) for text in (b"ask private", b"the title"))

    assert (await log.purge("b", force=True)).retained == 0

    remains = stored_bytes(target)
    assert not any(text in remains for text in (b"ask shared", b"answer shared", b"the summary"))


async def test_purging_a_branch_says_that_its_source_keeps_the_prefix(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.branch("s", "t1", "b")
    await converse(log, "b", "own")

    erasure = await log.purge("b")

    assert (erasure.erased, erasure.retained, erasure.retained_by) == (2, 2, ("s",))
    assert await log.read.transcript("s") == exchanges("t1")


async def test_a_message_stays_for_a_copy_that_rewound_it_or_was_only_deleted(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    for copy_id in ("rewound", "deleted"):
        await log.branch("s", "t1", copy_id)
    before = log.read.at(await log.read.position())
    await log.rewind("rewound", None)
    await log.delete("deleted")

    assert (await log.purge("s")).retained_by == ("deleted", "rewound")
    assert (await log.purge("rewound")).retained_by == ("deleted",)
    assert await before.transcript("deleted") == exchanges("t1")
    assert (await log.purge("deleted")).retained_by == ()
    assert await before.transcript("s") == [ERASED, ERASED]


async def test_a_copy_of_a_purged_copy_keeps_what_it_inherited_from_both(log, target):
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.branch("s", "t1", "b")
    await converse(log, "b", "t2")
    await log.branch("b", "t2", "c")

    assert (await log.purge("b")).retained_by == ("c", "s")
    assert (await log.purge("s")).retained_by == ("c",)
    assert await log.read.transcript("c") == exchanges("t1", "t2")
    await log.purge("c")
    assert b"ask t" not in stored_bytes(target)


async def test_purging_a_child_leaves_its_parent_and_siblings(log, target):
    await log.create_session("s")
    for parent, child in [("s", "child"), ("child", "grandchild"), ("s", "sibling")]:
        await log.spawn_child(parent, child)
    for id in ("s", "child", "grandchild", "sibling"):
        await log.think(id, f"thought of {id}.", agent="a")

    assert (await log.purge("child")).sessions == ("child", "grandchild")

    remains = stored_bytes(target)
    assert b"child." not in remains
    assert b"thought of s." in remains and b"thought of sibling." in remains


async def test_a_kept_recovery_branch_outlives_the_purge_of_its_source(log):
    await log.create_session("s")
    await log.save_transcript("s", [user("common"), assistant("mine")])
    theirs = [user("common"), assistant("theirs")]
    branch_id = (await log.save_transcript("s", theirs)).branch_id
    await log.keep_branch(branch_id)

    assert (await log.purge("s")).retained_by == (branch_id,)
    assert await log.read.transcript(branch_id) == theirs


async def test_a_repeat_gives_the_same_answer_and_writes_nothing(log):
    await log.create_session("s")
    await log.append("s", [user("many")] * 1100)
    await log.delete("s")
    first, position = await log.purge("s"), await log.read.position()

    assert (first.created, first.erased) == (True, 1101)
    assert await log.purge("s") == first.model_copy(update={"created": False})
    assert await log.read.position() == position


async def test_a_refused_purge_erases_nothing(log):
    await log.create_session("s")
    await log.admit_turn("s", "t1", user("running"))

    with pytest.raises(turnlog.Busy):
        await log.purge("s")
    with pytest.raises(turnlog.NotFound):
        await log.purge("unknown")
    assert await log.read.transcript("s") == [user("running")]


async def test_an_untitled_branch_stays_untitled_when_its_source_is_purged(log):
    await log.create_session("s", metadata={"note": "swordfish"})
    await converse(log, "s", "one")
    for source, target in (("s", "b"), ("b", "of-b")):
        await log.branch(source, "one", target)
    await log.retry("b", "one", "version")
    before = [(item.id, item.updated_at) for item in (await log.read.catalog()).items]

    await log.purge("s")

    items = (await log.read.catalog()).items
    assert [(item.id, item.updated_at) for item in items] == before[:2]
    assert [(item.title, item.metadata) for item in items] == [(None, {})] * 2
    assert (await log.read.session("version")).title is None
    assert (await log.read.verify()).ok
