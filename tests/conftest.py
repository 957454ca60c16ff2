"""One suite for both databases: a test that takes `target` or `log` runs on each.

The modules in `POOLED_BY_DEFAULT` run through a transaction pooler as well. With `--pooled`, every
such test does, in place of its direct connection. A test that does not depend on the database runs
on SQLite alone, unless `--everywhere` is given, as it is in `make soak`.
"""

import gc
import os
import re
import signal
from collections import Counter
from importlib.util import find_spec
from itertools import count

import pytest
from hypothesis import settings

import turnlog
from tests.pooler import Pooler, pooler_program
from tests.postgres_server import NEVER_STOPPED, PostgresServer, server_programs
from tests.sizes import size

settings.register_profile(
    "seeded", max_examples=size(25, 300), derandomize=True, deadline=None, database=None
)
settings.load_profile("seeded")

POOLED_BY_DEFAULT = ("test_crashes.py", "test_turns.py", "test_under_faults.py")
ABOVE_THE_DATABASE = ("frameworks", "importers", "cli", "report", "proofs", "test_stock_clients")
OF_RULES = (  # The simulation holds these same rules on PostgreSQL.
    *("test_sessions", "test_turns", "test_thinking", "test_drafts", "test_branches_and_retries"),
    *("test_unsent_input", "test_input_writer", "test_creating_in_workspaces"),
    *("test_saving_transcripts", "test_saving_after_redacting", "test_redacting_retries"),
    *("test_safe_defaults", "test_model_context", "test_found_by_simulation"),
)

# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--everywhere", action="store_true", help="run every test on PostgreSQL too")
    parser.addoption("--pooled", action="store_true", help="reach PostgreSQL through PgBouncer")


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        database = item.callspec.params.get("new_target") if hasattr(item, "callspec") else None
        if config.getoption("--pooled"):
            return database != "postgres"
        if database == "pooled" and item.path.name not in POOLED_BY_DEFAULT:
            return False
        return database in (None, "sqlite") or config.getoption("--everywhere") or depends(item)

    def depends(item):
        """If a test has nothing but its `log`, one of its cases shows that its SQL works."""
        if {item.path.parent.name, item.path.stem} & {*ABOVE_THE_DATABASE}:
            return False
        if not has_only_the_log(item):
            return True
        first = first_cases.setdefault((item.function, item.callspec.params["new_target"]), item)
        return item is first and item.path.stem not in OF_RULES

    first_cases = {}
    items[:] = filter(wanted, items)


def has_only_the_log(item):
    """Whether neither a test nor its other fixtures reach the database by its target."""
    users = item._fixtureinfo.name2fixturedefs.items()
    others = (each[-1].argnames for name, each in users if name not in ("log", "target"))
    return not any({"target", "new_target"} & {*n} for n in (item._fixtureinfo.argnames, *others))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests wait for disks, servers and other processes."""
    return (os.cpu_count() or 1) + 1


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    """Spare every garbage collection the imported SDKs."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, a line for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, tests in reasons.items():
        terminalreporter.write_line(f"{reason} ({tests} tests)")


def skip_without(what, present):
    """Skip a test that lacks a program. In CI, where all are installed, that is a failure."""
    if not present:
        (pytest.fail if os.environ.get("TURNLOG_REQUIRE_ALL") else pytest.skip)(f"needs {what}")


def require_postgres():
    skip_without("PostgreSQL's server programs", server_programs() and find_spec("psycopg"))


@pytest.fixture(scope="session")
def postgres():
    require_postgres()
    with PostgresServer(*NEVER_STOPPED) as server:
        yield server


@pytest.fixture(scope="session")
def running_pooler(postgres):
    skip_without("PgBouncer", pooler_program())
    with Pooler(postgres) as running:
        yield running


@pytest.fixture
def pooler(running_pooler):
    yield running_pooler
    running_pooler.forget_logs()


@pytest.fixture(params=["sqlite", "postgres", "pooled"])
def new_target(request, tmp_path):
    """Makes the path or URL of a new, empty log."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_log
    if request.param == "pooled":
        return request.getfixturevalue("pooler").new_log
    names = count(1)
    return lambda: str(tmp_path / f"log{next(names)}.db")


@pytest.fixture
def target(new_target):
    return new_target()


@pytest.fixture
async def log(target, request, tmp_path):
    """An open log, which must still verify when the test is over.

    With TURNLOG_ENCRYPTED set it is encrypted, unless the test also reaches it by its target.
    """
    is_alone = has_only_the_log(request.node)
    needs_the_clear = re.search(
        "survives_a_move|a_page_at_a_time|exports_on_request|becomes_the_log|test_search",
        request.node.nodeid,
    )
    encrypts = is_alone and not needs_the_clear and os.environ.get("TURNLOG_ENCRYPTED")
    encryption = turnlog.Encryption(bytes(32), tmp_path / "keys") if encrypts else None
    async with turnlog.open(target, encryption=encryption) as opened:
        yield opened
        verification = await opened.read.verify()
        assert verification.ok, verification.problem
