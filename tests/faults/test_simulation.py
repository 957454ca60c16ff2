"""A quick slice of the simulation, and proof that it can fail."""

import inspect
from itertools import count, islice
from unittest.mock import patch

import pytest

import turnlog
from tests.faults import races, soak
from tests.faults.hosts import Fate, SimulatedHost
from tests.faults.mixes import THEMES, WEIGHTS
from tests.faults.simulation import SimulationFailed, simulate, theme_of
from tests.sizes import IS_SOAK, size
from turnlog.adapters.sql.change import Check
from turnlog.domain.commands import assigning

NOT_SIMULATED = ("run_projection", "enable_search_index")  # They write no events.


def seeds_of(theme, number):
    return islice((seed for seed in count() if theme_of(seed) == theme), number)


def test_hosts_under_faults_do_what_the_model_does(target):
    totals = simulate(target, seed=0, commands=400).totals

    faults = ["cancelled", "host deaths", "changes sent back"]
    assert [name for name in (*faults, *(f"group {f}" for f in Fate)) if not totals[name]] == []
    assert all(totals[name] for name in ("end_run done", "followers compared", "send_turn done"))
    assert totals["shared a commit"] > totals["commands"] / 3


def test_a_commit_between_the_reads_of_a_decision_does_no_harm(target):
    assert simulate(target, seed=1, commands=120).totals["commits inside a decision"] > 0


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "everything"])
def test_commands_that_keep_racing_do_what_the_model_does(tmp_path, theme):
    [seed] = seeds_of(theme, 1)
    assert (
        simulate(str(tmp_path / "log.db"), seed, commands=size(150, 2000)).totals[
            "changes sent back"
        ]
        > 10
    )


def test_every_command_of_the_log_is_simulated():
    methods = inspect.getmembers(turnlog.Log, inspect.iscoroutinefunction)
    commands = {name for name, _ in methods if not name.startswith("_")}

    assert commands - WEIGHTS.keys() == {
        "run_creation",
        "retry_creation",
        "rebuild",
        *NOT_SIMULATED,
    }


def test_every_command_of_a_runner_is_simulated():
    kinds = inspect.getmembers(assigning, inspect.isclass)
    own = [name for name, kind in kinds if kind.__module__ == assigning.__name__]

    assert {name.lower() for name in own} <= {name.replace("_", "") for name in WEIGHTS}


def test_a_seed_replays_the_same_steps_on_either_database(tmp_path, postgres):
    def steps(target):
        return [str(step[0]) + str(step[-1]) for step in simulate(target, 0, commands=100).steps]

    assert steps(str(tmp_path / "log.db")) == steps(postgres.new_log())


def forgetting(forgotten):
    """A core whose decisions rely on something without having their commits check it."""
    commit = SimulatedHost._commit

    def carelessly(host, changes):
        for change in changes:
            change.assumptions[:] = [a for a in change.assumptions if a.check is not forgotten]
        return commit(host, changes)

    return patch.object(SimulatedHost, "_commit", carelessly)


@pytest.mark.parametrize("check", Check, ids=lambda check: check.name)
def test_a_core_that_forgets_a_check_is_caught(tmp_path, check):
    paths = (str(tmp_path / f"{number}.db") for number in count())
    for tell in races.tellings(getattr(races, check.name.lower()), paths.__next__):
        with forgetting(check):
            failure = tell()
        if failure:
            assert tell() is None
            return
    pytest.fail("Its story goes well without it.")


@pytest.mark.skipif(not IS_SOAK, reason="is for `make soak`")
@pytest.mark.parametrize("check", Check, ids=lambda check: check.name)
def test_each_story_goes_well_whenever_its_rival_commits(new_target, check):
    for tell in races.tellings(getattr(races, check.name.lower()), new_target):
        assert tell() is None


def test_a_failure_names_the_command_that_replays_it(tmp_path, capsys):
    with forgetting(Check.STREAM):
        with pytest.raises(SimulationFailed) as failure:
            simulate(str(tmp_path / "log.db"), seed=1, commands=300)

        arguments = str(failure.value).rpartition("tests.faults.soak")[2].split()
        assert soak.replay(soak.parse(arguments)) == 1
    assert " ".join(failure.value.steps[-1]) in capsys.readouterr().out
