"""What a report holds, and what it says it left out."""

import pytest

import turnlog
from tests.adapters.cli.running import run
from tests.adapters.cli.story import exchange, tell_mishaps, tell_story
from tests.support import assistant, is_postgres, sql, user
from turnlog.adapters.report.excerpts import Bounds
from turnlog.adapters.report.page import render
from turnlog.adapters.report.picture import take_picture


@pytest.fixture
def story(tmp_path):
    return tell_story(tmp_path / "story.db")


@pytest.fixture
def report(tmp_path):
    def write(log, *options, status=0):
        run("report", log, *options, "-o", tmp_path / "report.html", status=status)
        return (tmp_path / "report.html").read_text()

    return write


def within(log, *session, **bounds):
    with turnlog.open_reader(log) as read:
        return render(take_picture(read, *session, bounds=Bounds(**bounds)), "log")


def test_a_report_has_the_whole_of_a_small_log_and_not_its_address(target, report):
    html = report(tell_story(target))
    for text in ("Old plans", "answer k1", "a better answer", "check the dates", "the summary"):
        assert text in html
    assert run("seal", target).stdout.strip() in html
    assert "Left out" not in html
    assert target.rpartition("/")[0] not in html


def test_a_report_of_one_session_has_its_relatives_and_no_stranger(story, report):
    html = report(story, "scout")
    assert "a better answer" in html
    assert "Old plans" not in html


def test_a_session_reported_alone_discloses_no_relative_but_its_children(story, report):
    with turnlog.open_blocking(story) as log:
        exchange(log, "side", "elsewhere")
    html = report(story, "trip", "--alone")
    assert all(text in html for text in ("answer t2", "answer k1", "check the dates"))
    assert not any(text in html for text in ("a better answer", "trip-2", "elsewhere", "s-side"))
    html = report(story, "side", "--alone")
    assert "answer t1" in html
    assert not any(text in html for text in ("ask t2", "answer t2", "a better answer"))
    assert "answer t1" not in report(story, "scout", "--alone")


def test_a_report_names_a_connection_string_by_its_database_alone(target, report):
    if is_postgres(target):
        from psycopg.conninfo import conninfo_to_dict, make_conninfo

        name, target = conninfo_to_dict(target)["dbname"], make_conninfo(target, password="hunter2")
    else:
        name, target = target.rpartition("/")[2], f"sqlite:///{target}?timeout=5"
    turnlog.open_blocking(target).close()
    html = report(target)
    assert f"<h1>{name}</h1>" in html
    assert "hunter2" not in html


def test_a_report_says_which_requests_it_left_out(tmp_path):
    log = tell_mishaps(tmp_path / "log.db")
    assert "Left out" not in within(log)
    assert "1 recorded request shown to a limit" in within(log, context=3)
    html = within(log, context_messages=0)
    assert "2 recorded requests not shown" in html
    assert "a hint" not in html


def test_a_report_of_the_past_has_what_was_deleted_but_not_what_was_purged(story, report):
    position = run("seal", story).stdout.split(":")[1]
    run("delete", story, "trip", "--yes")
    assert "answer t2" not in report(story)
    assert "answer t2" in report(story, "--at", position)
    run("delete", story, "trip", "--purge", "--yes")
    html = report(story, "--at", position)
    assert "[erased]" in html
    assert '<div class="message assistant"' in report(story, "trip", "--alone", "--at", position)
    assert "answer t2" not in html
    assert "check the dates" not in html


def test_a_report_shows_the_moment_that_it_verified_whatever_is_written_meanwhile(story):
    with turnlog.open_blocking(story) as log, turnlog.open_reader(story) as read:
        seal = read.seal()

        def write_meanwhile(done, total):
            log.append("side", [user("too late")])
            log.think("side", "too late", agent="planner")
            log.delete("trip")

        html = render(take_picture(read, progress=write_meanwhile), "log")
        assert read.seal() != seal
    assert seal in html
    assert "a better answer" in html
    assert "too late" not in html


def test_thoughts_outside_a_turn_are_shown_too(story, report):
    with turnlog.open_blocking(story) as log:
        log.think("trip", "an afterthought", agent="planner")
        log.think("passing", "a passing thought", agent="guest", root_id="trip")
    others = report(story).partition("Other thoughts")[2].partition("</section>")[0]
    assert "an afterthought" in others
    assert "guest · in passing" in others
    assert "check the dates" not in others


def test_in_a_turn_run_elsewhere_a_thought_follows_the_call_that_noted_it(story, report):
    use = {"type": "tool_use", "id": "u1", "name": "think", "input": {"thought": "noted early"}}
    with turnlog.open_blocking(story) as log:
        log.append("side", [user("first"), assistant([use]), user("second")], group=True)
        log.think("side", "noted early", agent="planner")
        log.think("side", "noted by no call", agent="planner")
    html = report(story)
    places = [">first<", ">noted early<", ">second<", "Other thoughts", ">noted by no call<"]
    assert sorted(places, key=html.rindex) == places


def test_work_in_progress_is_shown_in_its_state(story, report):
    with turnlog.open_blocking(story) as log:
        log.admit_turn("side", "t3", user("first"))
        log.admit_turn("side", "t4", user("second"), queue=True)
        log.copy_for_retry("trip", "t1", "unsent")
        html = report(story)
    for state in ("running", "queued", "draft", "draft copy"):
        assert f">{state}</span>" in html


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turnlog_bodies SET json = replace(json, 'sunny', 'funny')",
        "DELETE FROM turnlog_bodies WHERE json LIKE '%sunny%'",
        "DELETE FROM turnlog_bodies",
        "DELETE FROM turnlog_events WHERE position = 6",
        "DELETE FROM turnlog_messages",
        "DELETE FROM turnlog_sessions WHERE id = 'trip'",
        "UPDATE turnlog_events SET state = '{}' WHERE position = 5",
    ],
)
def test_a_damaged_log_gets_a_report_that_says_so(story, report, damage):
    sql(story, damage)
    html = report(story, status=1)
    assert "This log failed verification" in html
    assert "turnlog1:" not in html


def test_a_report_checks_an_earlier_seal(story, report):
    seal = run("seal", story).stdout.strip()
    assert "agrees with the earlier seal" in report(story, "--seal", seal)
    assert "failed verification" in report(story, "--seal", seal[:-64] + "0" * 64, status=1)


@pytest.mark.parametrize(
    ("bounds", "said", "absent"),
    [
        ({"conversations": 1}, "2 older conversations from the catalog", "Old plans"),
        ({"sessions": 1}, "4 sessions listed without a transcript", "answer k1"),
        ({"size": 1}, "4 sessions listed without a transcript", "answer k1"),
        ({"relatives": 1}, "drawn only in part", "answer k1"),
        ({"messages": 1}, "17 earlier messages of long transcripts", "sunny"),
        ({"characters": 12}, "1 message cut short", "check the dates"),
        ({"context": 1}, "3 contexts shown to a limit", ">the summary<"),
        ({"context_messages": 0}, "4 turns without the context", "the summary"),
    ],
)
def test_a_report_says_what_each_bound_left_out(story, bounds, said, absent):
    html = within(story, **bounds)
    assert said in html
    assert absent not in html


def test_the_session_asked_for_is_shown_however_large_its_tree(story):
    assert 'id="s-trip-2"' in within(story, "trip-2", relatives=2, sessions=1)


def test_a_long_chain_of_branches_is_drawn_in_a_few_parts(story):
    with turnlog.open_blocking(story) as log:
        for number in range(30):
            log.branch(f"b{number - 1}" if number else "side", "t1", f"b{number}")
    html = within(story, relatives=16)
    assert all(f'id="s-b{number}"' in html for number in range(30))
    assert html.count('class="lineage"') <= 5


def test_the_latest_thoughts_are_the_ones_kept(story):
    with turnlog.open_blocking(story) as log:
        log.think("trip", "an afterthought", agent="planner")
    html = within(story, messages=1)
    assert "an afterthought" in html
    assert "1 thought not shown" in html


def test_a_message_is_in_the_file_once_however_many_contexts_hold_it(story):
    with turnlog.open_blocking(story) as log:
        log.append("side", [assistant("said just once")])
        for number in range(10):
            exchange(log, "side", f"more{number}")
    assert within(story).count("said just once") == 1
