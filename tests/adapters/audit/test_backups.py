"""A backup is one moment of the whole log, and never replaces a file."""

import stat
from itertools import count

import pytest

import turnlog
from tests.adapters.audit.histories import small_history
from tests.adapters.audit.tampering import table_contents
from tests.processes import HostProcess
from tests.support import exchanges
from turnlog.adapters.sql.tables import DERIVED, PRIMARY


async def test_a_backup_has_every_table_and_opens_as_a_log(filled, target, tmp_path):
    path = tmp_path / "copy.db"

    await filled.read.backup(path)

    assert table_contents(path, (*PRIMARY, *DERIVED)) == table_contents(
        target, (*PRIMARY, *DERIVED)
    )
    async with turnlog.open(path) as copy:
        await copy.create_session("new")
        assert (await copy.read.verify(seal=await filled.read.seal())).ok


async def test_a_log_in_memory_is_backed_up_to_a_file(tmp_path):
    async with turnlog.open(":memory:") as log:
        await small_history(log)
        await log.read.backup(tmp_path / "copy.db")

        with turnlog.open_reader(tmp_path / "copy.db") as copy:
            assert copy.verify().seal == await log.read.seal()


def write_until_told(test, target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        test.send()
        for number in count():
            log.append("s", exchanges(str(number)), group=True)
            if test.has_message():
                return


def test_a_backup_is_consistent_while_a_host_writes(target, tmp_path):
    with HostProcess(write_until_told, target) as host:
        host.receive()
        seals = set()
        with turnlog.open_reader(target) as live:
            for number in count():
                earlier = len(live.transcript("s"))
                live.backup(tmp_path / f"copy{number}.db")
                with turnlog.open_reader(tmp_path / f"copy{number}.db") as copy:
                    verification, messages = copy.verify(), copy.transcript("s")
                assert verification.ok, verification.problem
                assert len(messages) >= earlier and len(messages) % 2 == 0
                seals.add(verification.seal)
                if len(seals) == 3:
                    break
            host.send()
            host.result()

            assert all(live.verify(seal=seal).ok for seal in seals)


@pytest.mark.parametrize("obstacle", ["copy.db", "copy.db-wal", "copy.db-journal"])
async def test_a_backup_replaces_nothing(log, tmp_path, obstacle):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / obstacle).write_text("precious")

    with pytest.raises(turnlog.Unavailable, match=r"copy\.db"):
        await log.read.backup(folder / "copy.db")

    assert {path.name: path.read_text() for path in folder.iterdir()} == {obstacle: "precious"}


@pytest.mark.parametrize("suffix", ["-wal", "-shm", "-journal", "-hosts"])
def test_no_backup_and_no_new_log_takes_the_name_of_a_logs_side_file(tmp_path, suffix):
    with turnlog.open_blocking(":memory:") as log:
        log.read.backup(tmp_path / "log.db")
        for make in (log.read.backup, turnlog.open_blocking):
            with pytest.raises(turnlog.Unavailable, match=r"side file of log\.db"):
                make(tmp_path / f"log.db{suffix}")

        assert [path.name for path in tmp_path.iterdir()] == ["log.db"]
        log.read.backup(tmp_path / f"unrelated{suffix}")


def test_a_backup_is_as_private_as_its_log(tmp_path):
    (tmp_path / "log.db").touch(0o600)
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        log.read.backup(tmp_path / "copy.db")

    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600


def test_a_backup_needs_a_file_name_and_an_open_log(tmp_path):
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        for bad in (None, "", "a\0b", "sqlite:///copy.db"):
            with pytest.raises(turnlog.InvalidInput, match="path must name a new file"):
                log.read.backup(bad)
        with pytest.raises(turnlog.Unavailable, match="nowhere"):
            log.read.backup(tmp_path / "nowhere" / "copy.db")
    with pytest.raises(turnlog.Closed):
        log.read.backup(tmp_path / "copy.db")
