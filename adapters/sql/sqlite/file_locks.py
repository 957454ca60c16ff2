"""The locks that hosts on one SQLite file share, in a folder beside it.

The operating system releases a `flock` when its holder dies, and only then.
"""

import fcntl
import os
import re
import time
import weakref
from contextlib import suppress
from pathlib import Path

_HOST_ID = re.compile(r"[0-9a-f]+")
_held: "weakref.WeakSet[FileLocks]" = weakref.WeakSet()


class FileLocks:
    """As a block, it holds the lock under which every host commits and checkpoints.

    That and this host's own are taken anew if their files were removed. Raises `TimeoutError`.
    """

    def __init__(self, folder: Path, host_id: str, timeout: float) -> None:
        self._folder, self._host_id, self._timeout = folder, host_id, timeout
        self._write = self._host = -1
        _held.add(self)

    def __enter__(self) -> None:
        while True:
            if self._write < 0:
                self._write = self._open("write")
            self._wait_for(self._write)
            if os.fstat(self._write).st_nlink:
                break
            os.close(self._write)
            self._write = -1
        try:
            if self._host < 0 or not os.fstat(self._host).st_nlink:
                self._take_host_lock()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        fcntl.flock(self._write, fcntl.LOCK_UN)

    def release(self) -> None:
        with suppress(OSError):
            (self._folder / self._host_id).unlink()
        self.drop_descriptors()

    def drop_descriptors(self) -> None:
        for descriptor in (self._write, self._host):
            if descriptor >= 0:
                os.close(descriptor)
        self._write = self._host = -1

    def _take_host_lock(self) -> None:
        """Under the write lock no host is between making its file and locking it."""
        for path in self._folder.iterdir():
            if _HOST_ID.fullmatch(path.name) and not is_locked(self._folder, path.name):
                with suppress(OSError):
                    path.unlink()
        lost, self._host = self._host, self._open(self._host_id)
        if lost >= 0:
            os.close(lost)
        self._wait_for(self._host)

    def _open(self, name: str) -> int:
        self._folder.mkdir(exist_ok=True)
        return os.open(self._folder / name, os.O_RDONLY | os.O_CREAT, 0o666)

    def _wait_for(self, descriptor: int) -> None:
        deadline, pause = time.monotonic() + self._timeout, 0.0002
        while True:
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"another host kept it for {self._timeout:g} s") from None
                time.sleep(pause)
                pause = min(pause * 2, 0.002)


def is_locked(folder: Path, host_id: str) -> bool:
    """Whether a host holds its lock. The probe is shared, so that probes never fool each other."""
    if not _HOST_ID.fullmatch(host_id):
        return False
    try:
        descriptor = os.open(folder / host_id, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


def _disown_in_child() -> None:
    """A forked child would otherwise keep its dead parent looking alive."""
    for locks in _held:
        locks.drop_descriptors()


os.register_at_fork(after_in_child=_disown_in_child)
