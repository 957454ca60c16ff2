"""A rebuild repairs what a host has cached, too."""

from contextlib import contextmanager

import turnlog
from tests.support import sql, user
from turnlog.adapters.audit.replay import rebuild
from turnlog.projections.sessions import sessions


def rebuild_as_the_next_commit_ends(store):
    """The rebuild gets the lock before the committer has noted what it committed."""
    writing = store.database.writing

    @contextmanager
    def then_rebuild():
        with writing() as connection:
            yield connection
        store.database.writing = writing
        rebuild(store, None)

    store.database.writing = then_rebuild


async def test_a_commit_just_before_a_rebuild_brings_no_damaged_row_back(target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
    sql(target, f"""UPDATE {sessions.name} SET usage = '{{"tokens":99}}'""")

    async with turnlog.open(target) as log:
        rebuild_as_the_next_commit_ends(log._engine.host.store)
        await log.admit_turn("s", "t1", user("Hello"))
        await log.finish_turn("s", "t1", usage={"tokens": 1})

        assert (await log.read.session("s")).usage == {"tokens": 1}
        assert (await log.read.verify()).ok
