"""`check_proof` refuses, with the reason, whatever the log did not sign as this conversation."""

import io
import random
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

import turnlog
from tests.adapters.proofs.story import check, proof_of, put_together, taken_apart, tell


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    """The key, and the proofs of two sessions under one checkpoint."""
    folder = tmp_path_factory.mktemp("proved")
    verifier = turnlog.generate_key(folder / "key", origin="example.com/log")
    key = SimpleNamespace(path=folder / "key", verifier=verifier)

    async def prove():
        async with turnlog.open(folder / "log.db") as log:
            await tell(log)
            for id in ("branch", "source", "other"):
                setattr(key, id, await proof_of(log.read, id, key))

    trio.run(prove)
    return key


def refused(file, key, reason):
    with pytest.raises(turnlog.InvalidInput, match=reason):
        check(file, key)


def changed(file, text, change):
    """The file with `change` applied to the event whose body holds `text`."""
    header, events = taken_apart(file)
    return put_together(header, [change(e) if text in e.get("body", b"") else e for e in events])


def without(event, *names):
    return {name: value for name, value in event.items() if name not in names}


def test_a_proof_that_was_only_taken_apart_and_put_together_holds(proved):
    assert check(put_together(*taken_apart(proved.branch)), proved) == check(proved.branch, proved)


def test_a_file_that_was_converted_on_its_way_is_refused_as_just_that(proved):
    for file in (proved.branch, check(proved.branch, proved).checkpoint.encode()):
        text = file.decode()
        for copy in (file.replace(b"\n", b"\r\n"), text.encode("utf-16"), text.encode("utf-8-sig")):
            refused(copy, proved, "line ends or its encoding were changed")


def test_a_changed_text_is_refused(proved):
    def into_the_salt(event):
        return event | {"salt": event["salt"] + event["body"][:1].hex(), "body": event["body"][1:]}

    refused(proved.branch.replace(b"Planned", b"Refused"), proved, r"text at position \d+ was ch")
    refused(changed(proved.branch, b"Planned", into_the_salt), proved, "is not an event")


@pytest.mark.parametrize(
    "text", [b"Planned", b"ask t1", b"ask h1", b"Look it up", b"So far", b"a question"]
)
def test_a_text_cannot_be_withheld_or_passed_off_as_erased(proved, text):
    def withheld(event):
        return without(event, "salt", "body")

    def erased(event):
        return withheld(event) | {"erased_by": event["position"] + 1}

    refused(changed(proved.branch, text, withheld), proved, r"text at position \d+ was dropped")
    refused(changed(proved.branch, text, erased), proved, "no event erased it")


@pytest.mark.parametrize("field", ["time", "version", "host", "state", "on_behalf_of", "position"])
def test_a_changed_event_is_refused(proved, field):
    def change(event):
        old = event.get(field, "")
        return event | {field: old + (1 if isinstance(old, int) else " ")}

    refused(changed(proved.branch, b"Planned", change), proved, "does not match its hash")


def test_a_dropped_event_is_refused_unless_nothing_in_the_proof_came_after_it(proved):
    header, events = taken_apart(proved.branch)
    last = {event["stream"]: event for event in events}
    ends = [last[s] for s in ("session:branch", "session:branch/helper", "root:branch")]
    ends += [e for e in events if e.get("body") == b'{"thumbs":"up"}']

    for dropped in events:
        if dropped not in ends:
            rest = put_together(header, [event for event in events if event != dropped])
            refused(rest, proved, "dropped|foreign|no event")
    lines = proved.branch.splitlines(keepends=True)
    refused(b"".join(lines[:-1]), proved, "cut short")
    refused(b"".join(lines[:-2]), proved, "so some were dropped")


def test_swapped_and_repeated_events_are_refused(proved):
    header, events = taken_apart(proved.branch)
    one, other = [e for e in events if e.get("body", b"").endswith((b'ask t1"}', b'ask h1"}'))]

    for at in range(len(events) - 1):
        swapped = [*events[:at], events[at + 1], events[at], *events[at + 2 :]]
        refused(put_together(header, swapped), proved, "out of order|does not follow|was dropped")
    refused(put_together(header, [*events, events[-1]]), proved, "twice")
    text_of_other = {name: other[name] for name in ("salt", "body")}
    refused(changed(proved.branch, one["body"], lambda e: e | text_of_other), proved, "was changed")


def test_a_true_event_of_another_conversation_is_refused_as_foreign(proved):
    header, events = taken_apart(proved.branch)
    present = {event["position"] for event in events}

    for foreign in taken_apart(proved.other)[1] + taken_apart(proved.source)[1]:
        if foreign["position"] not in present:
            mixed = sorted([*events, foreign], key=lambda event: event["position"])
            refused(put_together(header, mixed), proved, "foreign")


def test_an_event_of_another_log_is_refused(proved, key, tmp_path):
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        log.create_session("other")
        log.read.prove("other", elsewhere := io.BytesIO(), key=key.path)
    header, events = taken_apart(proved.other)

    forged = put_together(header, taken_apart(elsewhere.getvalue())[1] + events[1:])
    refused(forged, proved, "not in the log that was signed")


def test_a_proof_cannot_be_relabelled_as_another_sessions(proved):
    header, events = taken_apart(proved.branch)

    for session_id in ("source", "branch/helper", "other"):
        refused(
            put_together(header | {"session": session_id}, events),
            proved,
            "foreign|no event|dropped",
        )


def test_another_key_and_a_newer_version_are_refused(proved, key):
    refused(proved.branch, key, "not signed by the key")
    with pytest.raises(turnlog.UnsupportedFormat, match="newer version 2"):
        check(proved.branch.replace(b'"version":1', b'"version":2', 1), proved)


def test_a_mangled_proof_is_refused_or_still_says_the_same(proved):
    due, chance, refusals = check(proved.branch, proved), random.Random(0), 0
    pieces = [b"", b"\n", b"\0", b"\xff", b'"', b"-", b"9" * 30, b"[" * 500, b"null", b"\\ud800"]
    for _ in range(250):
        file = bytearray(proved.branch)
        at, length = chance.randrange(len(file) >> chance.randrange(8)), chance.choice([0, 1, 700])
        source = chance.randrange(len(file))
        file[at : at + length] = chance.choice([*pieces, file[source : source + length]])
        try:
            assert check(file, proved) == due
        except (turnlog.InvalidInput, turnlog.UnsupportedFormat):
            refusals += 1
    assert refusals > 200


class Endless(io.RawIOBase):
    """Some bytes, and then 64 MB without a line break."""

    def __init__(self, start):
        self._start, self._left = io.BytesIO(start), 64 * 2**20

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self._start.read(len(buffer))
        if not data:
            data = b"x" * min(len(buffer), self._left)
            self._left -= len(data)
        buffer[: len(data)] = data
        return len(data)


@pytest.mark.parametrize("start", ["nothing", "a header", "an event", "a text"])
def test_an_endless_line_is_refused_without_being_held_in_memory(proved, start):
    ends = {"nothing": 0, "a header": 20, "an event": proved.branch.index(b"\n") + 20}
    file = Endless(proved.branch[: ends.get(start, proved.branch.index(b"Planned"))])

    tracemalloc.start()
    try:
        with pytest.raises(turnlog.InvalidInput, match="refused"):
            turnlog.check_proof(io.BufferedReader(file), verifier=proved.verifier)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_a_proof_that_was_handed_over_in_version_1_still_holds():
    verifier = "example.com/log+18444c28+AYy3y6wukIoCqe1AAcdY6PvARwN3zv55yCFXpVUoonkz"

    with Path(__file__).with_name("version_1.jsonl").open("rb") as file:
        proof = turnlog.check_proof(file, verifier=verifier)

    said = [message.get("content") for message in proof.transcript]
    assert said == ["Be brief.", "Plan a weekend", None, "done", None, "And wine?"]
    assert (proof.session_id, proof.unpinned) == ("retry", ("retry",))
