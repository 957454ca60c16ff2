"""Erasure among many interleaved sessions, beside readers, and across a kill."""

import random
import re
import sqlite3
from contextlib import closing, suppress

import pytest

import turnlog
from tests.adapters.audit.histories import RandomHistory
from tests.adapters.audit.traces import stored_bytes
from tests.faults.mutations import examples
from tests.processes import HostProcess
from tests.sizes import size
from tests.support import is_postgres, sql, user
from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.postgres.database import Postgres
from turnlog.adapters.sql.sqlite.database import SqliteFile
from turnlog.projections.storage import bodies

pytestmark = pytest.mark.usefixtures("stock_sqlite")

SEEDS = range(examples(100) // 100)
ROUNDS = min(examples(3), 8)
MARK = re.compile(r"<[0-9a-f]{12}>")


def marks_in(text):
    return set(MARK.findall(text.decode("latin-1") if isinstance(text, bytes) else repr(text)))


class MarkedHistory(RandomHistory):
    """Each text repeats a mark of its own, so that any fragment of it can be recognised."""

    def __init__(self, log, seed):
        super().__init__(log, seed, self._marked)
        self.included = {}  # The marks that each unpurged session has ever had.
        self.marks, self.summaries = set(), set()

    def _marked(self, id):
        mark = f"<{self.random.getrandbits(48):012x}>"
        self.marks.add(mark)
        self.included.setdefault(id, set()).add(mark)
        return mark * self.random.choice([1, 1, 2, 5, 20, 70, 140, 290, 300, 900])

    async def compact(self, id):
        known = set(self.marks)
        await super().compact(id)
        self.summaries |= self.marks - known

    async def branch(self, id):
        await super().branch(id)
        await self._inherit(id)

    async def retry(self, id):
        await super().retry(id)
        await self._inherit(id)

    async def _inherit(self, source_id):
        """A copy may also hold summaries that lie beneath the one in its context."""
        copy_id = self.ids[-1]
        inherited = marks_in(await self.log.read.transcript(copy_id))
        inherited |= self.included[source_id] & self.summaries
        self.included.setdefault(copy_id, set()).update(inherited)

    async def purge(self, id):
        for covered in (await self.log.purge(id, force=True)).sessions:
            self.included.pop(covered, None)
            with suppress(ValueError):
                self.ids.remove(covered)

    def forgotten(self):
        return self.marks.difference(*self.included.values())

    async def readable(self):
        read = self.log.read
        return {
            s.id: [
                await r(s.id) for r in (read.transcript, read.context, read.scratchpads, read.input)
            ]
            for s in await read.sessions()
        }


@pytest.mark.parametrize("seed", SEEDS)
async def test_successive_purges_leave_no_fragment_and_take_nothing_else(log, target, seed):
    history = MarkedHistory(log, seed)
    for _ in range(ROUNDS):
        for _ in range(size(45, 70)):
            await history.step()
        before = await history.readable()

        await history.purge(history.random.choice(history.ids))

        assert not marks_in(stored_bytes(target)) & history.forgotten()
        assert (await history.readable()).items() <= before.items()
    assert history.forgotten() and marks_in(stored_bytes(target))
    while history.ids:
        await history.purge(history.random.choice(history.ids))
    assert not marks_in(stored_bytes(target))


async def test_input_that_moved_between_pages_leaves_no_fragment(tmp_path):
    path, sizes = tmp_path / "log.db", random.Random(0)
    marks = {f"s{n}": f"<{n:012x}>" for n in sizes.sample(range(60), 60)}
    async with turnlog.open(path) as log:
        for revision in range(5):
            for id, mark in marks.items():
                await log.create_session(id)
                await log.save_input(id, {"text": mark * sizes.randint(1, 60)}, revision=revision)

        for id in list(marks)[:20]:
            await log.purge(id)
            del marks[id]
            assert marks_in(stored_bytes(path)) == set(marks.values())


async def test_a_backup_that_becomes_the_log_is_purged_as_cleanly(log, tmp_path):
    await log.create_session("s")
    await log.append("s", [user(f"<{n:012x}>" * 9) for n in range(100)])
    await log.read.backup(tmp_path / "copy.db")

    async with turnlog.open(tmp_path / "copy.db") as copy:
        await copy.purge("s")

        assert not marks_in(stored_bytes(tmp_path / "copy.db"))
    assert len(marks_in(await log.read.transcript("s"))) == 100


def test_a_long_read_puts_off_clearing_the_files_and_the_purge_says_so(tmp_path):
    path = tmp_path / "log.db"
    with turnlog.open_blocking(path, timeout=0.2) as log, closing(sqlite3.connect(path)) as reader:
        log.create_session("s", title="<000000000000>")
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM turnlog_bodies").fetchall()

        with pytest.raises(turnlog.Unavailable, match=r"is erased, but .* long read .* Repeat"):
            log.purge("s")
        assert marks_in(stored_bytes(path))

        reader.rollback()
        assert not log.purge("s").created
        assert not marks_in(stored_bytes(path))


def write_and_read_until_told(test, target):
    with turnlog.open_blocking(target) as log:
        log.create_session("busy")
        test.send()
        while not test.has_message():
            log.append("busy", [user("unmarked " * 50)])
            log.read.transcript("busy", limit=5)
            revision = log.read.input("busy").revision
            log.save_input("busy", {"text": f"typed {revision}"}, revision=revision)
        return log.read.input("busy").content == {"text": f"typed {revision}"}


def test_a_purge_clears_the_files_while_another_host_writes_and_reads(tmp_path):
    path = tmp_path / "log.db"
    with HostProcess(write_and_read_until_told, path) as other, turnlog.open_blocking(path) as log:
        other.receive()
        for number in range(10):
            id, mark = f"s{number}", f"<{number:012x}>"
            log.create_session(id, title=mark)
            log.append(id, [user(mark * 4**size) for size in range(6)])
            log.save_input(id, {"text": mark * 100}, revision=0)

            log.purge(id)

            assert not marks_in(stored_bytes(path))
        other.send()
        assert other.result() and log.read.verify().ok


async def purge_up_to(test, target, stage):
    def stand_still(*_):
        test.send()
        test.receive()

    async with turnlog.open(target) as log:
        await log.create_session("s", title="<000000000000>")
        await log.append("s", [user(f"<{n:012x}>" * n) for n in range(400)])
        await log.save_input("s", {"text": "<00000000ffff>"}, revision=0)
        test.send(await log.read.seal())
        if stage == "erasing":
            bodies.erase = stand_still
        elif stage == "committed":
            erasure.scrub = stand_still
        elif stage == "clearing":
            SqliteFile.scrub = Postgres.scrub = stand_still
        await log.purge("s")
        stand_still()


@pytest.mark.parametrize("stage", ["erasing", "committed", "clearing", "returned"])
def test_a_purge_that_is_killed_is_whole_or_absent_and_the_next_host_finishes_it(target, stage):
    with HostProcess(purge_up_to, target, stage) as host:
        seal = host.receive()
        host.receive()
    if not is_postgres(target):
        assert bool(marks_in(stored_bytes(target))) == (stage != "returned")

    with turnlog.open_blocking(target, recover=False) as log:
        if stage == "erasing":
            assert len(marks_in(log.read.transcript("s"))) == 399
            assert log.purge("s").created

        assert not marks_in(stored_bytes(target))
        assert sql(target, "SELECT unscrubbed FROM turnlog_head") == [(0,)]
        assert log.read.verify(seal=seal).ok


@pytest.mark.parametrize("mark", ["x", ""])
def test_a_damaged_mark_of_an_unfinished_purge_counts_as_one(tmp_path, mark):
    path = tmp_path / "log.db"
    turnlog.open_blocking(path).close()
    sql(path, "UPDATE turnlog_head SET unscrubbed = ?", mark)

    turnlog.open_blocking(path).close()

    assert sql(path, "SELECT unscrubbed FROM turnlog_head") == [(0,)]
