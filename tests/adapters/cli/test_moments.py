import time
from datetime import UTC, datetime, timedelta

import pytest
import typer

from turnlog.adapters.cli.moments import parse_moment
from turnlog.adapters.report.wording import when

MOMENT = datetime(2026, 7, 1, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-07-01T14:30:00Z",
        "2026-07-01t14:30z",
        "2026-07-01T14:30:00.000+00:00",
        "2026-07-01 14:30 utc",
        " 2026-07-01  14:30UTC ",
        "2026-07-01 16:30+02:00",
        "2026-07-01 16:30 +0200",
        "2026-07-01 09:30 -5",
        "2026-07-01 20:00 UTC+5:30",
        "2026-07-01 15:30 Europe/Lisbon",
        when(MOMENT),
    ],
)
def test_a_time_is_read_as_people_type_it(typed):
    assert parse_moment(typed) == MOMENT


def test_digits_are_a_position_and_a_date_is_its_midnight():
    assert parse_moment("20260701") == 20260701
    assert parse_moment("2026-07-01 UTC") == datetime(2026, 7, 1, tzinfo=UTC)


def test_local_is_the_zone_of_the_machine():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        found = parse_moment("2026-07-01 23:30 local")
    time.tzset()
    assert found == MOMENT


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("now", 0), ("90s ago", 90), ("10 Minutes ago", 600), ("5 mins ago", 300), ("2h ago", 7200)],
)
def test_an_age_counts_back_from_now(typed, seconds):
    before = datetime.now(UTC)
    assert before <= parse_moment(typed) + timedelta(seconds=seconds) <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2026-07-01 14:30", "has no time zone"),
        ("2026-07-01", "has no time zone"),
        ("2026-07-01 14:30 Mars/Olympus", "not a known time zone"),
        ("2026-10-25 01:30 Europe/Lisbon", "clocks changed"),
        ("2026-03-29 01:30 Europe/Lisbon", "clocks changed"),
        ("2026-07-01 14:30+02:00 UTC", "not a moment"),
        ("2026-13-01 UTC", "not a moment"),
        ("3 months ago", "not a moment"),
        ("5 ms ago", "not a moment"),
        ("999999999 weeks ago", "not a moment"),
        ("-1", "not a moment"),
        ("", "not a moment"),
    ],
)
def test_a_moment_that_is_unclear_is_refused(typed, why):
    with pytest.raises(typer.BadParameter, match=why):
        parse_moment(typed)
