"""A rebuild repairs what a host has cached, too."""

import turnlog
from tests.support import sql, user
from turnlog.adapters.audit.replay import rebuild
from turnlog.projections.sessions.table import sessions


def rebuild_as_the_next_commit_ends(database):
    """The rebuild gets the lock before the host has cached what it committed."""
    commit = database.commit

    def then_rebuild(changes):
        outcomes, database.commit = commit(changes), commit
        rebuild(database, None)
        return outcomes

    database.commit = then_rebuild


async def test_a_commit_just_before_a_rebuild_brings_no_damaged_row_back(target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
    sql(target, f"""UPDATE {sessions.name} SET usage = '{{"tokens":99}}'""")

    async with turnlog.open(target) as log:
        rebuild_as_the_next_commit_ends(log._engine.host.database)
        await log.admit_turn("s", "t1", user("Hello"))
        await log.finish_turn("s", "t1", usage={"tokens": 1})

        assert (await log.read.session("s")).usage == {"tokens": 1}
        assert (await log.read.verify()).ok


async def test_every_host_notices_a_rebuild_by_another(target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
    sql(target, f"UPDATE {sessions.name} SET user_activity = 99")

    async with turnlog.open(target) as live, turnlog.open(target) as repairing:
        await live.append("s", [user("one")])
        await repairing.rebuild()
        await live.append("s", [user("two")])

        assert (await live.read.verify()).ok
