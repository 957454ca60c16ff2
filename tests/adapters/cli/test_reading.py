import json
import signal

import pytest

import turnlog
from tests.adapters.cli.running import objects, run, shown, start
from tests.adapters.cli.story import tell_story
from tests.support import assistant, call, result, system, user

FIRST_TURN = [user("ask t1"), call("c1"), result("c1", "sunny"), assistant("answer t1")]


def ids(*arguments):
    return [found["id"] for found in objects(*arguments)]


def test_list_gives_a_row_for_each_family_and_all_gives_every_session(target):
    tell_story(target)
    assert ids("list", target) == ["trip-2", "side"]
    assert ids("list", target, "--all") == ["scout", "shelved", "side", "trip", "trip-2"]


def test_list_says_what_each_conversation_is(story):
    heading, first, _ = run("list", story).stdout.splitlines()
    assert heading.split() == ["ID", "UPDATED", "VERSIONS", "STATE", "TURNS", "MESSAGES", "TITLE"]
    assert first.split()[3:] == ["UTC", "2", "idle", "2", "7", "Lisbon"]
    rows = [line.split() for line in run("list", story, "--all").stdout.splitlines()[1:3]]
    assert [row[4:6] for row in rows] == [["child", "idle"], ["original", "archived"]]


def test_list_filters(story):
    assert ids("list", story, "--limit", 1) == ["trip-2"]
    assert ids("list", story, "--owner", "u2") == []
    assert ids("list", story, "--title", "nowhere") == []
    assert ids("list", story, "--all", "--owner", "u2") == ["shelved"]
    assert ids("list", story, "--all", "--title", "OLD") == ["shelved"]


def test_list_and_events_go_past_their_first_page(tmp_path):
    path = tmp_path / "many.db"
    with turnlog.open_blocking(path) as log:
        for number in range(520):
            log.create_session(f"s{number}")
    assert ids("list", path) == [f"s{number}" for number in reversed(range(520))]
    assert len(run("list", path).stdout.splitlines()) == 521
    assert [event["position"] for event in objects("events", path)] == list(range(1, 521))


def test_show_prints_the_transcript_or_the_context_as_stored(story):
    last = [user("ask t2"), assistant("answer t2")]
    assert shown(story, "trip") == [system("be brief"), *FIRST_TURN, *last]
    assert shown(story, "trip", "--limit", 2) == last
    assert shown(story, "trip", "--context") == [system("be brief"), user("the summary"), *last]
    assert "the summary" in run("show", story, "trip", "--context").stdout


def test_show_reads_as_a_conversation(story):
    text = run("show", story, "trip-2").stdout
    assert "retry of turn t2, version 2, from trip" in text
    assert "ran in trip\n" in text
    assert "  call look_up [c1]\n    {}\n" in text
    assert "  result [c1]\n    sunny\n" in text
    assert text.endswith("UTC\n  a better answer\n")


def test_the_position_that_show_prints_gives_the_context_that_a_turn_started_from(story):
    (line,) = [x for x in run("show", story, "trip").stdout.splitlines() if "turn t1" in x]
    position = line.split()[-1]
    assert shown(story, "trip", "--at", position, "--context") == [
        system("be brief"),
        user("ask t1"),
    ]


def test_the_past_includes_what_was_deleted_since(story):
    last = objects("events", story)[-1]
    run("delete", story, "trip", "--yes")
    assert "deleted" in run("show", story, "trip", status=1).stderr
    for moment in (last["position"], last["time"]):
        assert shown(story, "trip", "--at", moment)[1:5] == FIRST_TURN
        assert ids("list", story, "--at", moment) == ["trip-2", "side"]
    assert f"UTC, position {last['position']}" in run("tree", story, "--at", last["time"]).stderr


def test_tree_draws_each_session_once_under_the_one_it_stems_from(story):
    with turnlog.open_blocking(story) as log:
        log.spawn_child("scout", "runner")
    assert run("tree", story, "side").stdout.splitlines() == [
        "trip  original  Lisbon  (2 turns, 7 messages)",
        "├─ scout  child in turn t1, agent weather  (1 turn, 2 messages)",
        "│  └─ runner  child in turn k1  (0 turns, 0 messages)",
        "├─ side  branch after turn t1  Lisbon  (1 turn, 5 messages)",
        "└─ trip-2  retry of turn t2, version 2  (2 turns, 7 messages)",
    ]
    assert ids("tree", story) == ["shelved", "trip", "scout", "runner", "side", "trip-2"]


def test_a_branch_that_outlives_its_source_heads_a_tree(story):
    run("delete", story, "trip", "--yes")
    assert ids("tree", story) == ["shelved", "side"]
    assert "from trip (deleted)" in run("tree", story, "side").stdout


def test_a_long_chain_of_copies_stays_narrow(story):
    with turnlog.open_blocking(story) as log:
        for number in range(40):
            log.branch(f"b{number - 1}" if number else "side", "t1", f"b{number}")
    (last,) = [x for x in run("tree", story, "b39").stdout.splitlines() if "─ b39" in x]
    assert last.index("b39") < 50
    assert "from b38" in last


def test_events_hold_text_only_on_request(story):
    assert "check the dates" not in run("events", story).stdout + str(objects("events", story))
    assert 'body="check the dates"' in run("events", story, "--bodies").stdout
    some = objects("events", story, "--after", 3, "--limit", 2, "--bodies")
    assert [(e["position"], e["body"]) for e in some] == [
        (4, system("be brief")),
        (5, user("ask t1")),
    ]


def test_a_follower_prints_each_event_as_it_comes_and_stops_quietly(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("first")
        with start("events", target, "--follow", "--json", PYTHONUNBUFFERED="") as follower:
            try:
                assert json.loads(follower.stdout.readline())["stream"] == "session:first"
                log.create_session("second")
                assert json.loads(follower.stdout.readline())["stream"] == "session:second"
                follower.send_signal(signal.SIGTERM)
                assert follower.stderr.read() == b""
            finally:
                follower.kill()


@pytest.mark.parametrize("command", ["list", "tree", "events", "recovery"])
def test_an_empty_log_prints_no_json(tmp_path, command):
    turnlog.open_blocking(tmp_path / "empty.db").close()
    assert objects(command, tmp_path / "empty.db") == []
