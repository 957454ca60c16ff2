"""What goes in comes back equal, and what cannot is refused by name."""

import json
import random
from datetime import date

import pytest

import turnlog
from tests.hosts.staging import race
from tests.support import user

ODD_TEXT = 'NUL \0, lone \udc00 \ud800, split \ud83d\ude00, \U0001f600, \\uD800 \\ " {,} NULL\r\n'
ODD = {
    "z": None,
    "role": "user",
    "": {ODD_TEXT: [ODD_TEXT, [], {}]},
    "numbers": [10**40, -(2**63) - 1, 1.0, 1, -0.0, 1e-320, 0.1 + 0.2, True],
    "a": "last",
}


def nested(depth):
    value = {}
    for _ in range(depth - 1):
        value = {"in": value}
    return value


async def test_messages_titles_thoughts_and_metadata_come_back_exactly(target):
    async with turnlog.open(target) as log:
        await log.create_session("s", title=ODD_TEXT, metadata=ODD)
        await log.append("s", [ODD, {}])
        await log.admit_turn("s", "t", ODD)
        await log.admit_turn("s", "q", ODD, queue=True)
        handed = (await log.finish_turn("s", "t", usage=ODD)).next_turn.message
        await log.think("s", ODD_TEXT, agent="a")
    with turnlog.open_reader(target) as read:
        session = read.session("s")
        assert repr(read.transcript("s")) == repr([ODD, {}, ODD, ODD])
        assert repr([handed, session.metadata, read.turns("s")[0].usage]) == repr([ODD] * 3)
        assert session.title == read.catalog().items[0].title == ODD_TEXT
        assert read.scratchpad("s", agent="a").thoughts == [ODD_TEXT]
        assert read.verify().ok


async def test_changing_an_argument_or_an_answer_alters_nothing_stored(log):
    message, metadata = {"role": "user", "content": ["hi"]}, {"tags": ["a"]}
    await log.create_session("s", metadata=metadata)
    await log.append("s", [message])
    message["content"].append("changed")
    metadata["tags"].append("changed")
    (await log.think("s", "one", agent="a")).thoughts.append("changed")
    (await log.read.scratchpad("s", agent="a")).thoughts.append("changed")
    (await log.read.transcript("s"))[0]["content"].append("changed")
    (await log.read.context("s"))[0]["content"].append("changed")
    (await log.read.session("s")).metadata["tags"].append("changed")

    assert await log.read.transcript("s") == await log.read.context("s") == [user(["hi"])]
    assert (await log.read.session("s")).metadata == {"tags": ["a"]}
    assert (await log.think("s", "two", agent="a")).thoughts == ["one", "two"]


async def test_ids_are_compared_exactly(log):
    ids = [
        "a",
        "A",
        "a ",
        " ",
        "\xe9",
        "e\u0301",
        "%",
        "_",
        "NULL",
        "a:b",
        "*",
        '"\\{,}',
        "1",
        "01",
    ]
    for name in ids:
        assert (await log.create_session(name, owner=name)).created
        await log.admit_turn(name, name, user(name), message_id=name, key=name)
    for name in ids:
        assert await log.read.transcript(name) == [user(name)]
        assert [item.id for item in (await log.read.catalog(owner=name)).items] == [name]


async def test_the_longest_ids_work_together(log):
    rng = random.Random(1)
    a, b, c = ("".join(chr(rng.randrange(0x10000, 0x10FFFF)) for _ in range(256)) for _ in "abc")
    await log.create_session(a, owner=b, origin=c, key=b)
    await log.admit_turn(a, b, user("hi"), message_id=c, key=c)
    assert (await log.think(a, "hm", agent=b, toolset=c)).thoughts == ["hm"]


@pytest.fixture
async def memory():
    limits = turnlog.Limits(message_bytes=1000, command_bytes=2500, nesting=5, queued_turns=2)
    async with turnlog.open(":memory:", limits=limits) as opened:
        await opened.create_session("s")
        yield opened


@pytest.mark.parametrize(
    ("command", "field"),
    [
        (lambda log: log.append("s", [user("ok"), user(float("nan"))]), "messages[1]['content']"),
        (lambda log: log.append("s", [{"a": [float("inf")]}]), "messages[0]['a'][0]"),
        (lambda log: log.append("s", [{"a": {1: "x"}}]), "messages[0]['a']"),
        (lambda log: log.append("s", [user(b"x")]), "messages[0]['content']"),
        (lambda log: log.append("s", [user((1, 2))]), "messages[0]['content']"),
        (lambda log: log.append("s", ["hi"]), "messages[0]"),
        (lambda log: log.append("s", user("hi")), "messages"),
        (lambda log: log.admit_turn("s", "t", "hi"), "message"),
        (lambda log: log.admit_turn("s", "a\nb", user("hi")), "turn_id"),
        (lambda log: log.admit_turn("s", "t", user("hi"), queue="no"), "queue"),
        (lambda log: log.finish_turn("s", "t", status="running"), "status"),
        (lambda log: log.finish_turn("s", "t", usage=3), "usage"),
        (lambda log: log.create_session("n", metadata={"on": date.min}), "metadata['on']"),
        (lambda log: log.create_session("n", title=7), "title"),
        (lambda log: log.create_session(""), "id"),
        (lambda log: log.create_session("x" * 257), "id"),
        (lambda log: log.create_session("a\0"), "id"),
        (lambda log: log.create_session(7), "id"),
        (lambda log: log.think("s", None, agent="a"), "thought"),
        (lambda log: log.think("s", "x", agent=""), "agent"),
        (lambda log: log.read.transcript("s", limit=-1), "limit"),
        (lambda log: log.read.catalog(cursor="nonsense"), "cursor"),
    ],
)
async def test_bad_input_is_refused_naming_the_field(memory, command, field):
    with pytest.raises(turnlog.InvalidInput) as raised:
        await command(memory)
    assert str(raised.value).startswith(f"{field} ")
    assert await memory.read.position() == 1


def of_size(size):
    return user("x" * (size - len(json.dumps(user(""), separators=",:"))))


async def test_each_limit_admits_its_figure_and_names_itself_past_it(memory):
    await memory.append("s", [of_size(1000), of_size(1000), of_size(500)])
    await memory.append("s", [nested(5)])
    for turn_id in ("t", "q1", "q2"):
        await memory.admit_turn("s", turn_id, user("hi"), queue=True)
    position = await memory.read.position()

    endless = {}
    endless["self"] = endless
    for limit, command in [
        ("message_bytes=1000", lambda: memory.append("s", [of_size(1001)])),
        ("message_bytes=1000", lambda: memory.append("s", [user("\xe9" * 600)])),
        ("message_bytes=1000", lambda: memory.think("s", "x" * 1000, agent="a")),
        ("command_bytes=2500", lambda: memory.append("s", [of_size(834)] * 3)),
        ("nesting=5", lambda: memory.append("s", [nested(6)])),
        ("nesting=5", lambda: memory.append("s", [endless])),
        ("queued_turns=2", lambda: memory.admit_turn("s", "q3", user("hi"), queue=True)),
    ]:
        with pytest.raises(turnlog.LimitExceeded, match=limit):
            await command()
    assert await memory.read.position() == position


async def test_the_default_limits_are_the_documented_ones(log):
    assert turnlog.Limits() == turnlog.Limits(
        message_bytes=16 * 2**20, command_bytes=64 * 2**20, nesting=100, queued_turns=64
    )
    await log.create_session("s")
    await log.append("s", [nested(100)])
    assert await log.read.transcript("s") == [nested(100)]
    with pytest.raises(turnlog.LimitExceeded, match="nesting=100"):
        await log.append("s", [nested(100_000)])
    answers = await race(log.admit_turn("s", f"t{n}", user("hi"), queue=True) for n in range(66))
    assert sum(isinstance(answer, turnlog.LimitExceeded) for answer in answers) == 1
