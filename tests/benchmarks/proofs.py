"""Signing, proving and checking, against a `verify` of the same log."""

import os
from contextlib import redirect_stdout
from pathlib import Path

import turnlog
from tests.benchmarks import logs
from tests.benchmarks.measuring import (
    figures,
    messages,
    milliseconds,
    peak_megabytes,
    scratch,
    table,
)
from turnlog.adapters.cli.app import app

EVENTS = 1_000_000
LONG = 100_000


def proofs(results):
    with scratch() as folder:
        log, key, proof = (str(folder / name) for name in ("log.db", "key", "proof.jsonl"))
        verifier = turnlog.generate_key(key, origin="example.com/log")
        _write_log(log, EVENTS)
        verifying = milliseconds(lambda: logs.verify(log))
        works = {"Sign": (_sign, log, key), "Prove": (_prove, log, key, proof)}
        times = figures({name: _timed(*work) for name, work in works.items()})
        peaks = {name: peak_megabytes(*work) for name, work in works.items()}
        checking = figures({"Check": _timed(_check, proof, verifier)})["Check"]
    rows = [(name, times[name], f"{peaks[name]:.0f}") for name in works]
    rows += [("Check", checking, ""), ("`verify`, once", f"{verifying:,.0f}", "")]
    table(f"A proof of 500 messages among {EVENTS:,} events", ["Work", "ms", "Peak, MB"], rows)
    for name in works:
        results.at_most(f"{name}: time against `verify`", times[name].median / verifying, 0.2)
        results.at_most(f"{name}: peak memory at {EVENTS:,} events", peaks[name], 250, " MB")


def long_proof(results):
    with scratch() as folder:
        log, key, proof = (str(folder / name) for name in ("log.db", "key", "proof.jsonl"))
        verifier = turnlog.generate_key(key, origin="example.com/log")
        with turnlog.open_blocking(log) as opened:
            logs.fill(opened, "proved", LONG)
        proving = peak_megabytes(_prove, log, key, proof)
        checking = peak_megabytes(_check_by_command, proof, verifier)
        size = (folder / "proof.jsonl").stat().st_size / 1e6
    proved = f"a proof of {LONG:,} messages ({size:,.0f} MB)"
    results.at_most(f"Peak memory while writing {proved}", proving, 250, " MB")
    results.at_most(f"Peak memory of `turnlog check --json` on {proved}", checking, 250, " MB")


def _write_log(path, events):
    """The proved conversation is spread over the whole log, which is the dearest case."""
    with turnlog.open_blocking(path) as log:
        log.create_session("proved")
        for number in range(500):
            log.create_session(f"s{number}")
            log.append(f"s{number}", messages(events // 500 - 2), group=True)
            log.append("proved", messages(1), group=True)


def _timed(work, *arguments):
    return lambda: milliseconds(lambda: work(*arguments))


def _sign(log, key):
    with turnlog.open_reader(log) as read:
        read.sign(key)


def _prove(log, key, proof):
    with turnlog.open_reader(log) as read, Path(proof).open("wb") as file:
        read.prove("proved", file, key=key)


def _check(proof, verifier):
    with Path(proof).open("rb") as file:
        assert len(turnlog.check_proof(file, verifier=verifier).transcript) == 500


def _check_by_command(proof, verifier):
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        assert not app(["check", proof, "--verifier", verifier, "--json"], standalone_mode=False)
