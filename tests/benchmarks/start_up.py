"""How long the command line takes to answer, in a new process."""

import subprocess
import sys
from functools import partial

import turnlog
from tests.benchmarks.measuring import figures, milliseconds, scratch, table

_HELP, _LIST = "`turnlog --help`", "`turnlog list` of an empty log"


def start_up(results):
    def run(*arguments):
        command = [sys.executable, *arguments]
        return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True), 3)

    with scratch() as folder:
        turnlog.open_blocking(folder / "log.db").close()
        command_line = partial(run, "-m", "turnlog.adapters.cli")
        times = figures(
            {
                "Python alone": partial(run, "-c", "pass"),
                _HELP: partial(command_line, "--help"),
                _LIST: partial(command_line, "list", folder / "log.db"),
            }
        )
    table("Start-up", ["Command", "ms"], times.items())
    work = f"{_HELP}, against a command that loads the whole core"
    results.at_most(work, times[_HELP].median / times[_LIST].median, 0.33)
