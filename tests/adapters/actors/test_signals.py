"""A signal that arrives in the middle of a command leaves the log in working order."""

import signal
import subprocess
import sys
import threading

import pytest

import turnlog
from tests.hosts.staging import commits_held
from tests.support import user

INTERRUPTED_IN = """
import signal, sys, trio, turnlog

def interrupt(frame, event, _):
    if event == "call" and frame.f_code.co_qualname == sys.argv[1]:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

async def main():
    async with turnlog.open(":memory:") as log:
        await log.create_session("s")
        sys.setprofile(interrupt)
        await log.append("s", [{}])
        await trio.sleep_forever()

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    trio.run(main)
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.parametrize("function", ["Router.route", "UnitOfWork.load", "Committer.dispatch"])
def test_ctrl_c_under_trio_reaches_the_program_and_the_log_closes(function):
    command = [sys.executable, "-c", INTERRUPTED_IN, function]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("interrupted\n", "")


def test_a_handlers_exception_leaves_no_blocking_turn_running(target):
    held, handled = threading.Event(), threading.Event()

    def time_is_up(*_):
        handled.set()
        raise TimeoutError

    def signal_during_the_commit():
        with commits_held(target):
            held.set()
            while not log.stats().waiting:
                handled.wait(0.01)
            handled.wait(0.05)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
            handled.wait()

    before = signal.signal(signal.SIGUSR1, time_is_up)
    try:
        with turnlog.open_blocking(target) as log:
            log.create_session("s")
            threading.Thread(target=signal_during_the_commit).start()
            held.wait()
            with pytest.raises(TimeoutError), log.turn("s", "t", user("one")):
                pass
            assert log.admit_turn("s", "next", user("two")).status == "running"
    finally:
        signal.signal(signal.SIGUSR1, before)
