"""`make bench`: prints each table as Markdown, then every target. Name parts to run only those."""

import argparse
import os
import platform
import sqlite3
from pathlib import Path

from tests.benchmarks.appends import appends, postgres
from tests.benchmarks.chart import bar_chart
from tests.benchmarks.histories import copies, disk, histories
from tests.benchmarks.measuring import Results, short, table
from tests.benchmarks.scale import growth, length, memory, sessions

PARTS = {
    part.__name__: part
    for part in (appends, postgres, histories, copies, disk, length, sessions, growth, memory)
}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--chart", type=Path, help="write the appends as an SVG chart")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {versions}")
    results = Results()
    for name in arguments.parts or PARTS:
        PARTS[name](results)
    rows = [
        (
            target.work,
            f"{'≥' if target.at_least else '≤'} {target.bound:,}{target.unit}",
            f"{short(target.value)}{target.unit}",
            "met" if target.met else "**missed**",
        )
        for target in results.targets
    ]
    table("Targets", ["Work", "Target", "Measured", ""], rows)
    if arguments.chart:
        arguments.chart.write_text(bar_chart(results.charts))


if __name__ == "__main__":
    main()
