"""Faults of the file system: each gives a clear error, and the log works once the cause is gone."""

import ctypes
import io
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

import turnlog
from tests.adapters.audit.traces import stored_bytes
from tests.processes import HostProcess
from tests.support import user

MESSAGES = [user(f"message {number} " * 100) for number in range(100)]


def write_log(path):
    with turnlog.open_blocking(path) as log:
        log.create_session("s")
        log.append("s", MESSAGES)
        return log.read.seal()


def run_alone(function, *arguments):
    """Limits and user ids belong to a whole process."""
    with HostProcess(function, *arguments) as process:
        return process.result()


@contextmanager
def files_limited_to(size):
    """A write past this size fails, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def no_room():
    return pytest.raises(turnlog.Unavailable, match="free space")


def fill_the_disk(_, path, limit):
    stored = []
    with turnlog.open_blocking(path) as log:
        log.create_session("s")
        with files_limited_to(limit):
            with no_room():
                for message in MESSAGES:
                    log.append("s", [message, message], key=message["content"][:12])
                    stored += [message, message]
            assert log.read.transcript("s") == stored
            assert log.read.verify().ok
        assert log.append("s", [message, message], key=message["content"][:12]).created
    return [*stored, message, message]


@pytest.mark.parametrize("limit", [1, 400_001])
def test_a_full_disk_refuses_a_command_whole_and_the_same_host_goes_on(tmp_path, limit):
    stored = run_alone(fill_the_disk, tmp_path / "log.db", limit)

    with turnlog.open_reader(tmp_path / "log.db") as reader:
        assert reader.transcript("s") == stored
        assert reader.verify().ok


def create_without_room(_, folder):
    for limit in (0, 1000, 4096, 20_000, 50_000):
        with files_limited_to(limit), no_room():
            turnlog.open_blocking(folder / f"{limit}.db")
        write_log(folder / f"{limit}.db")


def test_a_log_that_had_no_room_to_be_created_is_created_later(tmp_path):
    run_alone(create_without_room, tmp_path)


def close_without_room(_, path):
    log = turnlog.open_blocking(path)
    log.append("s", MESSAGES)
    with files_limited_to(path.stat().st_size + 5000):
        log.close()


def test_a_close_that_has_no_room_to_fold_in_the_wal_loses_nothing(tmp_path):
    write_log(tmp_path / "log.db")

    run_alone(close_without_room, tmp_path / "log.db")

    assert (tmp_path / "log.db-wal").stat().st_size > 0
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        assert log.read.transcript("s") == MESSAGES * 2
        assert log.read.verify().ok


def do_upkeep_without_room(_, folder):
    export = io.BytesIO()
    with turnlog.open_blocking(folder / "log.db") as log:
        seal, files = log.read.export(export), set(folder.iterdir())
        with files_limited_to(150_000):
            with no_room():
                log.read.backup(folder / "copy.db")
            assert set(folder.iterdir()) == files
            with (folder / "export").open("wb", buffering=0) as file, no_room():
                log.read.export(file)
            with no_room():
                turnlog.restore_log(folder / "restored.db", io.BytesIO(export.getvalue()))
        with files_limited_to(1), no_room():
            log.rebuild()
        assert log.read.verify().seal == seal
        log.read.backup(folder / "copy.db")
        assert turnlog.restore_log(folder / "restored.db", io.BytesIO(export.getvalue())) == seal


def test_upkeep_that_runs_out_of_room_can_be_run_again(tmp_path):
    write_log(tmp_path / "log.db")

    run_alone(do_upkeep_without_room, tmp_path)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_export_that_fails_only_when_flushed_is_not_reported_as_done():
    full = Path("/dev/full").open("wb")  # noqa: SIM115
    with turnlog.open_blocking(":memory:") as log, no_room():
        log.read.export(full)
    with pytest.raises(OSError):
        full.close()


def purge_without_room(_, path):
    with turnlog.open_blocking(path) as log:
        log.create_session("secret", title="MARKER")
        log.append("s", MESSAGES)
        with files_limited_to(1), no_room():
            log.purge("secret")
        assert log.read.session("secret").title == "MARKER"

        # There is room to commit to the WAL, and none to fold that into the file.
        with files_limited_to(path.stat().st_size), pytest.raises(turnlog.Unavailable) as failure:
            log.purge("secret")
        assert failure.match("The text is erased, but traces may remain")
        assert b"MARKER" in stored_bytes(path)

        assert not log.purge("secret").created
        assert b"MARKER" not in stored_bytes(path)
        assert log.read.verify().ok


def test_a_purge_that_runs_out_of_room_says_how_far_it_got(tmp_path):
    write_log(tmp_path / "log.db")
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        log.append("s", MESSAGES * 4)

    run_alone(purge_without_room, tmp_path / "log.db")


def obey_file_permissions():
    """No file is read-only to root, unless it gives up the capability to override permissions.

    It stays root, so it can still import from a folder that only root can read. Capabilities
    belong to a thread and to those it starts, so this comes before any log is opened.
    """
    if os.geteuid() == 0:
        version_3, dac_override, libc = 0x20080522, 1 << 1, ctypes.CDLL(None)
        header, sets = (ctypes.c_uint32 * 2)(version_3, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, sets) == 0
        sets[0] &= ~dac_override  # Effective.
        sets[1] &= ~dac_override  # Permitted, which is what `os.access` goes by.
        assert libc.capset(header, sets) == 0


def use_read_only(_, folder, locked):
    obey_file_permissions()
    path, locked = folder / "log.db", folder / locked
    seal = write_log(path)
    mode, files = locked.stat().st_mode, set(folder.iterdir())
    locked.chmod(mode & ~0o222)

    with pytest.raises(turnlog.Unavailable, match=r"log\.db.* permissions"):
        turnlog.open_blocking(path)
    with turnlog.open_reader(path) as reader:
        assert reader.transcript("s") == MESSAGES
        assert reader.verify().seal == seal
        assert set(folder.iterdir()) == files

        locked.chmod(mode)
        with turnlog.open_blocking(path) as log:
            log.append("s", [user("later")])
            assert reader.transcript("s", limit=1) == [user("later")]


@pytest.mark.parametrize("locked", ["log.db", "."], ids=["file", "folder"])
def test_a_read_only_log_refuses_hosts_serves_readers_and_works_again(tmp_path, locked):
    run_alone(use_read_only, tmp_path, locked)


def test_a_truncated_file_is_refused_untouched_and_works_once_it_is_whole(tmp_path):
    path = tmp_path / "log.db"
    seal = write_log(path)
    whole = path.read_bytes()

    for size in (50, 600, 4096, 8192, len(whole) // 2 + 1, len(whole) - 4096, len(whole) - 512):
        path.write_bytes(whole[:size])
        for opener in (turnlog.open_blocking, turnlog.open_reader):
            with pytest.raises((turnlog.Damaged, turnlog.UnsupportedFormat), match=r"log\.db"):
                opener(path).close()
            assert path.read_bytes() == whole[:size]

    path.write_bytes(whole)
    with turnlog.open_blocking(path) as log:
        log.append("s", [user("later")])
        assert log.read.verify(seal=seal).ok


def test_a_file_truncated_under_a_reader_fails_its_reads_and_its_verification(tmp_path):
    path = tmp_path / "log.db"
    write_log(path)

    with turnlog.open_reader(path) as reader:
        os.truncate(path, path.stat().st_size // 2)

        with pytest.raises(turnlog.Damaged):
            reader.transcript("s")
        assert not reader.verify().ok


def write_and_wait(test, path):
    with turnlog.open_blocking(path) as log:
        for message in MESSAGES[:10]:
            log.append("s", [message, message])
        test.send(log.read.seal())
        test.receive()


def test_a_truncated_wal_leaves_whole_commands_and_a_seal_exposes_the_loss(tmp_path):
    path, wal = tmp_path / "log.db", tmp_path / "log.db-wal"
    write_log(path)
    with HostProcess(write_and_wait, path) as host:
        seal = host.receive()
    os.truncate(wal, wal.stat().st_size // 2)

    with turnlog.open_blocking(path) as log:
        assert len(log.read.transcript("s")) - len(MESSAGES) in range(2, 20, 2)
        assert log.read.verify().ok
        assert not log.read.verify(seal=seal).ok
