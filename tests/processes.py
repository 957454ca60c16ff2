"""Real host processes for tests: start one, talk to it, stop it, kill it.

    async def worker(test, target):  # at the top level of a module; `def` works too
        async with turnlog.open(target) as log:
            test.send("open")
            return await log.create_session(test.receive())

    with HostProcess(worker, target) as host:  # killed on the way out, if it still runs
        assert host.receive() == "open"
        host.send("s")
        assert host.result().created

Processes fork from a server that has turnlog loaded, so each starts in milliseconds. They have
that server's environment variables, not the test's. Waiting blocks the calling thread.
"""

import inspect
import multiprocessing
import os
import signal
import subprocess
import traceback
from contextlib import ExitStack, contextmanager
from pathlib import Path

import trio

PATIENCE = 120  # Seconds of silence after which a test fails rather than hangs.

_forkserver = multiprocessing.get_context("forkserver")
_forkserver.set_forkserver_preload(
    [
        "anyio._backends._asyncio",
        "anyio._backends._trio",
        "turnlog.adapters.sql.migrations.format_1",
        "turnlog.adapters.sql.postgres.database",
        "sqlalchemy.dialects.postgresql.psycopg",
        "psycopg",
        "pytest",
        "tests.conftest",
        "tests.warm",
    ]
)


class HostFailed(AssertionError):
    """The process raised, died or fell silent."""


class LineToTest:
    """The first argument of a function that runs as a process."""

    def __init__(self, pipe):
        self._pipe = pipe

    def send(self, value=None):
        self._pipe.send(("sent", value))

    def receive(self):
        return self._pipe.recv()

    def has_message(self):
        return self._pipe.poll()


class HostProcess:
    """Runs `function(test, *arguments)` in a process of its own; under trio, if it is async."""

    def __init__(self, function, *arguments):
        self._pipe, far_end = _forkserver.Pipe()
        self._process = _forkserver.Process(
            target=_run, args=(far_end, function, arguments), daemon=True
        )
        self._process.start()
        far_end.close()
        self.pid = self._process.pid

    def send(self, value=None):
        self._pipe.send(value)

    def receive(self):
        """Wait for the next value that the function sends."""
        return self._expect("sent")

    def result(self):
        """Wait for the function to return and its process to end."""
        value = self._expect("returned")
        self._process.join(PATIENCE)
        return value

    def kill(self):
        """SIGKILL. On return the process is dead and its files are closed.

        A PostgreSQL server notices a moment later, so wait for what you expect of it.
        """
        self._process.kill()
        self._process.join()

    def stop(self):
        """SIGSTOP. On return the process is standing still."""
        os.kill(self.pid, signal.SIGSTOP)
        while not self._state().startswith("T"):
            pass

    def resume(self):
        os.kill(self.pid, signal.SIGCONT)

    def _state(self):
        try:
            return Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2]
        except FileNotFoundError:
            command = ["ps", "-o", "stat=", "-p", str(self.pid)]
            return subprocess.check_output(command, text=True).strip()

    def _expect(self, wanted):
        if not self._pipe.poll(PATIENCE):
            raise HostFailed(f"The process said nothing for {PATIENCE} seconds.")
        try:
            kind, value = self._pipe.recv()
        except EOFError:
            self._process.join(PATIENCE)
            raise HostFailed(f"The process ended with status {self._process.exitcode}.") from None
        if kind != wanted:
            raise HostFailed(f"The process {kind}: {value}")
        return value

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._pipe.close()


@contextmanager
def host_processes(function, argument_lists):
    """One `HostProcess` for each tuple of arguments."""
    with ExitStack() as running:
        yield [running.enter_context(HostProcess(function, *each)) for each in argument_lists]


def start_together(hosts):
    """Release hosts that have each called `test.send()` and now wait in `test.receive()`."""
    for host in hosts:
        host.receive()
    for host in hosts:
        host.send()


def _run(pipe, function, arguments):
    test = LineToTest(pipe)
    try:
        if inspect.iscoroutinefunction(function):
            pipe.send(("returned", trio.run(function, test, *arguments)))
        else:
            pipe.send(("returned", function(test, *arguments)))
    except BaseException:
        pipe.send(("raised", traceback.format_exc()))
