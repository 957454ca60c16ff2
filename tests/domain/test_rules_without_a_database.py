"""Keys, open calls, usage and retention, each as a pure rule."""

import pytest

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.context.open_calls import open_calls_after
from turnlog.domain.deciding.index import Inheritance, KnownCopy
from turnlog.domain.deciding.keys import Attempt, Effect, require_same
from turnlog.domain.deciding.retention import retention_of
from turnlog.domain.errors import Conflict
from turnlog.domain.values.usage import summed

AT = {"originator_id": "session:s", "originator_version": 1}


def placed(index=0, **fields):
    return events.MessageAppended(index=index, revision=1, role="assistant", **AT, **fields)


def test_a_repeat_must_ask_for_exactly_what_the_first_call_did():
    kinds, asked = (events.MessagePlaced,), Effect(events.MessagePlaced, body='{"a":1,"b":2}')
    for body in ('{"b":2,"a":1}', None):  # Key order is no difference, and erased text matches.
        require_same([placed(body=body)], kinds, [asked])
    for earlier in ([], [placed(body="{}")], [placed(), placed()]):
        with pytest.raises(Conflict):
            require_same(earlier, kinds, [asked])


def test_a_made_up_key_names_its_attempt_for_its_own_subject_alone():
    for attempt in (Attempt("ab12", 7, 99), Attempt("ab12", 7, 99, size=3)):
        assert Attempt.named_by("s", attempt.key("s")) == attempt
        assert Attempt.named_by("other", attempt.key("s")) is None


def test_a_result_answers_only_the_nearest_earlier_call_with_its_id():
    calls = []
    for position, event in enumerate([placed(0, calls=["c"]), placed(1, calls=["c"])], 1):
        calls = open_calls_after(calls, event, position, in_turn=True)
    for position in (3, 4):
        calls = open_calls_after(calls, placed(position, answers=["c"]), position, in_turn=True)
    assert [call.place for call in calls] == [0]


def test_usage_adds_numbers_at_any_depth_and_keeps_the_latest_of_the_rest():
    earlier = {"tokens": 1, "details": {"cached": 2}, "model": "a", "streamed": True}
    later = {"tokens": 2.5, "details": {"cached": 3}, "model": "b", "streamed": True, "x": None}
    assert summed(earlier, later) == later | {"tokens": 3.5, "details": {"cached": 5}}


class Lineage:
    """The session "s" brought bodies 1 to 4, and its branch "b" the first two and body 5."""

    def __init__(self, *purged):
        self.is_purged = set(purged).__contains__
        self._copy = KnownCopy("b", "branch", 0, "s")

    def own_bodies(self, session_id, kind=None):
        return [] if kind else {"s": [1, 2, 3, 4], "b": [5]}[session_id]

    def copy(self, session_id):
        return self._copy if session_id == "b" else None

    def family_of(self, _):
        return "s"

    def members(self, _):
        return ["s", "b"]

    def copies_of(self, session_id):
        return [self._copy] if session_id == "s" else []

    def inheritance(self, _):
        return Inheritance([1, 2, 3], 2, ())

    def annotations(self, messages):
        return [(1, 4)] if 1 in messages else []

    def replacements(self, messages):
        return {}

    def unerased(self, positions):
        return positions

    def held(self):
        return {}


@pytest.mark.parametrize(
    ("purged", "purging", "expected"),
    [
        ([], "s", ({3}, {1, 2, 4}, {"b"})),
        ([], "b", ({5}, {1, 2, 4}, {"s"})),
        (["s"], "b", ({1, 2, 4, 5}, set(), set())),
    ],
)
def test_a_message_and_its_notes_go_with_the_last_session_that_has_them(purged, purging, expected):
    assert retention_of(Lineage(*purged), {purging}) == expected
