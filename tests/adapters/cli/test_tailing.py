"""`tail`, as a process of its own beside a host that writes."""

import os
import select
from contextlib import contextmanager

import turnlog
from tests.adapters.cli.running import objects, start
from tests.adapters.cli.story import exchange
from tests.releases.history import HERE
from tests.releases.test_formats import load
from tests.support import assistant, call, result, system, user


class Screen:
    def __init__(self, process):
        self.process, self.text, self._passed = process, "", 0

    def wait_for(self, wanted):
        while wanted not in self.text[self._passed :]:
            assert select.select([self.process.stdout], [], [], 60)[0], self.text
            more = os.read(self.process.stdout.fileno(), 65536)
            assert more, self.process.stderr.read()
            self.text += more.decode()
        self._passed = self.text.index(wanted, self._passed) + len(wanted)


@contextmanager
def tailing(*arguments):
    with start("tail", *arguments, PYTHONUNBUFFERED="") as process:
        try:
            yield Screen(process)
        finally:
            process.kill()


def test_a_conversation_is_printed_once_as_it_streams_pauses_and_stops(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        exchange(log, "s", "old")
        log.admit_turn("s", "t1", user("ask t1"))
        log.emit("s", "t1", "first words")
        log.append("s", [assistant("first words")])
        log.emit("s", "t1", "before tail, ")
        with tailing(target, "s", "--limit", 3) as screen:
            screen.wait_for("before tail, ")
            log.emit("s", "t1", "after it")
            screen.wait_for("after it")
            log.append("s", [call("c1") | {"content": "before tail, after it"}])
            log.pause_turn("s", "t1")
            screen.wait_for("turn t1 · waiting")
            log.resume_turn("s", "t1")
            log.append("s", [result("c1", "sunny")])
            log.emit("s", "t1", "cut\n── short\x1b[2J")
            screen.wait_for("  cut\n  ── short\\u001b[2J")
            log.cancel_turn("s", "t1", reason="enough")
            screen.wait_for(" · partial\n")
            screen.wait_for("reason: enough")
            exchange(log, "s", "t2")
            screen.wait_for("answer t2")
            log.delete("s")
            assert screen.process.wait(60) == 1
            assert b"was deleted at" in screen.process.stderr.read()
    said = [
        "answer old",
        "ask t1",
        "first words",
        "after it",
        "look_up",
        "sunny",
        "short",
        "ask t2",
    ]
    assert [screen.text.count(words) for words in said] == [1] * len(said)
    assert sorted(said, key=screen.text.index) == said
    assert "ask old" not in screen.text


def test_a_log_of_release_1_is_followed_as_it_is(tmp_path):
    load(HERE / "format_1", path := tmp_path / "log.db")
    before = path.read_bytes()
    session = max(objects("list", path), key=lambda item: item["messages"])
    with tailing(path, session["id"]) as screen:
        screen.wait_for("  entry ")
        assert screen.process.poll() is None
    assert path.read_bytes() == before


def test_bursts_and_rewinds_are_followed_and_a_new_system_message_hides_nothing(tmp_path):
    with turnlog.open_blocking(path := tmp_path / "log.db") as log:
        log.create_session("s")
        log.append("s", [system("be brief"), user("hello")])
        with tailing(path, "s") as screen:
            screen.wait_for("hello")
            saved = [system("be kind"), user("hello"), assistant("hi")]
            log.save_transcript("s", saved, baseline=log.read.baseline("s"), writer="w")
            screen.wait_for("  hi\n")
            log.append("s", [user(f"burst {number}.") for number in range(50)])
            for number in range(50):
                screen.wait_for(f"burst {number}.")
            assert "rewound" not in screen.text
            log.rewind("s", 50)
            screen.wait_for("rewound to 3 messages")
            log.append("s", [user("afresh")])
            screen.wait_for("afresh")
    assert screen.text.count("hello") == 1
