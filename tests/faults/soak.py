"""The long run: simulations, kills and fuzzing on both databases, in worker processes."""

import argparse
import faulthandler
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tests.faults.hosts import Fate
from tests.faults.kills import kill_repeatedly
from tests.faults.simulation import COMMANDS, SimulationFailed, simulate
from tests.postgres_server import PostgresServer, server_programs
from tests.support import PROJECT

DATABASES = ("sqlite", "postgres")
_KILLS_A_LOG = 10
_SHARE_ON_POSTGRES = {"commands": 0.1, "kills": 0.5}  # A simulated command takes longer there.
_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
_HANG_SECONDS = 900
_TOTALS = (
    *("commands", "shared a commit", "cancelled", "host deaths", "clock jumps"),
    *(f"group {fate}" for fate in Fate),
    *("kills", "answers between kills"),
)


class Run(NamedTuple):
    kind: str  # Commands or kills.
    database: str
    seed: int
    size: int
    url: str | None

    def __str__(self):
        return f"{self.size} {self.kind} on {self.database} with seed {self.seed}"

    def __call__(self):
        """Simulated faults need no real disk, and go faster without one."""
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        with tempfile.TemporaryDirectory(
            dir=_MEMORY if self.kind == "commands" else None
        ) as folder:
            target = self.url or str(Path(folder, "log.db"))
            if self.kind == "kills":
                return kill_repeatedly(target, self.seed, self.size)
            return simulate(target, self.seed, self.size).totals


class Fuzzing(NamedTuple):
    examples: int
    database = None

    def __str__(self):
        return f"fuzzing with {self.examples} examples"

    def __call__(self):
        faulthandler.cancel_dump_traceback_later()
        files = sorted(PROJECT.glob("tests/faults/test_fuzzing*.py"))
        if not files:
            raise FileNotFoundError("There is no tests/faults/test_fuzzing*.py.")
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "--quiet", *files],
            cwd=PROJECT,
            env=os.environ | {"TURNLOG_FUZZ_EXAMPLES": str(self.examples)},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise AssertionError(done.stdout + done.stderr)
        print(f"{self}: {done.stdout.splitlines()[-1]}", flush=True)
        return Counter()


def parse(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.faults.soak", description=__doc__)
    option = parser.add_argument
    option("--commands", type=int, help="simulated commands in all (500,000)")
    option("--kills", type=int, default=300, help="kills in all (300)")
    option("--fuzz", type=int, default=300, help="examples for each fuzz test (300)")
    option("--seed", type=int, default=0, help="the first seed (0)")
    option("--workers", type=int, default=2, help="worker processes (2)")
    option("--database", choices=DATABASES, help="only this database")
    option("--replay", type=int, metavar="SEED", help="run one simulation, and print every step")
    options = parser.parse_args(arguments)
    if options.commands is None:
        options.commands = 500_000 if options.replay is None else COMMANDS
    if options.replay is not None:
        options.database = options.database or "sqlite"
    if min(options.commands, options.kills, options.fuzz, options.workers - 1) < 0:
        parser.error("counts cannot be negative, and it takes at least one worker")
    if options.database != "sqlite" and not server_programs():
        parser.error(
            "PostgreSQL's server programs are missing: install them or use --database sqlite"
        )
    return options


def plan(options, servers):
    """Slow jobs come first, so that the workers finish together."""
    jobs, seeds = [Fuzzing(options.fuzz)] if options.fuzz else [], count(options.seed)
    for kind, most in (("kills", _KILLS_A_LOG), ("commands", COMMANDS)):
        total = getattr(options, kind)
        share = {"sqlite": 0, "postgres": 1, None: _SHARE_ON_POSTGRES[kind]}[options.database]
        on_postgres = round(total * share)
        if on_postgres:
            settings = ["fsync = off"] if kind == "commands" else []
            server = servers.enter_context(PostgresServer(*settings))
        for database, amount in (("postgres", on_postgres), ("sqlite", total - on_postgres)):
            for done in range(0, amount, most):
                url = server.new_log() if database == "postgres" else None
                jobs.append(Run(kind, database, next(seeds), min(most, amount - done), url))
    return jobs


def soak(options):
    began, failures = time.monotonic(), 0
    totals = {database: Counter() for database in (*DATABASES, None)}
    spawn = multiprocessing.get_context("spawn")
    with ExitStack() as running:
        jobs = plan(options, running)
        workers = ProcessPoolExecutor(options.workers, spawn)
        running.callback(workers.shutdown, cancel_futures=True)
        submitted = {workers.submit(job): job for job in jobs}
        for done, future in enumerate(as_completed(submitted), 1):
            job = submitted[future]
            try:
                totals[job.database] += future.result()
            except Exception as error:
                failures += 1
                told = isinstance(error, AssertionError)
                print(f"FAILED: {job}", error if told else traceback.format_exc(), sep="\n")
            if done % 20 == 0:
                print(f"{done} of {len(jobs)} runs, {time.monotonic() - began:.0f} s", flush=True)
    print(f"{'':36}{'sqlite':>10}{'postgres':>10}{'all':>10}")
    for name in _TOTALS:
        figures = [totals[database][name] for database in DATABASES]
        print(f"{name:36}" + "".join(f"{figure:>10,}" for figure in (*figures, sum(figures))))
    print(f"{len(jobs)} runs, {failures} failed, in {time.monotonic() - began:.0f} s")
    return 1 if failures else 0


def replay(options):
    with ExitStack() as running:
        if options.database == "postgres":
            target = running.enter_context(PostgresServer()).new_log()
        else:
            target = str(Path(running.enter_context(tempfile.TemporaryDirectory()), "log.db"))
        try:
            steps, verdict = simulate(target, options.replay, options.commands).steps, None
        except SimulationFailed as failure:
            steps, verdict = failure.steps, failure.__cause__
    for step in steps:
        print(*step)
    print("".join(traceback.format_exception(verdict)) if verdict else "It passed.")
    return 1 if verdict else 0


if __name__ == "__main__":
    chosen = parse(sys.argv[1:])
    sys.exit(soak(chosen) if chosen.replay is None else replay(chosen))
