"""An encrypted log: what its files hold, and what an erasure does to its backups."""

import base64
import io
import os
import random
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

import turnlog
from tests.adapters.api.test_secrets import SECRET, spread, stored
from tests.adapters.frameworks.support import command
from tests.processes import HostProcess
from tests.support import converse, exchanges, sql, user
from turnlog.adapters.encryption.ciphers import Token
from turnlog.adapters.encryption.store import Key
from turnlog.adapters.sql.database import Pool

KEY, NEW_KEY = bytes(range(32)), bytes(range(1, 33))


@pytest.fixture
def keys(new_target):
    """Its store is a database of the same kind as the log's."""
    return turnlog.Encryption(KEY, new_target())


def readings(read):
    return [
        read.transcript("s"),
        read.context("again"),
        read.catalog().items,
        read.state("s"),
        read.input("s").content,
        read.requests("s"),
        read.search("key").items,
        read.seal(),
    ]


async def test_no_file_backup_or_export_holds_any_text(target, keys, tmp_path):
    export = io.BytesIO()
    async with turnlog.open(target, encryption=keys) as log:
        await spread(log)
        await log.read.backup(tmp_path / "backup.db")
        await log.read.export(export, inputs=True)
        held = stored(target) + (tmp_path / "backup.db").read_bytes() + export.getvalue()
        assert b"hunter2" not in held and b"-hun" not in held
        with pytest.raises(turnlog.InvalidInput, match="search index"):
            await log.enable_search_index()
        with turnlog.open_reader(target, encryption=keys) as read:
            expected = readings(read)
    assert SECRET in expected[0][0]["content"] and SECRET in expected[4]["text"] and expected[6]
    turnlog.restore_log(tmp_path / "restored.db", io.BytesIO(export.getvalue()), encryption=keys)
    for name in ("backup.db", "restored.db"):
        with turnlog.open_reader(tmp_path / name, encryption=keys) as read:
            assert (readings(read), read.verify().ok) == (expected, True)


async def test_what_a_redaction_leaves_of_a_text_is_sealed_too(target, keys):
    async with turnlog.open(target, encryption=keys) as log:
        await spread(log)
        await log.put_state("s", {"deltas": "are stored with any command"})
        await log.redact_text("s", SECRET, replacement="quince")
        assert not [word for word in (b"quince", b"I think") if word in stored(target)]
        await log.finish_turn("s", "t2")
        assert "It is quince, I think." in str(await log.read.transcript("s"))
        assert (await log.read.verify()).ok


def recoverable(backup, keys):
    """All that any key in the store opens of the backup's bodies."""
    with turnlog.open_reader(backup, encryption=keys) as read:
        keyring = read._async._views.database.keys
        rows = map(Key._make, sql(keys.key_store, "SELECT * FROM turnlog_keys"))
        every = [keyring.unwrapped(key) for key in rows if not key.is_destroyed]
    found = b""
    joined = "SELECT json, digest FROM turnlog_bodies JOIN turnlog_events USING (position)"
    for text, digest in sql(str(backup), f"{joined} WHERE json IS NOT NULL"):
        token = Token.parse(text)
        for key in (*every, *map(token.own_key, every)):
            with suppress(ValueError):
                found += token.open(key, digest)
    return found


@pytest.mark.parametrize("how", ["purge", "redact", "redact_text"])
async def test_an_erasure_reaches_an_earlier_backup(target, keys, tmp_path, how):
    async with turnlog.open(target, encryption=keys) as log:
        await log.create_session("s")
        await converse(log, "s", "shared")
        await log.branch("s", "shared", "b")
        await log.append("s", [user("hunter2")])
        await log.read.backup(backup := tmp_path / "backup.db")
        assert b"hunter2" in recoverable(backup, keys)
        with turnlog.open_reader(backup, encryption=keys) as read:
            entry = read.entries("s")[-1]
            await getattr(log, how)(
                "s", *{"redact": [entry.id], "redact_text": ["hunter2"]}.get(how, ())
            )
            assert "hunter2" not in str(read.transcript("s"))
            assert (read.transcript("b"), read.verify().ok) == (exchanges("shared"), True)
        assert b"hunter2" not in recoverable(backup, keys)
        await converse(log, "b", "later")
        assert await log.read.transcript("b") == exchanges("shared", "later")
        assert (await log.read.verify()).ok


async def test_a_destroyed_key_is_in_no_part_of_its_store(tmp_path):
    keys = turnlog.Encryption(KEY, store := tmp_path / "keys")
    async with turnlog.open(tmp_path / "log.db", encryption=keys) as log:
        for name in map(str, range(200)):
            await log.create_session(name)
        wrapped = sql(str(store), "SELECT scope, wrapped FROM turnlog_keys")[::7]
        for name, _ in wrapped:
            await log.purge(name)
    assert [name for name, key in wrapped if key in store.read_bytes()] == []


async def test_a_host_whose_key_was_retired_seals_under_a_new_one(target, keys):
    async with (
        turnlog.open(target, encryption=keys) as log,
        turnlog.open(target, encryption=keys) as other,
    ):
        await log.create_session("s")
        await converse(log, "s", "t1")
        await other.redact("s", (await other.read.entries("s"))[0].id)
        await converse(log, "s", "t2")
        assert (await other.read.transcript("s"))[2:] == exchanges("t2")


async def test_a_copy_destroys_no_key_until_it_takes_over(target, keys, tmp_path):
    async with turnlog.open(target, encryption=keys) as log:
        for name in "ab":
            await log.create_session(name)
            await converse(log, name, name)
        await log.read.backup(copy := tmp_path / "copy.db")
    async with turnlog.open(copy, encryption=keys) as log:
        await log.purge("a")
        await converse(log, "b", "more")
    with turnlog.open_reader(target, encryption=keys) as read:
        assert read.transcript("a") == exchanges("a")
        async with turnlog.open(copy, encryption=replace(keys, take_over=True)) as log:
            await log.redact_text("b", "answer b")
            assert (await log.read.transcript("b"))[2:] == exchanges("more")
        assert "answer" not in str(read.transcript("a") + read.transcript("b"))


async def test_taking_over_finishes_a_copys_erasures_and_its_open_hosts_go_on(keys, tmp_path):
    async with turnlog.open(tmp_path / "log.db", encryption=keys) as log:
        for name in "abc":
            await log.create_session(name)
            await converse(log, name, name)
        await log.read.backup(copy := tmp_path / "copy.db")
    async with turnlog.open(copy, encryption=keys) as log:
        await log.redact_text("a", "answer a")
        await converse(log, "a", "before")
        turnlog.encrypt_log(copy, replace(keys, take_over=True))
        assert b"answer a" not in recoverable(tmp_path / "log.db", keys)
        await converse(log, "a", "after")
        await converse(log, "b", "hunter2")
        await log.read.backup(backup := tmp_path / "backup.db")
        await log.purge("b")
        assert b"hunter2" not in recoverable(backup, keys)
        assert (await log.read.transcript("a"))[2:] == exchanges("before", "after")


def test_keys_that_come_back_with_a_restored_store_are_destroyed_again(tmp_path):
    keys = turnlog.Encryption(KEY, store := tmp_path / "keys")
    with turnlog.open_blocking(tmp_path / "log.db", encryption=keys) as log:
        log.create_session("s", title="hunter2")
        log.read.backup(backup := tmp_path / "backup.db")
        earlier = store.read_bytes()
        log.purge("s")
    store.write_bytes(earlier)
    turnlog.open_blocking(tmp_path / "log.db", encryption=keys).close()
    assert b"hunter2" not in recoverable(backup, keys)


async def test_a_host_on_a_copy_forgets_what_the_original_erases(keys, tmp_path):
    async with turnlog.open(tmp_path / "log.db", encryption=keys) as log:
        await log.create_session("s")
        await converse(log, "s", "hunter2")
        await log.save_input("s", {"text": "typed"}, revision=0)
        await log.read.backup(tmp_path / "copy.db")
        async with turnlog.open(tmp_path / "copy.db", encryption=keys) as copy:
            assert "hunter2" in str(await copy.read.context("s"))
            await log.purge("s")
            assert "hunter2" not in str(await copy.read.context("s"))
            await copy.save_input("s", {"text": "again"}, revision=0)
            await converse(copy, "s", "later")
            assert (await copy.read.input("s")).content == {"text": "again"}
            assert (await copy.read.verify()).ok


async def test_the_digests_in_a_receipt_are_sealed_and_go_with_a_redaction(target, keys, tmp_path):
    async with turnlog.open(target, encryption=keys) as log:
        await log.create_session("s")
        await log.append("s", held := [user("hunter2")])
        digest = (await log.save_transcript("s", held, key="k")).baseline.digest
        await log.read.backup(backup := tmp_path / "backup.db")
        assert digest.encode() not in stored(target) + backup.read_bytes()
        await log.redact("s", (await log.read.entries("s"))[0].id)
    async with turnlog.open(backup, encryption=keys) as copy:
        with pytest.raises(turnlog.Conflict):
            await copy.save_transcript("s", held, key="k")


def test_an_erasure_takes_its_reading_connection_before_the_key_store(tmp_path, monkeypatch):
    """Readers take them in that order. With the pool in use, the other would wait for ever."""
    keys = turnlog.Encryption(KEY, tmp_path / "keys")
    with turnlog.open_blocking(tmp_path / "log.db", encryption=keys) as log:
        log.create_session("s", title="Lisbon")
        store, lend, held = log.read._async._views.database.keys.store, Pool.lend, set()
        monkeypatch.setattr(Pool, "lend", lambda p: held.add(store._turn._is_owned()) or lend(p))
        log.purge("s")
    assert held == {False}


def test_a_wrong_or_missing_key_is_an_error_at_open(target, keys, tmp_path):
    foreign = turnlog.Encryption(KEY, tmp_path / "foreign")
    for log, encryption in ((target, keys), (tmp_path / "other.db", foreign)):
        with turnlog.open_blocking(log, encryption=encryption) as opened:
            opened.create_session("s")
    wrong = {
        "is encrypted": None,
        "master key": replace(keys, master_key=NEW_KEY),
        "no key store": replace(keys, key_store=tmp_path / "missing"),
        "another log's": foreign,
    }
    for said, encryption in wrong.items():
        for opening in (turnlog.open_blocking, turnlog.open_reader):
            with pytest.raises(turnlog.TurnlogError, match=said):
                opening(target, encryption=encryption)
    with pytest.raises(turnlog.InvalidInput, match="another log's"):
        turnlog.open_blocking(tmp_path / "third.db", encryption=keys)
    assert not (tmp_path / "missing").exists()


def test_a_lost_key_and_a_moved_text_are_damage(tmp_path):
    keys, path = turnlog.Encryption(KEY, store := tmp_path / "keys"), str(tmp_path / "log.db")
    with turnlog.open_blocking(path, encryption=keys) as log:
        shutil.copy(store, tmp_path / "old")
        log.create_session("s")
        log.append("s", [user("a"), user("b")])
    stale = turnlog.open_reader(path, encryption=replace(keys, key_store=tmp_path / "old"))
    with stale as read, pytest.raises(turnlog.Damaged, match="lacks a key"):
        read.transcript("s")
    sql(
        path,
        "UPDATE turnlog_bodies SET json = (SELECT json FROM turnlog_bodies WHERE position = 2)",
    )
    with turnlog.open_reader(path, encryption=keys) as read:
        assert not read.verify().ok
        with pytest.raises(turnlog.Damaged):
            read.transcript("s")


class Service:
    def wrap(self, key):
        return key[::-1]

    unwrap = wrap


async def test_a_log_is_encrypted_and_rotated_with_its_seal_unchanged(target, keys):
    async with turnlog.open(target) as keyless:
        await spread(keyless)
        await keyless.enable_search_index()
        with turnlog.open_reader(target) as read:
            before = readings(read)
        with pytest.raises(turnlog.InvalidInput, match="turnlog encrypt"):
            turnlog.open_blocking(target, encryption=keys)
        turnlog.encrypt_log(target, keys)
        with pytest.raises(turnlog.InvalidInput, match="is encrypted"):
            await keyless.create_session("clear", title=SECRET)
        assert b"hunter2" not in stored(target)
    turnlog.rotate_master_key(keys, Service())
    with turnlog.open_reader(target, encryption=replace(keys, master_key=Service())) as read:
        assert (readings(read), read.verify().ok) == (before, True)
    with pytest.raises(turnlog.InvalidInput, match="master key"):
        turnlog.open_reader(target, encryption=keys)


def _churn(test, target, store, seed):
    chance, keys = random.Random(seed), turnlog.Encryption(KEY, store)
    test.send()
    turnlog.encrypt_log(target, keys)
    with turnlog.open_blocking(target, encryption=keys) as log:
        for number in count():
            log.create_session(name := f"{seed}-{number}")
            log.append(name, [user("gone"), user("kept")])
            chance.choice([lambda: log.purge(name), lambda: log.redact_text(name, "gone")])()
            turnlog.rotate_master_key(keys, KEY)


def test_hosts_that_are_killed_leave_no_unerased_text_unreadable(target, keys):
    with turnlog.open_blocking(target) as log:
        log.create_session("old")
        log.append("old", [user("kept")] * 1500)
    for seed in range(int(os.environ.get("TURNLOG_KILLS", 4))):
        with HostProcess(_churn, target, keys.key_store, seed) as host:
            host.receive()
            time.sleep(random.Random(seed).uniform(0, 0.6))
    turnlog.encrypt_log(target, keys)
    with turnlog.open_blocking(target, encryption=keys) as log:
        said = {m["content"] for each in log.read.sessions() for m in log.read.transcript(each.id)}
        assert "kept" in said <= {"kept", "gone", "[redacted]"} and log.read.verify().ok


def test_the_commands_find_their_keys_in_the_environment(tmp_path, monkeypatch):
    with turnlog.open_blocking(path := str(tmp_path / "log.db")) as log:
        log.create_session("s", title="Lisbon")
    monkeypatch.setenv("TURNLOG_KEY_STORE", str(tmp_path / "keys"))
    for name, key in (("TURNLOG_MASTER_KEY", KEY), ("TURNLOG_NEW_MASTER_KEY", NEW_KEY)):
        monkeypatch.setenv(name, base64.b64encode(key).decode())
    command("encrypt", path)
    assert "Lisbon" in command("list", path) and b"Lisbon" not in stored(path)
    command("keygen", str(key := tmp_path / "signing"), "--origin", "example.com/chats")
    command("prove", path, "s", "--key", str(key), "-o", str(tmp_path / "proof"))
    command("report", path, "-o", str(tmp_path / "report.html"))
    assert "Lisbon" in (tmp_path / "report.html").read_text()
    command("rotate")
    with turnlog.open_reader(
        path, encryption=turnlog.Encryption(NEW_KEY, tmp_path / "keys")
    ) as read:
        assert read.verify().ok
