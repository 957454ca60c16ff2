"""Real host processes, killed while they upgrade a log that release 1 wrote.

After a kill the log must be whole in one format or the other, and the next host must open it.
"""

import time
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

import turnlog
from tests.faults.calls import require
from tests.processes import HostFailed, HostProcess
from tests.releases.history import HERE
from tests.releases.test_formats import load
from tests.support import is_postgres, user
from turnlog.adapters.sql import formats


def upgrade(test, target):
    """Says when the upgrade begins and when it has committed, and then waits to be killed."""
    really_upgrade = formats.upgrade

    def announced(database):
        test.send()
        really_upgrade(database)
        test.send()

    with patch.object(formats, "upgrade", announced), turnlog.open_blocking(target, recover=False):
        test.receive()


def kill_upgrades(targets, seed):
    """Times the upgrade of the first of these empty logs, and kills that of each of the others."""
    random, totals, seconds = Random(seed), Counter(), None
    for target in targets:
        seal = load(HERE / "format_1", target)["seal"]
        if seconds is None:
            with turnlog.open_reader(target) as read:
                before = _contents(read)
        with HostProcess(upgrade, target) as host:
            host.receive()
            if seconds is None:
                began = time.monotonic()
                host.receive()
                seconds = time.monotonic() - began
                continue
            time.sleep(random.uniform(0, seconds * 1.05))
            host.kill()
            totals.update({"kills": 1, "kills inside an upgrade": not _has_committed(host)})
        _check(target, seal, before)
    return totals


def _has_committed(killed):
    try:
        killed.receive()
    except HostFailed:
        return False
    return True


def _check(target, seal, before):
    with turnlog.open_blocking(target, recover=False) as log:
        require("What the upgraded log holds", _contents(log.read), before)
        require("The seal", log.read.seal(), seal)
        log.append("long", [user("One more")])
        require("The problem that verify found", log.read.verify(seal=seal).problem, None)
    if not is_postgres(target):
        backups = list(Path(target).parent.glob(f"{Path(target).name}.format-1.backup-?"))
        require("Whether there is a backup", bool(backups), True)
        for backup in backups:
            with turnlog.open_reader(backup) as read:
                require(f"The seal of {backup.name}", read.seal(), seal)


def _contents(read):
    return {
        id: (read.transcript(id), read.scratchpads(id), read.input(id).content)
        for id in [session.id for session in read.sessions()]
    }
