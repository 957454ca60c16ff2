"""Running the command line: in this process, as a process of its own, or on a terminal."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

from typer.testing import CliRunner

from turnlog.adapters.cli.app import app

COMMAND = [sys.executable, "-m", "turnlog.adapters.cli"]


def run(*arguments, status=0, answer=None):
    """Run a command, which must exit with `status` and raise nothing."""
    outcome = CliRunner().invoke(app, [*map(str, arguments)], answer, catch_exceptions=False)
    assert outcome.exit_code == status, outcome.output
    return outcome


def objects(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def shown(*arguments):
    return json.loads(run("show", *arguments, "--json").stdout)


def start(*arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=os.environ | environment, **pipes)


def on_terminal(*arguments):
    """All that a command sends to a colour terminal."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "NO_COLOR": ""}
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        sent = b""
        with suppress(OSError):  # That is how Linux reports the end.
            while more := os.read(ours, 65536):
                sent += more
    os.close(ours)
    return sent.decode()
