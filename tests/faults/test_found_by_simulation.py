"""Each bug that the simulation found, as its shortest story."""

from functools import partial

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

import turnlog
from tests.faults.hosts import Fate, SimulatedHost, one_thing_at_a_time
from tests.support import assistant, user
from turnlog.adapters.actors.lookups import Lookups


@pytest.fixture
async def hosts(target):
    """Two hosts, whose commits wait unless they are `unattended`."""
    opened = SimulatedHost("first"), SimulatedHost("second")
    for host in opened:
        await host.open(target, recover=False)
    yield opened
    with trio.CancelScope(shield=True):
        for host in opened:
            await host.die()


async def test_a_repeat_that_ends_an_orphaned_turn_has_not_won_it(target):
    first, second = SimulatedHost("first"), SimulatedHost("second")
    await first.open(target, recover=False)
    await second.open(target, recover=False)
    try:
        with first.unattended():
            await first.log.create_session("s")
            assert (await first.log.admit_turn("s", "t", user("hello"))).created
        await first.die()

        # The first commit sends the decision back, since it took the other host to be alive.
        lost = second.unattended(Fate.COMMITS, Fate.LANDS_UNHEARD)
        with lost, pytest.raises(turnlog.OutcomeUnknown) as doubt:
            await second.log.admit_turn("s", "t", user("hello"))
        with second.unattended():
            settled = await second.log.admit_turn("s", "t", user("hello"), key=doubt.value.key)
    finally:
        await first.die()
        await second.close()

    assert (settled.created, settled.status) == (False, "interrupted")


@pytest.mark.parametrize("with_baseline", [False, True])
async def test_a_summary_is_refused_once_a_late_part_of_its_turn_is_rewound(log, with_baseline):
    await log.create_session("source")
    await log.record("source", [user("ask"), assistant("answer")], turn_id="t")
    await log.branch("source", "t", "s")
    await log.append("s", [assistant("afterthought")], group=True)
    baseline = await log.read.baseline("s") if with_baseline else None
    await log.rewind("s", 1)

    with pytest.raises(turnlog.Conflict, match="has changed"):
        await log.compact("s", assistant("all three"), through_turn="t", baseline=baseline)


@pytest.mark.parametrize("key", [None, "k"])
async def test_a_repeated_restore_never_hands_out_another_writers_revision(log, key):
    await log.create_session("s")
    await log.save_input("s", {"text": "first"}, revision=0)
    stale = await log.save_input("s", {"text": "second"}, revision=0)
    restored = await log.restore_input("s", stale.conflict_id, key=key)
    await log.save_input("s", {"text": "another writer's"}, revision=restored.revision)

    again = await log.restore_input("s", stale.conflict_id, key=key)

    assert (again.created, again.revision) == (False, restored.revision)


async def test_an_acknowledgement_is_known_by_its_key_after_the_input_moves_on(log):
    await log.create_session("s")
    await log.save_input("s", {"text": "draft"}, revision=0)
    await log.append("s", [user("from elsewhere")])
    await log.acknowledge_input("s", revision=1, key="k")
    await log.save_input("s", {"text": "draft, longer"}, revision=1)

    assert not (await log.acknowledge_input("s", revision=1, key="k")).created


async def test_a_branch_can_be_summarised_though_its_source_went_on_with_the_turn(log):
    await log.create_session("source")
    await log.record("source", [user("ask")], turn_id="t")
    await log.branch("source", "t", "s")
    await log.append("source", [assistant("late answer")], group=True)

    assert (await log.compact("s", assistant("summary"), through_turn="t")).created


async def test_of_two_repeats_in_one_commit_only_one_is_told_that_it_won(target):
    host, answers = SimulatedHost("host"), []

    async def admit():
        answers.append(await host.log.admit_turn("s", "t", user("hello"), key="k"))

    await host.open(target, recover=False)
    try:
        with host.unattended():
            await host.log.create_session("s")
        with host.unattended(Fate.LANDS_UNHEARD), pytest.raises(turnlog.OutcomeUnknown):
            await admit()
        with one_thing_at_a_time(), host.unattended():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(admit)
                nursery.start_soon(admit)
    finally:
        await host.close()

    assert sorted(answer.created for answer in answers) == [False, True]


async def test_an_attempt_that_won_unheard_is_not_forgotten_for_a_repeat_that_was_lost(hosts):
    host, _ = hosts
    for fate in (Fate.LANDS_UNHEARD, Fate.VANISHES):
        with host.unattended(fate), pytest.raises(turnlog.OutcomeUnknown):
            await host.log.create_session("s", key="k")

    with host.unattended():
        assert (await host.log.create_session("s", key="k")).created


async def test_a_recovery_branch_of_a_child_has_the_childs_title(log):
    await log.create_session("root", title="The root")
    await log.spawn_child("root", "child", title="The child")
    await log.append("child", [user("one")])

    saved = await log.save_transcript("child", [user("another")])

    assert (await log.read.session(saved.branch_id)).title == "The child"


async def test_another_owners_refused_command_costs_a_turn_none_of_its_deltas(log):
    await log.create_session("s", owner="ann")
    await log.admit_turn("s", "t", user("hello"))
    await log.emit("s", "t", "Hello, ")
    with pytest.raises(turnlog.NotFound):
        await log.for_owner("bob").append("s", [user("mine")])

    await log.emit("s", "t", "Ann")
    await log.finish_turn("s", "t")

    assert await log.read.transcript("s") == [user("hello"), assistant("Hello, Ann")]


async def test_a_deadline_holds_for_an_admission_that_was_settled_after_it_won_unheard(hosts):
    host, _ = hosts
    with host.unattended():
        await host.log.create_session("s")
    with host.unattended(Fate.LANDS_UNHEARD), pytest.raises(turnlog.OutcomeUnknown) as doubt:
        await host.log.admit_turn("s", "t", user("hello"), deadline=0.2)

    with host.unattended(), trio.fail_after(10):
        await host.log.admit_turn("s", "t", user("hello"), deadline=0.2, key=doubt.value.key)
        while (await host.log.read.turn("s", "t")).status == "running":
            await trio.sleep(0.02)

    assert (await host.log.read.turn("s", "t")).status == "interrupted"


async def test_a_save_that_was_decided_before_a_redaction_does_not_bring_the_text_back(hosts):
    saver, redactor = hosts
    with redactor.unattended():
        await redactor.log.create_session("source")
        await redactor.log.record("source", [user("the secret")], turn_id="t")
        await redactor.log.branch("source", "t", "branch")
        await redactor.log.branch("source", "t", "sibling")
        await redactor.log.append("branch", [assistant("stored")])
    [secret] = await redactor.log.read.entries("source")

    with one_thing_at_a_time():
        async with trio.open_nursery() as nursery:
            offered = [user("the secret"), assistant("another")]
            nursery.start_soon(saver.log.save_transcript, "branch", offered)
            await wait_all_tasks_blocked()
            with redactor.unattended():
                await redactor.log.redact("sibling", secret.id)
            with saver.unattended():
                await wait_all_tasks_blocked()

    with saver.unattended():
        again = await saver.log.save_transcript("branch", offered)
    assert not again.created  # The branch is known by a digest of what it holds now.


async def test_stopping_a_turn_keeps_what_its_child_has_just_emitted(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("hello"))
    await log.spawn_child("s", "child")
    await log.admit_turn("child", "c", user("look it up"))
    await log.emit("child", "c", "Found")

    await log.cancel_turn("s", "t")

    assert await log.read.transcript("child") == [user("look it up"), assistant("Found")]


async def test_a_save_that_diverged_after_a_redaction_is_known_by_its_key(log):
    await log.create_session("s")
    await log.append("s", [user("the secret"), assistant("stored")])
    await log.redact("s", (await log.read.entries("s"))[0].id)
    offered = [user("the secret"), assistant("another")]
    first = await log.save_transcript("s", offered, key="k")

    again = await log.save_transcript("s", offered, key="k")

    assert (again.created, again.branch_id) == (False, first.branch_id)


async def test_a_redaction_is_known_by_its_key_after_another_of_the_same_message(log):
    await log.create_session("s")
    await log.append("s", [user("the secret")])
    [entry] = await log.read.entries("s")
    await log.redact("s", entry.id, replacement=user("first"), key="k")
    await log.redact("s", entry.id, replacement=user("second"))

    assert not (await log.redact("s", entry.id, replacement=user("first"), key="k")).created
    assert await log.read.transcript("s") == [user("second")]


@pytest.mark.parametrize(
    "other", [{"messages": [user("another")]}, {"settings": {"model": "b"}}], ids=str
)
async def test_a_recorded_requests_key_is_refused_for_other_content(log, other):
    await log.create_session("s")
    first = {"messages": [user("hello")], "settings": {"model": "a"}}
    await log.record_request("s", **first, key="k")

    with pytest.raises(turnlog.Conflict):
        await log.record_request("s", **first | other, key="k")


async def test_recovery_does_not_take_its_own_hosts_turn_for_an_orphan(hosts):
    host, _ = hosts
    with host.unattended():
        await host.log.create_session("s")
        await host.log.admit_turn("s", "t", user("hello"))
        commits = host.log.stats().commits

        assert not (await host.log.recover()).created
        assert host.log.stats().commits == commits + 1


async def test_a_purge_that_was_decided_before_a_redaction_erases_nothing_twice(hosts):
    purger, redactor = hosts
    with redactor.unattended():
        await redactor.log.create_session("source")
        await redactor.log.record("source", [user("the secret")], turn_id="t")
        await redactor.log.retry("source", "t", "version")
        await redactor.log.finish_turn("version", (await redactor.log.read.turns("version"))[0].id)
        await redactor.log.branch("source", "t", "branch")
        [copied] = await redactor.log.read.entries("version")
        await redactor.log.annotate("version", copied.id, {"about": "the secret"})
    [secret] = await redactor.log.read.entries("branch")

    with redactor.unattended():
        await decided_before(
            purger,
            partial(purger.log.purge, "source"),
            partial(redactor.log.redact, "branch", secret.id),
        )

    assert (await redactor.log.read.verify()).problem is None


async def decided_before(host, command, meanwhile):
    """The host decides its command, and commits it only after `meanwhile` has run."""
    with one_thing_at_a_time():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(command)
            await wait_all_tasks_blocked()
            await meanwhile()
            with host.unattended():
                await wait_all_tasks_blocked()


@pytest.mark.parametrize("order", [("source", "other"), ("other", "source")], ids="-".join)
async def test_two_purges_erase_a_title_that_a_hold_had_kept_only_once(hosts, order):
    late, early = hosts
    with early.unattended():
        await early.log.create_session("source", title="the secret")
        await early.log.record("source", [user("ask")], turn_id="t")
        await early.log.branch("source", "t", "held")
        await early.log.branch("source", "t", "other")
        await early.log.hold("held")
        await early.log.purge("source")
        await early.log.purge("other")
        await early.log.release("held")

        await decided_before(
            late, partial(late.log.purge, order[0]), partial(early.log.purge, order[1])
        )

    assert (await early.log.read.verify()).problem is None
    assert (await early.log.read.session("held")).title == "[erased]"


async def test_a_retry_does_not_bring_back_a_replacement_that_was_redacted_meanwhile(hosts):
    retrier, redactor = hosts
    with redactor.unattended():
        await redactor.log.create_session("source")
        await redactor.log.record("source", [user("the secret")], turn_id="t")
        await redactor.log.branch("source", "t", "branch")
        [entry] = await redactor.log.read.entries("source")
        await redactor.log.redact("source", entry.id, replacement=user("half of the secret"))

        await decided_before(
            retrier,
            partial(retrier.log.retry, "branch", "t", "version"),
            partial(redactor.log.redact, "source", entry.id, replacement=user("none")),
        )

    assert await redactor.log.read.transcript("version") == [user("none")]


async def test_a_purge_is_known_by_its_key_after_a_hold_on_its_family(log):
    await log.create_session("s")
    await log.spawn_child("s", "child")
    await log.purge("child", key="k")
    await log.hold("s")

    again = await log.purge("child", key="k")

    assert (again.created, again.sessions) == (False, ("child",))


def test_a_decision_reads_no_rows_that_are_older_than_a_stream_from_the_cache(target, monkeypatch):
    """The source is annotated after the redaction's first read, and before it takes the source."""
    brought_by, notes = Lookups.brought_by, [{"about": "the secret"}]

    def annotate_first(lookups, body):
        if notes:
            log.annotate("source", body, notes.pop())
        return brought_by(lookups, body)

    with turnlog.open_blocking(target) as log:
        log.create_session("source")
        log.record("source", [user("the secret")], turn_id="t")
        log.branch("source", "t", "branch")
        [entry] = log.read.entries("branch")
        monkeypatch.setattr(Lookups, "brought_by", annotate_first)

        log.redact("branch", entry.id)

        assert (notes, log.read.entries("source")[0].notes) == ([], {})


async def test_a_repeated_purge_counts_a_title_that_a_hold_had_kept_as_retained(log):
    await log.create_session("source", title="the secret")
    await log.record("source", [user("ask")], turn_id="t")
    await log.branch("source", "t", "held")
    await log.hold("held")
    await log.purge("source", key="k")
    await log.release("held")

    again = await log.purge("source", key="k")

    assert (again.erased, again.retained, again.retained_by) == (0, 2, ("held", "source"))
    assert (await log.read.session("held")).title == "the secret"
    assert (await log.purge("source")).erased == 1
    assert (await log.read.session("held")).title == "[erased]"


async def test_text_is_redacted_in_a_family_whose_child_has_only_thought(log):
    await log.create_session("s")
    await log.append("s", [user("My PIN is 1234")])
    await log.think("child", "Is it 1234?", agent="a", root_id="s")

    assert (await log.redact_text("s", "1234", replacement="****")).created
    assert await log.read.transcript("s") == [user("My PIN is ****")]
    assert (await log.read.scratchpad("child", agent="a")).thoughts == ["Is it ****?"]


async def test_a_redaction_reaches_a_regeneration_after_a_word_was_redacted_in_both(log):
    await log.create_session("s")
    await log.record("s", [user("My PIN is 1234, and I am ill")], turn_id="t")
    await log.retry("s", "t", "again")
    await log.redact_text("s", "1234")

    await log.redact("s", (await log.read.entries("s"))[0].id)

    assert await log.read.transcript("again") == [user("[redacted]")]


async def test_a_log_verifies_after_a_word_is_redacted_in_a_shared_replacement(log):
    await log.create_session("s")
    await log.record("s", [user("Hello")], turn_id="t")
    await log.retry("s", "t", "again")
    await log.redact("s", (await log.read.entries("s"))[0].id, replacement=user("PIN 1234"))

    await log.redact_text("s", "1234")

    assert await log.read.transcript("again") == [user("PIN [redacted]")]
    assert (await log.read.verify()).ok
