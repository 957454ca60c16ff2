"""A quick slice of the simulation, and proof that it can fail."""

import inspect
from itertools import count, islice

import pytest

import turnlog
from tests.faults import soak
from tests.faults.hosts import Fate
from tests.faults.mixes import THEMES, WEIGHTS
from tests.faults.simulation import SimulationFailed, simulate, theme_of
from tests.sizes import size
from turnlog.adapters.actors.read_set import ReadSet
from turnlog.adapters.sql.change import Check

NOT_SIMULATED = ("run_projection", "enable_search_index")  # They write no events.


def seeds_of(theme, number):
    return islice((seed for seed in count() if theme_of(seed) == theme), number)


def test_hosts_under_faults_do_what_the_model_does(target):
    totals = simulate(target, seed=0, commands=400).totals

    faults = ["cancelled", "host deaths", "changes sent back"]
    assert [name for name in (*faults, *(f"group {f}" for f in Fate)) if not totals[name]] == []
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


def test_a_seed_replays_the_same_steps_on_either_database(tmp_path, postgres):
    def steps(target):
        return [str(step[0]) + str(step[-1]) for step in simulate(target, 0, commands=100).steps]

    assert steps(str(tmp_path / "log.db")) == steps(postgres.new_log())


def forget(patch, forgotten):
    """Make a core whose decisions rely on something without having their commits check it."""
    assume = ReadSet.assume

    def unless_forgotten(rows, check, *arguments, **named):
        if check is not forgotten:
            assume(rows, check, *arguments, **named)

    patch.setattr(ReadSet, "assume", unless_forgotten)


@pytest.mark.parametrize(
    ("check", "theme"),
    [
        ("STREAM", "running"),
        ("NEW_KEY", "running"),
        ("NEW_MESSAGE_ID", "input"),
        ("MEMBERS", "copies"),
        ("COPIES", "erasure"),
        ("HOLDS", "erasure"),
        ("INPUT", "input"),
        ("LAST_DELTA", "running"),
    ],
)
def test_a_core_that_forgets_a_check_is_caught(tmp_path, monkeypatch, check, theme):
    """It stops at the first catch. The rarest race, that of COPIES, shows in one seed of eight."""
    forget(monkeypatch, Check[check])
    with pytest.raises(SimulationFailed, match="differs|should"):
        for seed in seeds_of(theme, 50):
            simulate(str(tmp_path / f"{seed}.db"), seed, commands=400)


def test_a_failure_names_the_command_that_replays_it(tmp_path, monkeypatch, capsys):
    forget(monkeypatch, Check.STREAM)
    with pytest.raises(SimulationFailed) as failure:
        simulate(str(tmp_path / "log.db"), seed=1, commands=300)

    arguments = str(failure.value).rpartition("tests.faults.soak")[2].split()
    assert soak.replay(soak.parse(arguments)) == 1
    assert " ".join(failure.value.steps[-1]) in capsys.readouterr().out
