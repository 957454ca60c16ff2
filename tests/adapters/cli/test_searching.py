"""`search`, `usage`, and the events of one session."""

from datetime import date, timedelta

import turnlog
from tests.adapters.cli.running import objects, run
from tests.adapters.cli.story import tell_story
from tests.support import user


def test_search_gives_hits_newest_first_and_narrows_them(target):
    tell_story(target)

    def snippets(*arguments):
        return [hit["snippet"] for hit in objects("search", target, *arguments)]

    assert snippets("ANSWER") == ["a better answer", "answer t2", "answer t1", "answer k1"]
    assert snippets("answer", "better") == snippets("answer", "--limit", 1) == ["a better answer"]
    assert snippets("answer", "--session", "scout") == ["answer k1"]
    assert snippets("answer", "--owner", "u2") == []
    (hit,) = objects("search", target, "better")
    row = run("search", target, "better").stdout.splitlines()[1]
    assert row.split(maxsplit=2) == ["trip-2", str(hit["entry_id"]), "a better answer"]


def test_search_goes_past_its_first_page(story):
    with turnlog.open_blocking(story) as log:
        log.append("side", [user(f"needle {number}") for number in range(210)])
    assert len({hit["entry_id"] for hit in objects("search", story, "needle")}) == 210


def test_usage_is_given_by_day_and_owner_and_adds_up_exactly(story):
    with turnlog.open_blocking(story) as log:
        log.add_usage("trip", "t1", {"cost": 0.1})
        log.create_session("ownerless")
        with log.turn("ownerless", "t1", user("hello")):
            log.add_usage("ownerless", "t1", {"cost": 0.2})
    heading, *_, total = run("usage", story).stdout.splitlines()
    assert heading.split() == ["DAY", "OWNER", "cost", "output_tokens"]
    assert total.split() == ["total", "0.3", "1234"]
    (row,) = objects("usage", story, "--owner", "u1")
    assert row["totals"] == {"cost": 0.1, "output_tokens": 1234}
    day, one = date.fromisoformat(row["day"]), timedelta(days=1)
    assert row in objects("usage", story, "--since", day, "--until", day)
    assert objects("usage", story, "--since", day + one) == []
    assert objects("usage", story, "--until", day - one) == []


def test_events_are_narrowed_to_a_session_even_a_deleted_one(story):
    run("delete", story, "trip", "--yes")
    own = [event for event in objects("events", story) if event["session_id"] == "scout"]
    assert own[-1]["name"] == "SessionDeleted"
    assert objects("events", story, "--session", "scout") == own
    options = "--session", "scout", "--follow", "--after", own[0]["position"], "--limit", 2
    assert objects("events", story, *options) == own[1:3]
