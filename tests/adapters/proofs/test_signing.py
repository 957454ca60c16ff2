"""Keys, checkpoints, and the proof that one checkpoint extends another."""

import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import turnlog
from tests.adapters.proofs import outsider
from tests.support import converse, sql, user
from turnlog.adapters.proofs.signed_notes import SigningKey


@pytest.fixture
def chat(tmp_path):
    with turnlog.open_blocking(tmp_path / "chat.db") as log:
        log.create_session("s")
        log.append("s", [user("one"), user("two")])
        yield log


def refused(proof, key, reason, since=None):
    with pytest.raises(turnlog.InvalidInput, match=reason):
        turnlog.check_proof(proof, verifier=key.verifier, since=since)


def test_a_key_is_for_its_owners_eyes_and_replaces_no_file(key, tmp_path):
    secret = key.path.read_text()
    (tmp_path / "dangling").symlink_to(tmp_path / "nowhere")
    (tmp_path / "old.checkpoint").write_text("of a key that is gone")

    assert stat.S_IMODE(key.path.stat().st_mode) == 0o600
    for taken in (key.path, tmp_path / "dangling", tmp_path, tmp_path / "old"):
        with pytest.raises(turnlog.Conflict, match="exists"):
            turnlog.generate_key(taken, origin="example.com/log")
    assert key.path.read_text() == secret
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.parametrize("origin", ["", "a b", "a+b", "a\nb", "\x1b[2J", "\ud800", "x" * 257, None])
def test_an_origin_that_no_note_can_hold_is_refused(tmp_path, origin):
    with pytest.raises(turnlog.InvalidInput, match="origin"):
        turnlog.generate_key(tmp_path / "key", origin=origin)
    assert list(tmp_path.iterdir()) == []


async def test_an_outsider_accepts_checkpoints_and_their_consistency(log, key):
    empty = await log.read.sign(key.path)
    await log.create_session("s")
    await converse(log, "s", "t1", "t2")
    first = await log.read.sign(key.path)
    await converse(log, "s", "t3")
    await log.purge("s")
    extension = await log.read.sign(key.path, since=first)

    leaves = [bytes.fromhex(event.hash) for event in await log.read.events()]
    old_size, path, note = outsider.split_consistency(extension)
    old, new = (outsider.open_checkpoint(n, key.verifier) for n in (first, note))
    assert outsider.open_checkpoint(empty, key.verifier) == (0, outsider.tree_hash([]))
    assert old == (old_size, outsider.tree_hash(leaves[:old_size]))
    assert new == (len(leaves), outsider.tree_hash(leaves))
    assert outsider.accepts_consistency(*old, path, *new)
    for since in (first, first.strip(), empty, extension):
        proof = turnlog.check_proof(extension, verifier=key.verifier, since=since)
        assert (proof.origin, proof.size, proof.checkpoint) == ("example.com/log", new[0], note)
        assert (proof.session_id, proof.transcript) == (None, [])


def test_any_change_to_a_consistency_proof_is_refused(chat, key):
    first = chat.read.sign(key.path)
    chat.append("s", [user("three"), user("four")])
    extension = chat.read.sign(key.path, since=first)

    for at, character in enumerate(extension):
        changed = extension[:at] + chr(ord(character) ^ 1) + extension[at + 1 :]
        refused(changed, key, "refused", since=first)


def test_a_checkpoint_proves_no_more_than_it_holds(chat, key):
    first = chat.read.sign(key.path)
    chat.append("s", [user("three")])
    second = chat.read.sign(key.path)

    refused(second, key, "no path from the earlier checkpoint of 3 events", since=first)
    refused(first, key, "fewer than the 4", since=second)
    refused(chat.read.sign(key.path, since=first), key, "Give that checkpoint")


def test_only_the_named_key_counts_and_other_signatures_are_ignored(chat, key):
    note = chat.read.sign(key.path)
    text, own = note.split("\n\n")
    same_name, witness = SigningKey.generate("example.com/log"), SigningKey.generate("witness")
    signer = SigningKey.parse(key.path.read_text())

    assert turnlog.check_proof(witness.sign(f"{text}\n") + own, verifier=key.verifier).size == 3
    refused(same_name.sign(f"{text}\n"), key, "not signed by the key example.com/log")
    refused(signer.sign(f"{text}\nextension\n"), key, "three lines")
    refused(signer.sign(f"other.{text}\n"), key, "is of the log 'other.example.com/log'")
    with pytest.raises(turnlog.InvalidInput, match="earlier checkpoint is refused"):
        chat.read.sign(key.path, since=same_name.sign(f"{text}\n"))


def test_a_restored_backup_is_not_signed_and_its_fork_is_not_accepted(chat, key, tmp_path):
    common = chat.read.sign(key.path)
    chat.read.backup(tmp_path / "backup.db")
    chat.append("s", [user("what happened")])
    published = chat.read.sign(key.path)
    (tmp_path / "link.key").symlink_to(key.path)
    forgetful = shutil.copy(key.path, tmp_path / "copy.key")  # Without its last checkpoint.

    with turnlog.open_blocking(tmp_path / "backup.db") as restored:
        with pytest.raises(turnlog.Conflict, match="covers 4 events, and it has only 3"):
            restored.read.sign(key.path)
        restored.append("s", [user("another story")])
        refused(restored.read.sign(forgetful), key, "has forked", since=published)
        restored.append("s", [user("and more")])
        for signing in ({"key": tmp_path / "link.key"}, {"key": forgetful, "since": published}):
            with pytest.raises(turnlog.Conflict, match="its own are different"):
                restored.read.sign(**signing)
        forked = restored.read.sign(forgetful, since=common)

    refused(forked, key, "no path", since=published)
    refused(forked.replace("old 3", "old 4"), key, "has forked", since=published)
    assert Path(f"{key.path}.checkpoint").read_text() == published


def test_signers_that_race_with_a_writer_keep_the_newest_checkpoint(chat, key):
    def append_and_sign(number):
        chat.append("s", [user(str(number))])
        return turnlog.check_proof(chat.read.sign(key.path), verifier=key.verifier)

    with ThreadPoolExecutor(6) as pool:
        newest = max(pool.map(append_and_sign, range(30)), key=lambda proof: proof.size)

    assert (newest.size, newest.checkpoint) == (33, Path(f"{key.path}.checkpoint").read_text())


def test_nothing_is_signed_unless_the_last_checkpoint_can_be_read_and_kept(chat, key):
    Path(f"{key.path}.checkpoint.partial").mkdir()
    with pytest.raises(turnlog.Unavailable, match="log.key.checkpoint"):
        chat.read.sign(key.path)

    Path(f"{key.path}.checkpoint").write_text("")
    with pytest.raises(turnlog.Conflict, match="should hold this key's last checkpoint"):
        chat.read.sign(key.path)


def test_a_log_with_a_gap_is_not_signed(chat, key, tmp_path):
    sql(tmp_path / "chat.db", "DELETE FROM turnlog_events WHERE position = 2")

    with pytest.raises(turnlog.Damaged, match="missing"):
        chat.read.sign(key.path)


def test_a_mixed_up_key_is_refused_without_being_shown(chat, key, tmp_path):
    secret = key.path.read_text().strip()
    (tmp_path / "public").write_text(key.verifier)
    attempts = [
        lambda: turnlog.check_proof(chat.read.sign(key.path), verifier=secret),
        lambda: turnlog.check_proof(secret, verifier=key.verifier),
        lambda: turnlog.check_proof("", verifier=key.verifier.replace("log", "lag")),
        lambda: chat.read.sign(secret),
        lambda: chat.read.sign(key.path, since=secret),
        lambda: chat.read.sign(tmp_path / "public"),
        lambda: chat.read.sign(tmp_path / "chat.db"),
        lambda: chat.read.sign(None),
        lambda: chat.read.at(1).sign(key.path),
    ]
    for attempt in attempts:
        with pytest.raises(turnlog.InvalidInput) as refusal:
            attempt()
        assert secret[-40:] not in str(refusal.value)


def test_without_cryptography_turnlog_imports_and_says_what_to_install(tmp_path):
    script = (
        "import sys; sys.modules['cryptography'] = None\n"
        "from turnlog.adapters.cli.app import main; main()"
    )
    command = [sys.executable, "-c", script, "keygen", tmp_path / "key", "--origin", "log"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "pip install 'turnlog[proofs]'" in done.stderr
