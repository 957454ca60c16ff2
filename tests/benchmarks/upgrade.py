"""The upgrade of a large log that release 1 wrote. That release's code comes from git."""

import subprocess
import sys
import time

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import peak_megabytes, scratch, short, table

_RELEASE, _EVENTS = "66b8970", 1_000_000
_WRITE = """
import sys, turnlog
from tests.benchmarks.logs import write_events

assert not hasattr(turnlog.Log, "emit"), "This is not release 1."
write_events(sys.argv[1], int(sys.argv[2]))
with turnlog.open_reader(sys.argv[1]) as read:
    print(read.seal())
"""


def open_log(target):
    turnlog.open_blocking(target).close()


def from_release_1(results):
    rows = []
    with scratch() as release:
        archive = subprocess.check_output(["git", "archive", _RELEASE])
        subprocess.run(["tar", "-xC", release], input=archive, check=True)
        for database, new_log in each_database():
            target = new_log()
            command = [sys.executable, "-c", _WRITE, target, str(_EVENTS)]
            seal = subprocess.check_output(command, cwd=release, text=True).strip()
            start = time.perf_counter()
            peak = peak_megabytes(open_log, target)
            seconds = time.perf_counter() - start
            with turnlog.open_reader(target) as read:
                verification = read.verify(seal=seal)
            assert verification.ok, verification.problem
            rows.append((database, f"{verification.events:,}", short(seconds), short(peak)))
            results.at_most(f"Peak memory during an upgrade, {database}", peak, 250, " MB")
    table("An upgrade from format 1", ["Database", "Events", "Seconds", "Peak, MB"], rows)
