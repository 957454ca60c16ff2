"""A quick slice of the simulation, and proof that it can fail."""

import inspect
from collections import Counter

import pytest

import turnlog
from tests.faults import soak
from tests.faults.hosts import Fate
from tests.faults.simulation import SimulationFailed, simulate
from turnlog.adapters.actors.read_set import ReadSet
from turnlog.adapters.sql.change import Check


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


def forget(patch, forgotten):
    """Make a core whose decisions rely on something without having their commits check it."""
    assume = ReadSet.assume

    def unless_forgotten(rows, check, *arguments, **named):
        if check is not forgotten:
            assume(rows, check, *arguments, **named)

    patch.setattr(ReadSet, "assume", unless_forgotten)


@pytest.mark.parametrize("check", ["STREAM", "NEW_KEY", "INPUT"])
def test_a_core_that_forgets_a_check_is_caught(tmp_path, monkeypatch, check):
    forget(monkeypatch, Check[check])
    with pytest.raises(SimulationFailed):
        simulate(str(tmp_path / "log.db"), seed=1, commands=1200)


def test_a_failure_names_the_command_that_replays_it(tmp_path, monkeypatch, capsys):
    forget(monkeypatch, Check.STREAM)
    with pytest.raises(SimulationFailed) as failure:
        simulate(str(tmp_path / "log.db"), seed=1, commands=1200)

    arguments = str(failure.value).rpartition("tests.faults.soak")[2].split()
    assert soak.replay(soak.parse(arguments)) == 1
    assert str(failure.value.__cause__) in capsys.readouterr().out
