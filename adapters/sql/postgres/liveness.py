"""How a host shows PostgreSQL that it is alive: by an advisory lock, or behind a pooler a lease.

A host id starts with a mark of the server run in which the host opened. Without a lock or a
lease, a host of this run is gone; one from an earlier run may still be finding its way back.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

import psycopg

from turnlog.adapters.sql.postgres.connection import PostgresConnection
from turnlog.domain.errors import TurnlogError

RESTART_GRACE = 15.0
"""Seconds from a server's start for hosts from before it, until `note_return` says otherwise."""

# When a backend crashes, the server drops every connection and lock but keeps its start time. It
# also resets its statistics, which before version 15 take too long to read.
_STARTED = (
    "greatest(pg_postmaster_start_time(), CASE WHEN current_setting('server_version_num')::int "
    ">= 150000 THEN pg_stat_get_bgwriter_stat_reset_time() END)"
)
SERVER_RUN = f"to_hex((extract(epoch FROM {_STARTED}) * 1e6)::bigint & 1048575 | 1048576)"
CLOCK = "(extract(epoch FROM clock_timestamp()) * 1e6)::bigint"
_LOCK_KEY = "(('x' || left(encode(sha256(convert_to($1::text, 'UTF8')), 'hex'), 16))::bit(64) >> 1)"
_RETURN = f"'hosts from before ' || {SERVER_RUN}"  # The lease that they all share.
_LEASED = f"EXISTS (SELECT 1 FROM turnlog_leases WHERE host = $1::text AND expires > {CLOCK})"


def is_alive(*, with_leases: bool = True) -> str:
    """The test for the host `$1`. A gone host's lock stays with the transaction until it ends."""
    grace = f"{_STARTED} + make_interval(secs => {RESTART_GRACE})"
    noted = f"SELECT {CLOCK} < expires FROM turnlog_leases WHERE host = {_RETURN}"
    is_early = f"coalesce(({noted if with_leases else 'NULL'}), clock_timestamp() < {grace})"
    return (
        f"CASE WHEN left($1::text, 6) <> {SERVER_RUN} AND {is_early} THEN true "
        f"WHEN NOT pg_try_advisory_xact_lock_shared({_LOCK_KEY}::bigint) THEN true "
        f"ELSE {_LEASED if with_leases else 'false'} END"
    )


def functions() -> list[str]:
    """What the commit function calls. `turnlog_renew` acts once less than a part is left."""
    return [
        "CREATE OR REPLACE FUNCTION turnlog_now() RETURNS bigint LANGUAGE sql "
        f"AS $$SELECT {CLOCK}$$",
        "CREATE OR REPLACE FUNCTION turnlog_alive(text) RETURNS boolean LANGUAGE plpgsql "
        f"AS $$BEGIN RETURN {is_alive()}; END$$",
        "CREATE OR REPLACE FUNCTION turnlog_renew(text, float8, float8) RETURNS void "
        "LANGUAGE plpgsql AS $$BEGIN IF NOT EXISTS (SELECT 1 FROM turnlog_leases "
        f"WHERE host = $1 AND expires > {CLOCK} + $2 * $3 * 1e6) THEN "
        f"INSERT INTO turnlog_leases VALUES ($1, {CLOCK} + $2 * 1e6) "
        "ON CONFLICT (host) DO UPDATE SET expires = excluded.expires; END IF; END$$",
    ]


def note_return(connection: PostgresConnection, host: str, seconds: float) -> None:
    """The first host to reach a promoted or restarted server gives the others time to follow."""
    connection.run(
        f"INSERT INTO turnlog_leases SELECT {_RETURN}, {CLOCK} + $2::float8 * 1e6 "
        f"WHERE left($1::text, 6) <> {SERVER_RUN} OR pg_last_xact_replay_timestamp() IS NOT NULL "
        "ON CONFLICT DO NOTHING",
        [host, seconds],
    )


def take_lock(connection: PostgresConnection, host: str, *, again: bool) -> None:
    """Taking it `again` first ends this host's old backend, which may not know it is cut off."""
    key = int.from_bytes(sha256(host.encode()).digest()[:8]) >> 1
    end_old = (
        "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' "
        f"AND classid = {key >> 32} AND objid = {key & 0xFFFFFFFF} AND objsubid = 1 "
        "AND mode = 'ExclusiveLock' AND pid <> pg_backend_pid()"
    )
    if again:
        connection.run(end_old)
    connection.run(f"SELECT pg_advisory_lock({key})")


class Lease:
    """Renews a host's lease on a thread and a connection of its own, which nothing holds up."""

    def __init__(
        self, connect: Callable[[float], PostgresConnection], host: str, seconds: float
    ) -> None:
        self._connect, self._host, self._seconds = connect, host, seconds
        self._connection: PostgresConnection | None = None
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._keep, name="turnlog-lease", daemon=True)

    def take(self) -> None:
        self._run(
            f"DELETE FROM turnlog_leases WHERE expires < {CLOCK} - 3600e6 AND host <> $1::text"
        )
        self._renew()
        self._thread.start()

    def give_up(self) -> None:
        self._ending.set()
        if self._thread.is_alive():
            self._thread.join()
            with suppress(psycopg.Error):  # Then it runs out.
                self._run("DELETE FROM turnlog_leases WHERE host = $1::text")
        if self._connection is not None:
            self._connection.close()

    def _keep(self) -> None:
        while not self._ending.wait(self._seconds / 4):
            for _ in range(2):  # A failure has used up part of the lease, so try again at once.
                with suppress(psycopg.Error, TurnlogError, MemoryError):
                    self._renew()
                    break

    def _renew(self) -> None:
        self._run(f"SELECT turnlog_renew($1::text, {float(self._seconds)}, 1)")

    def _run(self, statement: str) -> None:
        if self._connection is None or not self._connection.is_usable():
            self._connection = self._connect(self._seconds / 4)
        self._connection.run(statement, [self._host])
