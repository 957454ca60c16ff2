"""How every figure is taken: interleaved runs, their median, and a ratio within the run."""

import gc
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

RUNS = 5
CHARACTERS = 600


def message(number):
    """600 characters of lower-case words, from the user and the assistant in turn."""
    return {"role": "assistant" if number % 2 else "user", "content": _TEXTS[number % len(_TEXTS)]}


_random = random.Random(0)
_TEXTS = [
    "".join(_random.choices("abcdefghijklmnopqrstuvwxyz     ", k=CHARACTERS)) for _ in range(101)
]


def messages(count):
    return [message(number) for number in range(count)]


@dataclass
class Figure:
    samples: list

    @property
    def median(self):
        return statistics.median(self.samples)

    def __str__(self):
        low, high = min(self.samples), max(self.samples)
        spread = f" ({short(low)}–{short(high)})" if len(self.samples) > 1 else ""
        return short(self.median) + spread


def short(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def interleaved(contenders, runs=None):
    """Run each contender once a round, starting with another each time. Returns their results."""
    results = {name: [] for name in contenders}
    names = list(contenders)
    for run in range(min(runs or RUNS, RUNS)):
        for name in names[run % len(names) :] + names[: run % len(names)]:
            gc.collect()
            results[name].append(contenders[name]())
    return results


def figures(contenders, runs=None):
    return {name: Figure(samples) for name, samples in interleaved(contenders, runs).items()}


def milliseconds(function, repeats=1):
    """The median time of one call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def peak_megabytes(function, *arguments):
    """The peak resident memory of a new process that calls a module-level function."""
    script = (
        f"from {function.__module__} import {function.__name__} as f; f(*{arguments!r});"
        "print(next(x for x in open('/proc/self/status') if 'VmHWM' in x).split()[1])"
    )
    done = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True)
    return int(done.stdout) * 1024 / 1e6


@contextmanager
def scratch():
    """A folder on the project's disk, since the system's temporary one may be in memory."""
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as folder:
        yield Path(folder).resolve()


@dataclass
class Target:
    work: str
    value: float
    bound: float
    at_least: bool
    unit: str

    @property
    def met(self):
        return self.value >= self.bound if self.at_least else self.value <= self.bound


@dataclass
class Results:
    targets: list = field(default_factory=list)
    charts: dict = field(default_factory=dict)

    def at_least(self, work, value, bound, unit="×"):
        self.targets.append(Target(work, value, bound, True, unit))

    def at_most(self, work, value, bound, unit="×"):
        self.targets.append(Target(work, value, bound, False, unit))


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    body = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    print(f"\n### {title}\n\n{body}", flush=True)
