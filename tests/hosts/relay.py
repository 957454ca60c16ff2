"""A network between a host and the tests' own PostgreSQL server, which fails on request."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    """Hosts that open `url` reach `target` through it."""

    def __init__(self, target):
        self._server = ("127.0.0.1", urlsplit(target).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = target.replace(f":{self._server[1]}/", f":{self._listener.getsockname()[1]}/")
        self._clients, self._commit_lands, self._down, self._closed = [], None, False, False
        self._changing = threading.Lock()
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def lose_next_commit(self, *, lands):
        """Drop the connection at a writer's next COMMIT, after or before the server gets it."""
        self._commit_lands = lands

    @contextmanager
    def down(self):
        with self._changing:
            self._down = True
            for client in self._clients:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)
        yield
        self._down = False

    def _accept(self):
        while not self._closed:
            client, _ = self._listener.accept()
            with self._changing:
                if self._down or self._closed:
                    client.close()
                else:
                    self._clients.append(client)
                    threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            writes = False
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(1 << 16)
                if not data:
                    return
                writes = writes or b"pg_advisory_lock(" in data
                if source is client and writes and b"COMMIT\0" in data:
                    lands, self._commit_lands = self._commit_lands, None
                    if lands:
                        server.sendall(data)
                        server.recv(1 << 16)
                    if lands is not None:
                        return
                (server if source is client else client).sendall(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed = True
        socket.create_connection(self._listener.getsockname()).close()
        self._accepting.join()
        self._listener.close()
