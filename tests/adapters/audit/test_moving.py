"""Export and restore move a log between databases, seal and all."""

import gzip
import io
import json

import pytest

import turnlog
from tests.adapters.audit.histories import small_history
from tests.adapters.audit.tampering import table_contents
from tests.support import converse, sql, user
from turnlog.adapters.audit import restore
from turnlog.adapters.sql.tables import DERIVED, events
from turnlog.projections.inputs import unsent
from turnlog.projections.storage.schema import primary

BODIES = primary.tables["turnlog_bodies"]


def exported(target, **options):
    file = io.BytesIO()
    with turnlog.open_reader(target) as reader:
        assert reader.export(file, **options) == reader.seal()
    return file.getvalue()


def changed(lines, index, **fields):
    return [
        *lines[:index],
        json.dumps(json.loads(lines[index]) | fields).encode(),
        *lines[index + 1 :],
    ]


async def test_a_log_goes_to_postgres_and_back_with_the_same_seal(tmp_path, postgres, monkeypatch):
    first, second, third = tmp_path / "first.db", postgres.new_log(), tmp_path / "third.db"
    async with turnlog.open(first) as log:
        await small_history(log)
        seal = await log.read.seal()
    monkeypatch.setattr(restore, "BYTES_AT_A_TIME", 4000)
    tables = (events, BODIES, *DERIVED)

    for source, target in [(first, second), (second, third)]:
        assert turnlog.restore_log(target, io.BytesIO(exported(source, inputs=True))) == seal

        assert table_contents(target, tables) == table_contents(first, tables)
        with turnlog.open_reader(target) as reader:
            assert reader.verify(seal=seal).seal == seal
            assert (
                reader.input("b").content
                == reader.input("b").submission.content
                == {"text": "draft"}
            )
    assert exported(third, inputs=True) == exported(first, inputs=True)


async def test_a_restored_log_goes_on_where_the_first_left_off(filled, target, new_target):
    await filled.admit_turn("last", "running", user("hello"))
    restored, steps = new_target(), []
    file = io.BytesIO(exported(target))
    seal = turnlog.restore_log(restored, file, progress=lambda *step: steps.append(step))

    async with turnlog.open(restored, recover=False) as log:
        assert steps == [(await log.read.position(),) * 2]
        await converse(log, "s", "t3")
        await log.finish_turn("last", "running")
        assert not (
            await log.append("s", (await log.read.transcript("s"))[:1], key="first")
        ).created
        with pytest.raises(turnlog.Deleted):
            await log.create_session("gone")
        assert (await log.read.verify(seal=seal)).ok


async def test_an_export_is_json_lines_with_unsent_input_only_on_request(filled, target):
    plain, full = (
        [json.loads(line) for line in exported(target, inputs=inputs).splitlines()]
        for inputs in (False, True)
    )
    count, seal = await filled.read.position(), await filled.read.seal()

    assert plain[0] == {"type": "turnlog", "format": 3, "events": count}
    assert [line["position"] for line in plain[1:-1]] == list(range(1, count + 1))
    assert plain[-1] == {"type": "end", "seal": seal, "inputs": 0}
    assert json.loads(plain[1]["body"])["title"] == "Lisbon"
    assert "ecret" not in repr(full)
    [typed] = [line for line in full if line["type"] == "unsent"]
    assert (typed["type"], typed["session_id"]) == ("unsent", "b")
    assert typed["document"].count("draft") == 2  # As it is now, and as it is being sent.


async def test_an_empty_log_moves_too(log, target, new_target):
    assert turnlog.restore_log(new_target(), io.BytesIO(exported(target))) == await log.read.seal()


async def test_what_editors_do_to_a_text_file_does_no_harm(filled, target, new_target):
    edited = b"\xef\xbb\xbf" + exported(target).replace(b"\n", b"\r\n\r\n").rstrip()

    assert turnlog.restore_log(new_target(), io.BytesIO(edited)) == await filled.read.seal()


async def test_a_spoilt_export_is_refused_by_place_and_restores_nothing(filled, target, new_target):
    lines, empty = exported(target, inputs=True).splitlines(), new_target()
    end = len(lines) - 1
    spoilt = {
        "line 1 is not a turnlog header": lines[1:],
        "one owner.s export": [b'{"type":"owner","owner":"u1"}'],
        "cut short after position 9": lines[:10],
        "line 4 is not a line": [*lines[:3], lines[3][:-9], *lines[4:]],
        "line 4 is out of place": lines[:3] + lines[4:],
        f"line {end} is out of place": lines[: end - 1] + lines[end:],
        f"line {end + 2} comes after its end": lines + lines,
        "position 3: the body was changed": changed(lines, 3, body="{}"),
        "position 3: the body is blank": changed(lines, 3, body=None, salt=None, erased_by=1),
        "position 3: the event does not match": changed(lines, 3, host="other"),
        "do not match its seal": changed(lines, end, seal="turnlog1:0:"),
        "input of session 'b' is unreadable": changed(lines, end - 1, document='[[0, "[]"]]'),
        "contradict each other": changed([*lines[:end], *lines[end - 1 :]], end + 1, inputs=2),
    }

    for why, bad in spoilt.items():
        with pytest.raises(turnlog.InvalidInput, match=why):
            turnlog.restore_log(empty, io.BytesIO(b"\n".join(bad)))
    with pytest.raises(turnlog.InvalidInput, match="cannot be read"):
        cut = gzip.compress(b"\n".join(lines))[:-200]
        turnlog.restore_log(empty, gzip.GzipFile(fileobj=io.BytesIO(cut)))

    with pytest.raises(turnlog.NotFound, match="no log"):
        turnlog.open_reader(empty)
    assert turnlog.restore_log(empty, io.BytesIO(b"\n".join(lines))) == await filled.read.seal()


async def test_a_refused_restore_leaves_an_empty_log_empty(filled, target, new_target):
    empty = new_target()
    async with turnlog.open(empty):
        with pytest.raises(turnlog.InvalidInput, match="do not match its seal"):
            spoilt = changed(lines := exported(target).splitlines(), len(lines) - 1, seal="")
            turnlog.restore_log(empty, io.BytesIO(b"\n".join(spoilt)))

    assert not any(table_contents(empty, (events, BODIES, unsent, *DERIVED)).values())


def test_an_export_in_a_newer_format_is_refused_before_anything_is_created(tmp_path):
    header = b'{"type":"turnlog","format":99,"events":0,"novelty":true}\n'

    with pytest.raises(turnlog.UnsupportedFormat, match="newer format 99"):
        turnlog.restore_log(tmp_path / "log.db", io.BytesIO(header))
    assert list(tmp_path.iterdir()) == []


async def test_a_restore_never_replaces_events(log, target):
    await log.create_session("s")
    file = io.BytesIO(exported(target))
    await converse(log, "s", "t1")

    with pytest.raises(turnlog.Conflict, match="already has events"):
        turnlog.restore_log(target, file)
    assert len(await log.read.transcript("s")) == 2


async def test_what_could_not_be_restored_is_not_exported(filled, target):
    sql(target, "UPDATE turnlog_unsent SET document = '{'")

    with pytest.raises(turnlog.Damaged, match="unsent input of session 'b'"):
        await filled.read.export(io.BytesIO(), inputs=True)


def test_a_path_or_a_text_file_is_refused_with_what_to_pass():
    with turnlog.open_blocking(":memory:") as log:
        for wrong in ("export.jsonl", io.StringIO()):
            with pytest.raises(turnlog.InvalidInput, match='"wb"'):
                log.read.export(wrong)
            with pytest.raises(turnlog.InvalidInput, match='"rb"'):
                turnlog.restore_log(":memory:", wrong)
