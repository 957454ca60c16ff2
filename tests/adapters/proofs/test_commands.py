"""`keygen`, `sign`, `prove` and `check`, as a person uses them."""

import json

import pytest
import trio

import turnlog
from tests.adapters.cli.running import run, start
from tests.adapters.proofs.story import tell
from tests.support import user


@pytest.fixture
def chat(tmp_path, monkeypatch):
    """A folder with chat.db and its key. Gives the verifier key."""

    async def fill():
        async with turnlog.open("chat.db") as log:
            await tell(log)

    monkeypatch.chdir(tmp_path)
    trio.run(fill)
    (verifier,) = run("keygen", "key", "--origin", "example.com/log").stdout.splitlines()
    return verifier


def prove(session_id, *options, status=0):
    return run("prove", "chat.db", session_id, "--key", "key", *options, status=status)


def test_a_conversation_is_proved_and_checked_without_the_log(chat, tmp_path):
    shown = run("show", "chat.db", "branch", "--json").stdout
    prove("other", "-o", "proof")
    prove("branch", "-o", "proof")  # An earlier proof is replaced without asking.
    for file in [*tmp_path.glob("chat.db*"), *tmp_path.glob("key*")]:
        file.unlink() if file.is_file() else None

    as_json = run("check", "proof", "--verifier", chat, "--json")
    assert as_json.stdout == shown and "1 redacted message" in as_json.stderr
    told = run("check", "proof", "--verifier", chat).stdout
    assert told.startswith("OK: example.com/log signed a log of")
    assert all(text in told for text in ("ask t1", "child branch/helper", "Only a thought"))
    assert "redacted\n  a question" in told and "\0" not in told


def test_a_refused_proof_prints_the_reason_and_no_transcript(chat, tmp_path):
    prove("branch", "-o", "proof")
    file = tmp_path / "proof"
    file.write_bytes(file.read_bytes().replace(b"Planned", b"Refused"))

    outcome = run("check", "proof", "--verifier", chat, "--json", status=1)

    assert outcome.stdout == "" and "was changed" in outcome.stderr


def test_a_checkpoint_or_either_proof_serves_as_the_next_since(chat, tmp_path):
    def grow():
        with turnlog.open_blocking("chat.db") as log:
            log.append("other", [user("more")])

    (tmp_path / "0").write_text(run("sign", "chat.db", "--key", "key").stdout)
    grow()
    prove("other", "-o", "1", "--since", "0")
    for number in (2, 3):
        grow()
        signed = run("sign", "chat.db", "--key", "key", "--since", number - 1).stdout
        (tmp_path / str(number)).write_text(signed)

    assert json.loads(run("check", "0", "--verifier", chat, "--json").stdout) == []
    for number in (1, 2, 3):
        assert "extends" in run("check", number, "--verifier", chat, "--since", number - 1).stdout
    assert "no path" in run("check", "3", "--verifier", chat, "--since", "0", status=1).stderr


def test_a_checkpoint_is_utf_8_whatever_the_terminal_is(chat):
    with start("sign", "chat.db", "--key", "key", PYTHONIOENCODING="ascii") as process:
        printed, _ = process.communicate()

    assert turnlog.check_proof(printed.decode(), verifier=chat).origin == "example.com/log"


def test_no_proof_takes_the_place_of_the_key_or_the_log_and_a_failure_leaves_none(chat, tmp_path):
    secret = (tmp_path / "key").read_text()

    for taken in ("key", "key.checkpoint", "chat.db"):
        assert "Name another file" in prove("branch", "-o", taken, "--yes", status=1).stderr
    run("keygen", "key", "--origin", "example.com/log", status=1)
    prove("absent", "-o", "proof", status=1)

    assert (tmp_path / "key").read_text() == secret
    assert list(tmp_path.glob("proof*")) == []
