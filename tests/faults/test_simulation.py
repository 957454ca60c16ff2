"""A quick slice of the simulation, the seeds that once found bugs, and proof that it can fail."""

import inspect
from collections import Counter
from functools import partial

import pytest

import turnlog
from tests.faults import soak
from tests.faults.hosts import Fate
from tests.faults.simulation import SimulationFailed, simulate
from turnlog.adapters.sql.index import SqlIndex
from turnlog.adapters.sql.store import Store
from turnlog.adapters.sql.unit_of_work import UnitOfWork
from turnlog.domain.aggregates.session import Session
from turnlog.domain.decision import Decision
from turnlog.domain.states import Presence


def test_hosts_under_faults_do_what_the_model_does(target):
    totals = simulate(target, seed=1, commands=1200).totals

    faults = ["cancelled", "host deaths", "clock jumps", *(f"group {fate}" for fate in Fate)]
    assert [fault for fault in faults if not totals[fault]] == []
    assert totals["shared a commit"] > totals["commands"] / 2


def test_every_command_of_the_log_is_simulated(tmp_path):
    methods = inspect.getmembers(turnlog.Log, inspect.iscoroutinefunction)
    untried, totals = {name for name, _ in methods if not name.startswith("_")}, Counter()
    for seed in range(18, 60, 5):
        totals += simulate(str(tmp_path / f"{seed}.db"), seed).totals
        if not (untried := {name for name in untried if not totals[f"{name} done"]}):
            break
    assert untried == set()


def test_a_seed_replays_the_same_steps_on_either_database(tmp_path, postgres):
    def steps(target):
        return [str(step[0]) + str(step[-1]) for step in simulate(target, 20, commands=400).steps]

    assert steps(str(tmp_path / "log.db")) == steps(postgres.new_log())


def without_checking_decisions(patch):
    patch.setattr(UnitOfWork, "still_holds", lambda *_: True)


def without_catching_up(patch):
    patch.setattr(Store, "_catch_up", lambda *_: None)


def without_recognising_keys(patch):
    patch.setattr(SqlIndex, "events_of", lambda *_: [])


def without_tombstones(patch):
    def unless_deleted(check, decision, session_id):
        session = decision.get(Session, session_id)
        return session if session.presence is Presence.DELETED else check(decision, session_id)

    for name in ("readable", "writable"):
        check = partial(unless_deleted, getattr(Decision, name))
        patch.setattr(Decision, name, lambda decision, id, check=check: check(decision, id))


@pytest.mark.parametrize(
    "sabotage",
    [without_checking_decisions, without_catching_up, without_recognising_keys, without_tombstones],
)
def test_a_core_that_lacks_a_check_is_caught(tmp_path, monkeypatch, sabotage):
    """Seed 1 passes on the whole core, in the first test."""
    sabotage(monkeypatch)
    with pytest.raises(SimulationFailed, match="differs|should"):
        simulate(str(tmp_path / "log.db"), seed=1, commands=1200)


def test_a_failure_names_the_command_that_replays_it(tmp_path, monkeypatch, capsys):
    without_tombstones(monkeypatch)
    with pytest.raises(SimulationFailed) as failure:
        simulate(str(tmp_path / "log.db"), seed=1, commands=1200)

    arguments = str(failure.value).rpartition("tests.faults.soak")[2].split()
    assert soak.replay(soak.parse(arguments)) == 1
    assert str(failure.value.__cause__) in capsys.readouterr().out
