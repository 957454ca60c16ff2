"""Puts the benchmarks' own PostgreSQL server at a distance, with one cheap process on loopback."""

import multiprocessing
import select
import selectors
import socket
import time
from collections import deque
from contextlib import contextmanager, suppress


@contextmanager
def at_a_distance(port, delay):
    """Gives another port that leads to `port`, and holds bytes for `delay` seconds each way."""
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        relay = multiprocessing.get_context("fork").Process(
            target=_relay, args=(listener, port, delay), daemon=True
        )
        relay.start()
        try:
            yield listener.getsockname()[1]
        finally:
            relay.kill()
            relay.join()


def _relay(listener, port, delay):
    sockets, in_flight = selectors.DefaultSelector(), deque()
    sockets.register(listener, selectors.EVENT_READ)
    while True:
        # epoll would round the wait up to a whole millisecond, and select does not.
        wait = max(0, in_flight[0][0] - time.perf_counter()) if in_flight else None
        readable = select.select([sockets], [], [], wait)[0]
        for key, _ in sockets.select(0) if readable else ():
            if key.fileobj is listener:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for end, other in (ends, ends[::-1]):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    sockets.register(end, selectors.EVENT_READ, other)
                continue
            data = b""
            with suppress(OSError):
                data = key.fileobj.recv(1 << 17)
            if not data:
                sockets.unregister(key.fileobj)
            in_flight.append((time.perf_counter() + delay, key.data, data))
        while in_flight and in_flight[0][0] <= time.perf_counter():
            _, to, data = in_flight.popleft()
            with suppress(OSError):
                to.sendall(data) if data else to.shutdown(socket.SHUT_WR)
