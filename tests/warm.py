"""What the fork server does once, so that no host process has to."""

import gc
import threading
from unittest.mock import patch

import turnlog
from tests.support import assistant, user

# What is built on first use gets built. No idle thread may be left, since a fork would lose it.
with patch("trio._core._thread_cache.IDLE_TIMEOUT", 0.01):
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        with log.turn("s", "t", user("Hello")) as turn:
            turn.emit("Hi")
            log.append("s", [assistant("Hi")], turn_id="t")
        log.read.context("s")
        log.read.verify()
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
gc.freeze()
