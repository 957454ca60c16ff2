import asyncio

import pytest
from pydantic import TypeAdapter
from pydantic_ai import messages as m
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import ConversationConflict, ConversationRecord

import turnlog
from tests.adapters.frameworks.support import (
    holds,
    host,
    lose_next_answer,
    on_asyncio,
    watch_reads,
)
from tests.support import user
from turnlog.adapters.frameworks.pydantic_ai import TurnlogConversationStore


def exchange(text):
    return [m.ModelRequest([m.UserPromptPart(text)]), m.ModelResponse([m.TextPart(f"re {text}")])]


async def converse(store, conversation_id, *texts, scope=None):
    conversation = await store.load(conversation_id, limit=2)
    conversation = conversation or Conversation(conversation_id=conversation_id)
    for text in texts:
        conversation.messages += exchange(text)
        await store.save(conversation, scope=scope)
    return conversation


async def said(store, conversation_id):
    return [message.parts[0].content for message in (await store.load(conversation_id)).messages]


@on_asyncio
async def test_of_racing_saves_on_two_hosts_one_wins_and_the_rest_leave_nothing(target):
    async with host(target) as one, turnlog.open(target) as other:
        stores = [TurnlogConversationStore(log) for log in [one, other] * 3]
        for length in (2, 4):
            loaded = [await s.load("c") or Conversation(conversation_id="c") for s in stores]
            for number, conversation in enumerate(loaded):
                conversation.messages += exchange(str(number))
            saves = (store.save(c) for store, c in zip(stores, loaded, strict=True))
            outcomes = await asyncio.gather(*saves, return_exceptions=True)
            [won] = [o for o in outcomes if not isinstance(o, ConversationConflict)]
            assert (await stores[0].load_entries("c"))[length - 2 :] == won


@on_asyncio
async def test_updates_and_thoughts_beside_a_save_neither_refuse_it_nor_are_lost(target):
    async with host(target) as one, turnlog.open(target) as other:
        store, elsewhere = TurnlogConversationStore(one), TurnlogConversationStore(other)
        await converse(store, "c", "first")
        await asyncio.gather(
            converse(store, "c", "second", "third"),
            elsewhere.update("c", title="Lisbon"),
            elsewhere.update("c", metadata={"model": "small"}),
            *(other.think("c", "hm", agent="a") for _ in range(5)),
        )
        record = await store.read_record("c")
        assert (record.title, record.metadata) == ("Lisbon", {"model": "small"})
        assert len(await said(store, "c")) == 6
        assert (await one.read.session("c")).title == "Lisbon"


async def test_a_detail_that_is_not_stored_is_refused_as_the_sdk_asks(log):
    store = TurnlogConversationStore(log)
    await converse(store, "c", "first")
    before = await store.read_record("c")
    with pytest.raises(NotImplementedError, match="colour"):
        await store.write_details(
            "c", {"title": "Lisbon", "colour": "red"}, expected_revision=before.revision
        )
    assert await store.read_record("c") == before


async def test_continuing_a_window_never_reads_the_whole_transcript(log):
    await converse(TurnlogConversationStore(log), "c", "a", "b", "c")
    reads = watch_reads(log)
    await converse(TurnlogConversationStore(log), "c", "d", "e")
    assert reads == [2]


async def test_an_entry_is_found_by_its_id_alone_even_in_a_branch_that_was_left(log):
    store = TurnlogConversationStore(log)
    conversation = await converse(store, "c", "a", "b")
    entries = await store.load_entries("c")
    await store.branch("c", at=2, expected_revision=conversation.revision)
    assert [await TurnlogConversationStore(log).read_entry(e.id) for e in entries] == entries
    assert len(await log.read.transcript("c")) == 2
    with pytest.raises(LookupError):
        await store.read_entry("unknown")


async def test_a_fork_is_a_branch_that_outlives_its_source_and_holds_nothing_later(log, target):
    store = TurnlogConversationStore(log)
    await converse(store, "c", "shared", "half", "private", scope="u1")
    await store.fork("c", at=3, new_conversation_id="f")
    assert [(copy.id, copy.owner) for copy in await log.read.copies("c")] == [("f", "u1")]
    assert (await log.purge("c")).retained_by == ("f",)
    assert await said(TurnlogConversationStore(log), "f") == ["shared", "re shared", "half"]
    assert not holds(target, "re half") and not holds(target, "private")


async def test_a_fork_into_another_scope_belongs_to_that_owner(log):
    store = TurnlogConversationStore(log)
    await converse(store, "c", "a", scope="u1")
    await store.fork("c", new_conversation_id="f", scope="u2", source_scope="u1")
    assert [item.id for item in (await log.read.catalog(owner="u2")).items] == ["f"]
    assert await store.load("f", scope="u1") is None


async def test_a_purge_erases_messages_left_branches_and_details(log, target):
    store = TurnlogConversationStore(log)
    conversation = await converse(store, "c", "kept-word", "left-word")
    await store.branch("c", at=2, expected_revision=conversation.revision)
    await store.update("c", title="title-word", metadata={"note": "note-word"})
    await store.update("c", title=None, metadata=None)
    words = ["kept-word", "left-word", "title-word", "note-word"]
    assert all(holds(target, word) for word in words)
    await log.purge("c")
    assert not any(holds(target, word) for word in words)
    assert (await store.load("c"), await store.list_conversations()) == (None, [])


async def test_a_deleted_id_can_be_used_again_and_its_old_session_stays_deleted(log):
    store = TurnlogConversationStore(log)
    old = await converse(store, "c", "old")
    await store.delete("c")
    await converse(store, "c", "new")
    assert (await said(store, "c"), await store.session_id("c")) == (["new", "re new"], "c~2")
    with pytest.raises(ConversationConflict):
        await store.save(old)
    with pytest.raises(turnlog.Deleted):
        await log.read.session("c")


async def test_the_logs_own_branches_and_rewinds_load_as_conversations(log):
    store = TurnlogConversationStore(log)
    await converse(store, "c", "a", "b", "left", scope="u1")
    revision = (await store.read_record("c")).revision
    stale = await store.branch("c", at=4, expected_revision=revision)
    await log.branch("c", (await log.read.turns("c"))[0].id, "copy")
    await log.rewind("c", 2)
    assert {r.conversation_id for r in await store.list_conversations(scope="u1")} == {"c", "copy"}
    with pytest.raises(ConversationConflict):
        await store.save(stale)
    for name in ("c", "copy"):
        await converse(store, name, name)
        assert await said(store, name) == ["a", "re a", name, f"re {name}"]
        assert (await store.read_record(name)).branches == []


@pytest.mark.parametrize("landed", [True, False])
async def test_a_commit_that_goes_unanswered_counts_once(log, landed):
    store = TurnlogConversationStore(log)
    for text in "ab":
        lose_next_answer(log, landed=landed)
        await converse(store, "c", text)
    assert await said(store, "c") == ["a", "re a", "b", "re b"]


async def test_an_empty_session_is_taken_up_and_one_with_other_messages_is_left_alone():
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        await log.create_session("empty", title="Lisbon", metadata={"plan": "free"})
        await converse(store, "empty", "a")
        session = await log.read.session("empty")
        assert (session.title, session.metadata["plan"], session.messages) == ("Lisbon", "free", 2)

        await log.create_session("other")
        await log.append("other", [user("hello")])
        with pytest.raises(turnlog.Conflict, match="another conversation id"):
            await store.save(Conversation(conversation_id="other", messages=exchange("a")))
        assert await log.read.transcript("other") == [user("hello")]
        assert [record.conversation_id for record in await store.list_conversations()] == ["empty"]


def forbid_scans(log):
    sessions = log.read.sessions

    def by_prefix(*, prefix, **options):
        assert prefix
        return sessions(prefix=prefix, **options)

    log.read.sessions = by_prefix


async def test_listing_the_latest_reads_only_those_whatever_else_the_log_holds(log):
    store = TurnlogConversationStore(log)
    for number in range(12):
        await converse(store, f"c{number}", "a", scope=f"u{number % 2}")
        await log.create_session(f"other{number}", owner="u0")
    await store.list_conversations(limit=1)  # A store's first listing scans the sessions.
    read, state = [], log.read.state
    forbid_scans(log)
    log.read.state = lambda session_id, **options: (
        read.append(session_id) or state(session_id, **options)
    )
    for scope, latest in [(None, ["c11", "c10"]), ("u0", ["c10", "c8"])]:
        listed = await store.list_conversations(scope=scope, limit=2)
        assert [record.conversation_id for record in listed] == latest
    assert {name for name in read if name.startswith("c")} == {"c11", "c10", "c8"}
    assert "other7" not in read


async def test_a_conversation_is_listed_by_its_scope_and_its_last_save_not_as_the_catalog_is(log):
    store = TurnlogConversationStore(log)
    await log.create_session("unowned")
    first = await converse(store, "unowned", "a", scope="u1")
    for name in "bc":
        await converse(store, name, "a", scope="u1")
    await store.save(first)
    for name in ("unowned", "c"):
        await log.update_session(name, tags=["pinned"], metadata={})
    for scope in (None, "u1"):
        listed = await store.list_conversations(scope=scope, limit=2)
        assert [record.conversation_id for record in listed] == ["unowned", "c"]


async def listed(store, **options):
    return [record.conversation_id for record in await store.list_conversations(**options)]


async def test_conversations_in_child_sessions_are_listed_by_a_store_that_did_not_save_them(log):
    store, reader = TurnlogConversationStore(log), TurnlogConversationStore(log)
    assert await listed(reader) == []
    await log.create_session("top", owner="u1")
    await log.update_session("top", tags=["mine"])
    await log.spawn_child("top", "child")
    await log.spawn_child("child", "grandchild")
    await log.spawn_child("grandchild", "deepest")
    await log.spawn_child("top", "sibling")
    await converse(store, "plain", "a", scope="u1")
    await converse(store, "sibling", "a", scope="u1")
    await converse(store, "deepest", "a", scope="u2")
    for name in ("top", "plain", "sibling", "deepest"):
        await log.update_session(name, metadata={"pydantic_ai": 5})
    await log.update_session("top", tags=["mine"])
    forbid_scans(log)
    assert await listed(reader) == ["deepest", "sibling", "plain"]
    assert await listed(reader, limit=1) == await listed(reader, scope="u2") == ["deepest"]
    assert await listed(reader, scope="u1", limit=1) == ["sibling"]
    assert "mine" in (await log.read.session("top")).tags


async def test_a_conversation_in_a_child_session_can_be_forked(log):
    store = TurnlogConversationStore(log)
    await log.create_session("top")
    await log.spawn_child("top", "child")
    await converse(store, "child", "a", "b")
    await store.fork("child", new_conversation_id="fork")
    assert await said(store, "fork") == ["a", "re a", "b", "re b"]


async def save_as_release_1(log, name):
    record = ConversationRecord(conversation_id=name, head_id=None, scope="u1")
    fields = TypeAdapter(ConversationRecord).dump_python(record, mode="json", exclude={"title"})
    kept = {"session_id": name, "revision": 0, "record": fields}
    await log.update_session(name, metadata={"pydantic_ai": kept})


async def test_a_release_1_save_that_changed_no_message_counts_as_the_latest(log):
    store = TurnlogConversationStore(log)
    await log.create_session("old", owner="u1")
    await converse(store, "newer", "a", scope="u1")
    await save_as_release_1(log, "old")
    assert await listed(store, limit=1) == await listed(store, scope="u1", limit=1) == ["old"]


async def test_what_release_1_stored_without_tags_is_listed_until_it_is_deleted(log):
    await log.create_session("unowned")
    await log.create_session("top", owner="u1")
    await log.spawn_child("top", "child")
    for name in ("unowned", "child"):
        await save_as_release_1(log, name)
    store = TurnlogConversationStore(log)
    assert await listed(store) == await listed(store, scope="u1") == ["child", "unowned"]
    assert await listed(store, scope="u2") == []
    await store.delete("unowned", scope="u1")
    assert await listed(store, scope="u1") == ["child"]


async def test_saves_leave_the_metadata_alone_and_outlive_its_replacement():
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        await converse(store, "c", "a", scope="u1")
        position = await log.read.position()
        conversation = await converse(store, "c", "b", "c")
        assert "SessionUpdated" not in [e.name for e in await log.read.events(after=position)]
        await log.update_session("c", metadata={"plan": "free"})
        assert await store.load("c", scope="u1") == conversation


async def test_a_store_on_an_owners_handle_sees_only_that_owners_conversations(log):
    mine, theirs = (TurnlogConversationStore(log.for_owner(owner)) for owner in ("u1", "u2"))
    await converse(mine, "c", "a", "b")
    await mine.fork("c", new_conversation_id="f")
    assert [(await log.read.session(name)).owner for name in "cf"] == ["u1", "u1"]
    assert (await theirs.load("c"), await theirs.list_conversations()) == (None, [])
    with pytest.raises((turnlog.NotFound, turnlog.Conflict)):
        await converse(theirs, "c", "x")
    assert await said(mine, "c") == ["a", "re a", "b", "re b"]
