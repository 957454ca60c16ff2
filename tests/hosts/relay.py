"""A network between a host and the tests' own PostgreSQL server, which fails on request."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

FAULTS = ("cut", "silence", "close_client", "close_server")
"""Both sides are closed, neither, or one. Whatever stays open never hears another byte."""

POINTS = ("unsent", "half_sent", "sent", "answered", "half_answered")
"""How far a commit gets before a fault. From "answered" on, it is sure to be stored."""

_READY = b"Z\0\0\0\5"


class Relay:
    """Hosts that open `url` reach `target` through it, `delay` seconds away in each direction.

    `requests` has the text of every request so far. Each is one round trip.
    """

    def __init__(self, target, delay=0.0):
        self.server = ("127.0.0.1", urlsplit(target).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = target.replace(f":{self.server[1]}/", f":{self._listener.getsockname()[1]}/")
        self.delay, self.requests = delay, []
        self._links, self._trap, self._outage, self._closed = [], None, None, False
        self._changing = threading.Lock()
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def fail_next_commit(self, point, fault="cut"):
        """Break the connection that next commits. Returns an event that is set once it has."""
        return self.fail_next(None, point, fault)

    def fail_next(self, text, point, fault="cut"):
        """Break the connection that next sends a request with this text in it."""
        assert point in POINTS and fault in FAULTS
        sprung = threading.Event()
        self._trap = (text, point, fault, sprung)
        return sprung

    def lose_next_commit(self, *, lands):
        self.fail_next_commit("answered" if lands else "unsent")

    def fail(self, fault):
        """Break the connections that are open now. New ones work."""
        with self._changing:
            for link in self._links:
                link.fail(fault)

    @contextmanager
    def down(self, fault="cut"):
        """Break the open connections, and every new one until the block ends."""
        self._outage = fault
        self.fail(fault)
        try:
            yield
        finally:
            self._outage = None

    def take_trap(self, request, commits):
        with self._changing:
            trap = self._trap
            if trap and (commits if trap[0] is None else trap[0] in request):
                self._trap = None
                return trap[1:]
        return None

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            with self._changing:
                if self._closed:
                    client.close()
                    return
                try:
                    self._links.append(link := _Link(self, client))
                except OSError:
                    client.close()
                    continue
                if self._outage:
                    link.fail(self._outage)
                link.thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed = True
        socket.create_connection(self._listener.getsockname()).close()
        self._accepting.join()
        self._listener.close()
        for link in self._links:
            link.fail("cut")
            link.thread.join()
            link.client.close()
            link.server.close()


class _Link:
    """One connection. It passes the client's bytes on a whole request at a time."""

    def __init__(self, relay, client):
        self._relay, self.client = relay, client
        self.server = socket.create_connection(relay.server)
        for end in (client, self.server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._broken = self._started = self._writes = False
        self._unsent, self._request, self._statements = bytearray(), [], {}
        self.thread = threading.Thread(target=self._carry, daemon=True)

    def fail(self, fault):
        self._broken = True
        for end, closing in ((self.client, "close_client"), (self.server, "close_server")):
            if fault in ("cut", closing):
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def _carry(self):
        with suppress(OSError):
            while not self._broken:
                source = select.select([self.client, self.server], [], [])[0][0]
                data = source.recv(1 << 20)
                time.sleep(self._relay.delay)
                if self._broken or not data:
                    break
                if source is self.client:
                    self._from_client(data)
                else:
                    self.client.sendall(data)
        if not self._broken:
            self.fail("cut")

    def _from_client(self, data):
        self._unsent += data
        while not self._broken and (message := self._next_message()):
            if message[:1] not in b"PBDEQS":  # It belongs to no request.
                self.server.sendall(message)
                continue
            self._request.append(message)
            if message[:1] in b"QS":  # A simple query, or the end of a pipeline.
                messages, self._request = self._request, []
                request = "; ".join(filter(None, map(self._text_of, messages)))
                self._relay.requests.append(request)
                if trap := self._relay.take_trap(request, self._commits(request)):
                    self._spring(b"".join(messages), *trap)
                else:
                    self.server.sendall(b"".join(messages))

    def _text_of(self, message):
        """For a message that runs a statement, that and its parameters."""
        first, second, *_ = [*message[5:].decode(errors="replace").split("\0", 2), ""]
        if message[:1] == b"P":
            self._statements[first] = second
        if message[:1] == b"B":
            return f"{self._statements[second]} {message[5:].decode(errors='replace')}"
        return first if message[:1] == b"Q" else None

    def _next_message(self):
        """Messages have a type and a length, except those that start a connection."""
        start = 1 if self._started else 0
        end = start + int.from_bytes(self._unsent[start : start + 4])
        if len(self._unsent) < max(end, start + 4):
            return None
        message = bytes(self._unsent[:end])
        del self._unsent[:end]
        self._started = self._started or message[4:6] == b"\0\3"
        return message

    def _commits(self, request):
        """Whether this request makes a write durable: alone, or by ending its transaction."""
        self._writes = self._writes or "pg_advisory_xact_lock(" in request
        return request.startswith("CALL ") or (self._writes and request.startswith("COMMIT"))

    def _spring(self, message, point, fault, sprung):
        sent = {"unsent": 0, "half_sent": len(message) // 2}.get(point, len(message))
        self.server.sendall(message[:sent])
        if point in ("answered", "half_answered"):
            answer = b""
            while answer[-6:-1] != _READY and (more := self.server.recv(1 << 20)):
                answer += more
            if point == "half_answered":
                self.client.sendall(answer[: len(answer) // 2])
        sprung.set()
        self.fail(fault)
