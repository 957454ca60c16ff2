"""A quick slice of the kills, and proof that their check can fail."""

import pytest

import turnlog
from tests.faults.calls import Mismatch
from tests.faults.kills import Client, Sender, kill_repeatedly, serve
from tests.faults.upgrades import kill_upgrades
from tests.support import is_postgres, user


def test_killed_hosts_lose_and_double_nothing(target):
    totals = kill_repeatedly(target, seed=1, kills=6, encrypted=not is_postgres(target))
    assert totals["answers between kills"] > 20


@pytest.mark.parametrize(
    "harm",
    [lambda log: log.rewind("c", 1), lambda log: log.append("c", [user("t0")])],
    ids=["lost", "doubled"],
)
@pytest.mark.parametrize("kind", [Client, Sender])
async def test_a_message_that_is_lost_or_doubled_is_noticed(tmp_path, harm, kind):
    target, client = tmp_path / "log.db", kind(tmp_path, "c")
    await serve(target, [client], forever=False)
    with turnlog.open_reader(target) as read:
        client.check(read)
        async with turnlog.open(target) as log:
            await harm(log)
        with pytest.raises(Mismatch, match="transcript"):
            client.check(read)


def test_a_killed_upgrade_leaves_a_log_that_the_next_host_opens_whole(new_target):
    assert kill_upgrades([new_target() for _ in range(3)], seed=1)["kills"] == 2
