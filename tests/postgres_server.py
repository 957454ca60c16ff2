"""A throwaway PostgreSQL cluster on loopback, made from the installed server programs."""

import copy
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

NEVER_STOPPED = (  # Settings for a server that outlives its tests, and so needs no disk.
    *("fsync = off", "full_page_writes = off", "wal_level = minimal", "max_wal_senders = 0"),
    *("wal_init_zero = off", "autovacuum = off", "checkpoint_timeout = 1d"),
)


def server_programs():
    """The folder with `initdb` and `pg_ctl`, or None."""
    on_path = shutil.which("initdb")
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found += [Path(on_path).resolve()] if on_path else []
    return found[-1].parent if found else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class PostgresServer:
    """PostgreSQL refuses to run as root, so root runs it as `nobody`."""

    def __init__(self, *settings):
        self.programs = server_programs()
        self.folder = Path(tempfile.mkdtemp(prefix="turnlog-pg-"))
        self.user = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self.port = free_port()
        self._names = count(1)
        self.run(
            "initdb",
            "-D",
            "data",
            "-U",
            "turnlog",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        )
        own = (
            f"port = {self.port}",
            "listen_addresses = '127.0.0.1'",
            "unix_socket_directories = ''",
        )
        with (self.folder / "data/postgresql.conf").open("a") as conf:
            conf.write("\n".join(("", *own, "max_connections = 200", *settings, "")))
        self.start()

    def replica(self):
        """A synchronous standby of this server, on a port of its own."""
        standby = copy.copy(self)
        standby.folder, standby.port = self.folder / "standby", free_port()
        source = "-h", "127.0.0.1", "-p", str(self.port), "-U", "turnlog"
        self.run("pg_basebackup", *source, "-D", "standby/data", "-R", "-c", "fast", "-N")
        with (standby.folder / "data/postgresql.conf").open("a") as conf:
            conf.write(f"port = {standby.port}\n")
        standby.start()
        with (self.folder / "data/postgresql.conf").open("a") as conf:
            conf.write("synchronous_standby_names = '*'\n")
        self.run("pg_ctl", "-D", "data", "reload")
        return standby

    def run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self.user)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")
        return done.stdout

    def start(self):
        self.run("pg_ctl", "-D", "data", "-l", "server.log", "-w", "start")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "-D", "data", "-m", mode, "-w", "stop")

    def url(self, database="postgres"):
        return f"postgresql://turnlog@127.0.0.1:{self.port}/{database}"

    def new_log(self):
        """The URL of a new, empty schema, which is far quicker to make than a database."""
        import psycopg

        schema = f"log{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return f"{self.url()}?options=-csearch_path%3D{schema}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)
