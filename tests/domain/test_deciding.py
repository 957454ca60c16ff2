"""The rules of turns and thoughts, decided with no database behind them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import user
from turnlog.domain import errors
from turnlog.domain.aggregates.root import Root
from turnlog.domain.aggregates.session import ActiveTurn, Session
from turnlog.domain.commands.appending import Append
from turnlog.domain.commands.pausing import ResumeTurn
from turnlog.domain.commands.recovering import Leave, Recover
from turnlog.domain.commands.thinking import Think
from turnlog.domain.commands.turns import AdmitTurn
from turnlog.domain.deciding.decision import Decision
from turnlog.domain.deciding.index import Streamed
from turnlog.domain.values import jsontext
from turnlog.domain.values.limits import Limits
from turnlog.domain.values.messages import check_message
from turnlog.domain.values.states import Presence

HELLO = check_message(user("hello"), "message", Limits())
ADMIT = AdmitTurn(subject="s", turn_id="new", message=HELLO)


class World:
    """Some aggregates, no history, and two live hosts: "here" and "there"."""

    host = "here"

    def __init__(self, *aggregates):
        self.index = self
        self.aggregates = {f"{each.stream_kind}:{each.id}": each for each in aggregates}

    def decide(self, command):
        self.decision = Decision(self)
        self.decision.run(command)
        return [type(event).__name__ for event in self.decision.events]

    def load(self, kind, stream):
        return self.aggregates.get(stream) or kind(id=stream.partition(":")[2])

    def is_alive(self, host):
        return host in ("here", "there")

    def orphans(self):
        return self.running_on("gone")

    def running_on(self, host):
        return [s.id for s in self.aggregates.values() if s.active and s.active.host == host]

    def is_new_turn(self, session_id, turn_id):
        return True

    def streamed(self, session_id, turn_id):
        return Streamed()

    def thoughts(self, session_id, agent, toolset):
        return []


def session(id="s", **state):
    return Session(
        **{"id": id, "root_id": id, "family_id": id, "presence": Presence.STORED} | state
    )


def held_by(host, id="s"):
    return session(id, active=ActiveTurn(id="t", start=0, host=host), length=1)


def test_a_root_and_a_child_admit_under_their_own_event_names():
    assert World(session()).decide(ADMIT) == ["RootTurnAdmitted"]
    assert World(session(parent_id="p", root_id="p")).decide(ADMIT) == ["ChildTurnAdmitted"]


@pytest.mark.parametrize(
    ("state", "refusal"),
    [
        ([], errors.NotFound),
        ([session(presence=Presence.BOUND)], errors.NotFound),
        ([session(presence=Presence.DELETED)], errors.Deleted),
        ([session(ready=False)], errors.NotReady),
        ([session(family_id="first"), Root(id="first", archived=True)], errors.Archived),
        ([held_by("here")], errors.Busy),
        ([held_by("there")], errors.Busy),
        ([held_by(None)], errors.Busy),
        ([session(queue=("q",))], errors.Busy),
    ],
)
def test_what_stands_in_the_way_of_a_turn(state, refusal):
    with pytest.raises(refusal):
        World(*state).decide(ADMIT)


def test_a_turn_of_a_host_that_is_gone_gives_way():
    assert World(held_by("gone")).decide(ADMIT) == ["TurnEnded", "RootTurnAdmitted"]


def test_resuming_makes_this_host_the_holder():
    world = World(held_by(None))
    world.decide(ResumeTurn(subject="s", turn_id="t"))
    assert world.decision.get(Session, "s").active.host == "here"


@pytest.mark.parametrize(
    ("command", "ended"), [(Recover, ("gone", "interrupted")), (Leave, ("here", "cancelled"))]
)
def test_recovering_and_leaving_read_and_end_only_the_turns_that_concern_them(command, ended):
    world = World(*(held_by(host, id=str(host)) for host in ("here", "there", "gone", None)))
    world.decide(command(subject="*"))
    assert [(event.subject, event.status) for event in world.decision.events] == [ended]
    assert list(world.decision.read) == [f"session:{ended[0]}"]


def test_checking_a_thoughts_owner_does_not_walk_the_ancestry():
    line = [session(str(n), parent_id=str(n - 1), root_id="0") for n in range(1, 100)]
    world = World(session("0"), *line)
    world.decide(Think(subject="99", thought='"hm"', agent="a", toolset="cfg:0", root_id="0"))
    assert set(world.decision.read) == {"session:99", "root:0"}


def test_text_is_in_neither_an_events_fields_nor_an_aggregate():
    world = World(held_by("here"))
    world.decide(Append(subject="s", messages=[HELLO]))
    [event] = world.decision.events
    assert "hello" in event.body
    assert "hello" not in event.model_dump_json() + repr(world.decision.changed)


texts = st.text(st.characters() | st.sampled_from('\\uD8"\0\ud800\udc00'), max_size=8)
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
)
values = st.recursive(
    scalars | texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=6
)


@given(st.dictionaries(texts, values, max_size=4))
def test_any_json_object_survives_as_utf8_text_and_equals_itself_in_any_key_order(value):
    text = jsontext.check_object(value, "value", Limits())
    assert repr(jsontext.decode(text.encode().decode())) == repr(value)
    assert jsontext.same(text, jsontext.encode(dict(reversed(value.items()))))
