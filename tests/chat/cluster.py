"""The chat application's workers as real processes, behind a balancer that the test steers."""

import os
import socket
import sys
import threading
from contextlib import suppress

from tests.processes import HostProcess
from tests.support import PROJECT

EXAMPLE = PROJECT / "docs/examples/chat"


def _serve(test, target):
    import uvicorn

    os.environ["CHAT_LOG"] = target
    sys.path.insert(0, str(EXAMPLE))
    listener = socket.create_server(("127.0.0.1", 0))
    test.send(listener.getsockname()[1])
    uvicorn.Server(uvicorn.Config("server:app", log_level="warning")).run([listener])


class Worker(HostProcess):
    """`received` is all that browsers have sent it."""

    def __init__(self, target):
        super().__init__(_serve, target)
        self.port, self.received = self.receive(), b""


class Cluster:
    """Two workers on one log. `url` leads to the one that is `current`."""

    def __init__(self, target):
        self.target, self._links, self._lock = target, [], threading.Lock()
        self.current, self.other = Worker(target), Worker(target)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def switch(self):
        """Send requests to the other worker from now on, and cut the connections to this one."""
        with self._lock:
            self.current, self.other = self.other, self.current
            self.current.received = b""
            _cut(*self._links)
            self._links.clear()

    def replace_other(self):
        """Kill the worker that is not in use, and start a new one."""
        self.other.__exit__()
        self.other = Worker(self.target)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _cut(self._listener, *self._links)
        self._listener.close()
        self.current.__exit__()
        self.other.__exit__()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                threading.Thread(target=self._link, args=(browser,), daemon=True).start()

    def _link(self, browser):
        with self._lock:
            worker = self.current
            self._links.append(browser)
        with (
            browser,
            suppress(OSError),
            socket.create_connection(("127.0.0.1", worker.port)) as far,
        ):
            threading.Thread(target=_answer, args=(far, browser), daemon=True).start()
            try:
                while data := browser.recv(65536):
                    worker.received += data
                    far.sendall(data)
            finally:
                _cut(far)


def _answer(worker, browser):
    with suppress(OSError):
        while data := worker.recv(65536):
            browser.sendall(data)
    _cut(browser)


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
