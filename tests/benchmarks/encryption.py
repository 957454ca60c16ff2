"""What encryption costs a whole turn."""

import os
import tempfile
from contextlib import asynccontextmanager
from functools import partial

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import figures, short, table
from tests.benchmarks.turn_load import native, run_turns


@asynccontextmanager
async def _encrypted(target):
    with tempfile.TemporaryDirectory() as folder:
        async with native(target, turnlog.Encryption(os.urandom(32), f"{folder}/keys")) as store:
            yield store


def encrypted_turns(results):
    def rate(store, new_target, conversations):
        return run_turns(store, new_target(), 1, conversations).rate

    rows = []
    for database, new_target in each_database():
        for count in (1, 64):
            stores = {
                store: partial(rate, store, new_target, count) for store in (native, _encrypted)
            }
            rates = figures(stores, 3)
            ratio = rates[_encrypted].median / rates[native].median
            rows.append([database, count, rates[native], rates[_encrypted], f"{short(ratio)}×"])
            results.at_least(f"Encrypted turns, {database}, {count} at a time", ratio, 0.85)
    header = ["Database", "Conversations", "Turns a second", "Encrypted", "Ratio"]
    table("Whole turns on an encrypted log", header, rows)
