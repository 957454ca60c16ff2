"""`make bench`: prints each table as Markdown, then every target.

Name modules or parts to run only those. A part is a function of a module in this folder whose
one parameter is `results`.
"""

import argparse
import ast
import os
import platform
import sqlite3
import traceback
from importlib import import_module
from pathlib import Path

from tests.benchmarks import measuring
from tests.benchmarks.chart import bar_chart
from tests.benchmarks.measuring import Results, short, table

LEADING = ("turns", "appends")


def find_parts():
    """Each part as (module, function). Modules are not imported, since some need whole SDKs."""
    folder = Path(__file__).parent
    modules = dict.fromkeys([*LEADING, *sorted(path.stem for path in folder.glob("[!_]*.py"))])
    return [
        (module, node.name)
        for module in modules
        for node in ast.parse((folder / f"{module}.py").read_text()).body
        if isinstance(node, ast.FunctionDef)
        and not node.name.startswith("_")
        and [parameter.arg for parameter in node.args.args] == ["results"]
    ]


def print_targets(results):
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


def main():
    parts = find_parts()
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(map(".".join, parts)))
    parser.add_argument("--runs", type=int, default=measuring.RUNS, help="the most runs a figure")
    parser.add_argument("--chart", type=Path, help="write whole turns a second as an SVG chart")
    arguments = parser.parse_args()
    measuring.RUNS = arguments.runs
    chosen = []
    for name in arguments.names:
        if not (named := [part for part in parts if name in (*part, ".".join(part))]):
            parser.error(f"no such module or part: {name}")
        chosen += named
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {versions}", flush=True)
    results, failed = Results(), []
    for module, function in dict.fromkeys(chosen or parts):
        try:
            getattr(import_module(f"tests.benchmarks.{module}"), function)(results)
        except Exception:  # The figures of the other parts are still worth having.
            traceback.print_exc()
            failed.append(f"{module}.{function}")
    print_targets(results)
    if arguments.chart:
        turns = {title: rates for title, rates in results.charts.items() if "turns" in title}
        arguments.chart.write_text(bar_chart(turns or results.charts))
    if failed:
        raise SystemExit(f"These parts failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
