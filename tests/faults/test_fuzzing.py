"""Whatever is passed as a cursor, a seal or an export, it is used rightly or refused as input."""

import io
import json
from contextlib import suppress
from hashlib import sha256

import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st

import turnlog
from tests.adapters.audit.histories import small_history
from tests.adapters.audit.tampering import event_hash
from tests.faults.mutations import examples, seeded, spoil_bytes, spoil_value
from turnlog.adapters.sql.records import Record

ANY_TEXT = st.text(st.characters())
NOT_TEXT = st.integers() | st.floats() | st.binary() | st.lists(st.none())


def near(text):
    """The text with a stretch of it replaced."""
    places = st.integers(0, len(text))
    inserts = st.text("0123456789abcdefABCDEF-+:_. \n\0٣", max_size=24) | ANY_TEXT
    return st.builds(lambda a, n, new: text[:a] + new + text[a + n :], places, places, inserts)


@pytest.fixture
def host(target):
    with turnlog.open_blocking(target) as log:
        for number in range(12):
            log.create_session(f"s{number}")
        yield log


def test_any_cursor_is_refused_or_gives_a_tail_of_the_catalog(host):
    everything = host.read.catalog().items

    @settings(max_examples=examples(60))
    @given(near(host.read.catalog(limit=3).cursor) | ANY_TEXT | NOT_TEXT)
    def check(cursor):
        try:
            items = host.read.catalog(cursor=cursor).items
        except turnlog.InvalidInput as refusal:
            assert "cursor" in str(refusal)
        else:
            assert items == everything[len(everything) - len(items) :]

    check()


def test_nothing_passes_for_a_seal_but_the_seal(host):
    seals = [host.read.at(position).seal() for position in range(13)]

    @settings(max_examples=examples(60))
    @given(st.sampled_from(seals).flatmap(near) | ANY_TEXT | NOT_TEXT)
    def check(seal):
        genuine = isinstance(seal, str) and seal.strip().lower() in seals
        try:
            assert host.read.verify(seal=seal).ok == genuine
        except turnlog.InvalidInput:
            assert not genuine

    check()


@pytest.fixture(scope="module")
def export():
    async def write():
        async with turnlog.open(":memory:") as log:
            await small_history(log)
            file = io.BytesIO()
            await log.read.export(file, inputs=True)
            return file.getvalue()

    return trio.run(write)


def as_bytes(lines):
    return "\n".join(map(json.dumps, lines)).encode()


def forged(chance, export):
    """An export with an event that no command wrote, and hashes and a seal that agree with it."""
    lines, tips, seal = [json.loads(line) for line in export.splitlines()], {}, sha256()
    events = [line for line in lines if line["type"] == "event"]
    event, other = chance.choice(events), chance.choice(events)
    if chance.random() < 0.2:
        event["topic"] = other["topic"]
    else:
        event["state"] = json.dumps(spoil_value(chance, json.loads(event["state"])))
    for event in events:
        fields = [event.get(name) for name in Record._fields[:-2]]
        digest = bytes.fromhex(event.get("digest", ""))
        tips[event["stream"]] = event_hash(tips.get(event["stream"], b""), fields, digest)
        event["hash"] = tips[event["stream"]].hex()
        seal.update(tips[event["stream"]])
    lines[-1]["seal"] = f"turnlog1:{len(events)}:{seal.hexdigest()}"
    return as_bytes(lines)


def restored(target, data):
    try:
        return turnlog.restore_log(target, io.BytesIO(data))
    except (turnlog.InvalidInput, turnlog.UnsupportedFormat):
        return None


def test_a_spoilt_export_restores_the_same_events_or_nothing(export, new_target):
    lines, target = [json.loads(line) for line in export.splitlines()], new_target()
    for seed in range(examples(24)):
        with seeded(seed) as chance:
            if seed % 2:
                seal = restored(target, spoil_bytes(chance, export))
            else:
                seal = restored(target, as_bytes(spoil_value(chance, lines)))
            if seal is not None:
                with turnlog.open_reader(target) as reader:
                    assert reader.verify().seal == seal == lines[-1]["seal"]
                target = new_target()
    assert restored(target, export) == lines[-1]["seal"]


def test_a_forged_export_is_refused_or_gives_a_log_whose_readers_do_not_crash(export, new_target):
    target, outcomes = new_target(), set()
    for seed in (24, 82, *range(examples(8))):  # Those two hold values that fit no column.
        with seeded(seed) as chance:
            seal = restored(target, forged(chance, export))
            outcomes.add(seal is None)
            if seal is not None:
                with turnlog.open_reader(target) as reader:
                    assert reader.verify(seal=seal).ok
                    for read in (reader.context, reader.turns, reader.session):
                        with suppress(turnlog.TurnlogError):
                            read("s")
                target = new_target()
    assert outcomes == {True, False}
