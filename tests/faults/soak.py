"""The long run: simulations, kills and fuzzing on every kind of database, in worker processes."""

import argparse
import faulthandler
import gc
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.faults.hosts import Fate
from tests.faults.kills import kill_repeatedly
from tests.faults.simulation import COMMANDS, SimulationFailed, simulate
from tests.faults.upgrades import kill_upgrades
from tests.pooler import Pooler, pooler_program
from tests.postgres_server import NEVER_STOPPED, PostgresServer, server_programs
from tests.support import PROJECT

DATABASES = ("sqlite", "postgres", "pooler")
_RUN_SIZES = {"commands": COMMANDS, "kills": 10, "upgrades": 5}
_SHARES = {"commands": (0.66, 0.29, 0.05), "kills": (0.4, 0.3, 0.3), "upgrades": (0.4, 0.3, 0.3)}
_KILLS_IN_UPGRADES = 0.15
_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
_HANG_SECONDS, _REPORT_SECONDS = 900, 30
_TOTALS = (
    *("commands", "commands of runners", "commands on encrypted logs", "turn blocks"),
    *("followers compared", "shared a commit", "changes sent back", "commits inside a decision"),
    *("cancelled", "host deaths", "clock jumps"),
    *(f"group {fate}" for fate in Fate),
    *("kills", "kills with a runner", "kills of encrypted logs", "kills inside an upgrade"),
    *("answers between kills", "turns taken over"),
)


class Run(NamedTuple):
    kind: str  # Commands, kills, or kills of upgrades.
    database: str
    seed: int
    size: int
    urls: tuple = ()

    def __str__(self):
        return f"{self.size} {self.kind} on {self.database} with seed {self.seed}"

    @property
    def logs(self):
        return self.size + 1 if self.kind == "upgrades" else 1

    def __call__(self):
        """Simulated faults need no real disk, and go faster without one."""
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        place = _MEMORY if self.kind == "commands" else None
        with (
            tempfile.TemporaryDirectory(prefix="turnlog-soak-", dir=place) as folder,
            patch.object(tempfile, "tempdir", folder if place else None),  # For the key store.
        ):
            targets = self.urls or [str(Path(folder, f"log{n}.db")) for n in range(self.logs)]
            if self.kind == "upgrades":
                return kill_upgrades(targets, self.seed)
            if self.kind == "kills":
                return kill_repeatedly(
                    targets[0], self.seed, self.size, encrypted=self.seed % 3 == 0
                )
            return simulate(targets[0], self.seed, self.size).totals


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
    option("--commands", type=int, help="simulated commands in all (1,000,000)")
    option("--kills", type=int, default=1000, help="kills in all, some of upgrades (1,000)")
    option("--fuzz", type=int, default=300, help="examples for each fuzz test (300)")
    option("--minutes", type=float, default=float("inf"), help="start no more runs after this long")
    option("--seed", type=int, default=0, help="the first seed (0)")
    option("--workers", type=int, default=(os.cpu_count() or 1) + 1, help="processes (cores + 1)")
    option("--database", choices=DATABASES, action="append", help="only this one; can be repeated")
    option("--replay", type=int, metavar="SEED", help="run one simulation, and print every step")
    options = parser.parse_args(arguments)
    if options.commands is None:
        options.commands = 1_000_000 if options.replay is None else COMMANDS
    options.database = options.database or (DATABASES if options.replay is None else ["sqlite"])
    if min(options.commands, options.kills, options.fuzz, options.workers - 1) < 0:
        parser.error("counts cannot be negative, and it takes at least one worker")
    if set(options.database) != {"sqlite"} and not server_programs():
        parser.error("PostgreSQL's server programs are missing: use --database sqlite")
    if "pooler" in options.database and not pooler_program():
        parser.error("PgBouncer is missing: use --database sqlite --database postgres")
    return options


def plan(options):
    """Each kind of run is spread over the whole soak, so a soak cut short has some of each."""
    upgrades = round(options.kills * _KILLS_IN_UPGRADES)
    amounts = {
        "commands": options.commands,
        "kills": options.kills - upgrades,
        "upgrades": upgrades,
    }
    placed, seeds = [], count(options.seed)
    for kind, left in amounts.items():
        shares = {
            d: s for d, s in zip(DATABASES, _SHARES[kind], strict=True) if d in options.database
        }
        for database in list(shares):
            amount = round(left * (shares[database] / sum(shares.values())))
            left -= amount
            del shares[database]
            for done in range(0, amount, most := _RUN_SIZES[kind]):
                run = Run(kind, database, next(seeds), min(most, amount - done))
                placed.append((done / amount, run))
    return [Fuzzing(options.fuzz)] * bool(options.fuzz) + [run for _, run in sorted(placed)]


class Servers(ExitStack):
    """Kills get a durable server, and simulations one that never waits for the disk."""

    def __init__(self):
        super().__init__()
        self._servers = {}

    def with_logs(self, job, during):
        """The job with its new logs. A pooler in front of them lasts as long as `during`."""
        if job.database in (None, "sqlite"):
            return job
        settings = NEVER_STOPPED * (job.kind == "commands")
        if settings not in self._servers:
            self._servers[settings] = self.enter_context(PostgresServer(*settings))
        source = self._servers[settings]
        if job.database == "pooler":
            source = during.enter_context(Pooler(source))
        return job._replace(urls=tuple(source.new_log() for _ in range(job.logs)))


def soak(options):
    began = reported = time.monotonic()
    jobs, under_way, totals = plan(options), {}, defaultdict(Counter)
    done = failures = 0
    with Servers() as servers:
        os.environ.setdefault("PYTHONHASHSEED", "0")  # So that a failed seed replays exactly.
        spawn = multiprocessing.get_context("spawn")
        workers = ProcessPoolExecutor(options.workers, spawn, _collect_garbage_seldom)
        servers.callback(workers.shutdown, cancel_futures=True)
        while jobs or under_way:
            while jobs and len(under_way) < options.workers:
                job, during = jobs.pop(0), servers.enter_context(ExitStack())
                under_way[workers.submit(servers.with_logs(job, during))] = job, during
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                job, during = under_way.pop(future)
                during.close()
                done += 1
                try:
                    totals[job.database] += future.result()
                except Exception as error:
                    failures += 1
                    told = error if isinstance(error, AssertionError) else traceback.format_exc()
                    print(f"FAILED: {job}", told, sep="\n", flush=True)
            if (now := time.monotonic()) - began > options.minutes * 60:
                jobs = []
            if now - reported > _REPORT_SECONDS:
                reported, so_far = now, sum(totals.values(), Counter())
                print(
                    f"{now - began:.0f} s: {so_far['commands']:,} commands, {so_far['kills']:,} "
                    f"kills, {failures} of {done} runs failed, {len(jobs)} to go",
                    flush=True,
                )
    print(f"{'':36}" + "".join(f"{name:>11}" for name in (*DATABASES, "all")))
    for name in _TOTALS:
        figures = [totals[database][name] for database in DATABASES]
        print(f"{name:36}" + "".join(f"{figure:>11,}" for figure in (*figures, sum(figures))))
    for name in ("commands", "kills"):
        on_sqlite, in_all = totals["sqlite"][name], sum(totals.values(), Counter())[name]
        print(f"{in_all - on_sqlite:,} of {in_all:,} {name} were on PostgreSQL")
    print(f"{done} runs, {failures} failed, in {time.monotonic() - began:.0f} s")
    return 1 if failures else 0


def _collect_garbage_seldom():
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def replay(options):
    with Servers() as running:
        run = Run("commands", options.database[0], options.replay, options.commands)
        folder = running.enter_context(tempfile.TemporaryDirectory())
        [target] = running.with_logs(run, running).urls or [str(Path(folder, "log.db"))]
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
    sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(soak(chosen) if chosen.replay is None else replay(chosen))
