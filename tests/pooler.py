"""A throwaway PgBouncer in transaction mode, on loopback, in front of the tests' own server."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from tests.postgres_server import free_port

_SETTINGS = """
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
admin_users = turnlog
pool_mode = transaction
default_pool_size = 10
max_client_conn = 500
server_round_robin = 1
server_login_retry = 1
log_connections = 0
log_disconnections = 0
[databases]
"""


def pooler_program():
    return shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def is_pooled(target):
    return "/pooled_" in str(target)


class Pooler:
    """PgBouncer refuses `options=-csearch_path`, so each log is a database of its own here.

    Clients get its server connections in rotation, so nothing that relies on a session can pass.
    """

    def __init__(self, server):
        self._server, self.port, self._databases = server, free_port(), {}
        self._settings = server.folder / f"pgbouncer-{self.port}.ini"
        self._write_settings()
        self.start()

    def start(self):
        output = self._settings.with_suffix(".log")
        with output.open("a") as file:
            command = [pooler_program(), self._settings]
            self._process = subprocess.Popen(command, stderr=file, **self._server.user)
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            if self._process.poll() is not None:
                raise RuntimeError(f"PgBouncer failed: {output.read_text()}")
            time.sleep(0.01)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def url(self, target, pool_size=10):
        """The URL, through the pooler, of a log that the server's `new_log` made."""
        import psycopg

        schema = target.rpartition("search_path%3D")[2]
        self._databases[f"pooled_{schema}"] = (
            f"host=127.0.0.1 port={self._server.port} dbname={urlsplit(target).path[1:]} "
            f"user=turnlog pool_size={pool_size} connect_query='SET search_path = {schema}'"
        )
        self._write_settings()
        self._admin("RELOAD")
        url = self._url(f"pooled_{schema}")
        with ExitStack() as at_once:  # So that there are several connections to rotate.
            for _ in range(min(3, pool_size)):
                at_once.enter_context(psycopg.connect(url)).execute("SELECT 1")
        return url

    def new_log(self):
        return self.url(self._server.new_log())

    def forget_logs(self):
        """Close the server connections of every log so far, since the server has only so many."""
        while self._databases:
            self._admin(f"KILL {self._databases.popitem()[0]}")

    def _url(self, database):
        return f"postgresql://turnlog@127.0.0.1:{self.port}/{database}?sslmode=disable"

    def _admin(self, command):
        import psycopg

        with psycopg.connect(self._url("pgbouncer"), autocommit=True) as console:
            console.execute(command)

    def _write_settings(self):
        databases = "".join(f"{name} = {where}\n" for name, where in self._databases.items())
        self._settings.write_text(_SETTINGS.format(port=self.port) + databases)
        self._settings.chmod(0o644)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
