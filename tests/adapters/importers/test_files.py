"""Files as people save them, and files that cannot be read."""

import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.adapters.importers.sources import (
    chat_message,
    chatgpt,
    claude_ai,
    codex_turn,
    lines,
    meta,
    prompt,
    reply,
    sharegpt,
)
from tests.support import sql, user
from turnlog.adapters.importers.formats import Format
from turnlog.adapters.importers.reading import files, json_records, json_stream
from turnlog.adapters.importers.reading.files import zstd
from turnlog.adapters.importers.report import Place

TALKS = [[user("Grüße\u2028東京 🙂")], [user("b")]]
WHOLES = [{"messages": talk} for talk in TALKS]
LINES = "".join(json.dumps(whole, ensure_ascii=False) + "\n" for whole in WHOLES)
ARRAY = json.dumps(WHOLES, ensure_ascii=False, indent=2)
PRETTY = "\n".join(json.dumps(whole, ensure_ascii=False, indent=2) for whole in WHOLES)
EXPORT = json.dumps([chatgpt(("q", "root", "user"))])


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("text", [LINES, ARRAY, PRETTY], ids=["lines", "array", "pretty"])
def test_encodings_line_ends_and_spacing_make_no_difference(importer, text):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    spacings = [text.replace("\n", end) for end in ("\n", "\r\n", "\r", "\n \n\n")]
    for spaced in (*spacings, f"\n\n{text.rstrip()}"):
        for encoding in encodings:
            told = importer.run(importer.write(spaced.encode(encoding), "it's [a] 100% #ü?.txt"))
            assert (told.skips, told.warnings, sum(told.counts.values())) == ([], [], 2)
    assert importer.transcripts() == TALKS


def test_an_array_may_have_its_commas_on_lines_of_their_own(importer):
    items = "\n,\n".join(json.dumps({"messages": [user(str(n))]}) for n in range(40))
    assert importer.take(f"[\n{items}\n]\n").counts == {"imported": 40}


@pytest.mark.parametrize("layout", [lines, lambda *values: json.dumps(values, indent=1)])
def test_every_value_comes_through_unchanged(importer, layout):
    odd = {"big": 10**40, "float": 0.1, "minus": -0.0, "nul": "\0", "words": "NaN or -Infinity"}
    message = user("\ud800 x \udcff \\ud800 \\\udc00 🙂") | odd | {"\ud83d": None}
    importer.take(layout({"messages": [message]}, WHOLES[1]))
    assert json.dumps(importer.transcripts()[0]) == json.dumps([message])


_TEXT = st.lists(st.sampled_from(["\\", "u", "d800", "\ud800", "\udc00", "NaN", ", ", '"', "é"]))
_VALUES = st.recursive(
    st.none() | st.integers() | st.floats(-1e30, 1e30) | _TEXT.map("".join),
    lambda inner: st.lists(inner) | st.dictionaries(_TEXT.map("".join), inner),
    max_leaves=8,
)


@given(st.lists(_VALUES, max_size=4), st.integers(1, 30))
def test_streaming_reads_what_the_json_module_reads_wherever_it_is_cut(values, piece):
    text = json.dumps(values)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_PIECE", piece)
        records = list(json_stream.stream_records(io.StringIO(text), Place("file")))
    assert [record.read() for record in records] == json.loads(text)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [(b"NaN", "NaN"), (b"-Infinity", "-Infinity"), (b"9" * 5000, "999"), (b'"\xe9"', "as UTF-8")],
    ids=["NaN", "infinity", "long", "latin"],
)
def test_a_bad_value_in_an_array_costs_only_its_conversation(importer, bad, reason):
    text = json.dumps([WHOLES[0], {"messages": [user("?")]}, WHOLES[1]], indent=1)
    (skip,) = importer.take(text.encode().replace(b'"?"', bad)).skips
    assert "line 10, item 2: " in skip and reason in skip
    assert importer.transcripts() == TALKS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", [LINES, PRETTY + "\n"], ids=["lines", "pretty"])
def test_a_torn_last_record_keeps_what_came_before_with_a_warning(importer, text, encoding):
    told = importer.take((text + '{"messages": [{"content": "東').encode(encoding)[:-1])
    assert told.counts == {"imported": 2}
    assert f"line {text.count(chr(10)) + 1}: The last record is unfinished" in told.warnings[0]


def test_a_last_line_is_torn_wherever_it_stops_but_skipped_if_it_is_wrong(importer):
    last = json.dumps({"messages": [user("é🙂") | {"n": [-1.5e-9, True, None]}]})
    for length in range(1, len(last)):
        told = importer.run(importer.write(LINES + last[:length]))
        assert (told.skips, len(told.warnings)) == ([], 1), last[:length]
    (skip,) = importer.take(LINES + last.replace("]}", ",]}")).skips
    assert "line 3: It is not valid JSON" in skip


def test_an_array_that_is_cut_short_keeps_its_whole_conversations_and_fails(importer):
    told = importer.take(ARRAY[:-20])
    assert told.counts == {"imported": 1, "skipped": 1} and "cut short" in told.skips[0]


def test_a_zip_gives_its_conversations_and_says_what_else_it_has(importer):
    members = {"export/conversations-000.json": EXPORT, "chat.html": "<p>", "user.json": "{}"}
    told = importer.take(zipped(**members), "export.download")
    assert importer.said("c") == ["q"] and "Other files in the zip: 2" in told.warnings[0]


def test_a_zip_that_unpacks_past_the_limit_is_refused_unread(importer, monkeypatch):
    monkeypatch.setattr(files, "UNPACKED_BYTES", len(EXPORT) - 1)
    assert "past the limit" in importer.take(zipped(**{"conversations.json": EXPORT})).skips[0]
    assert importer.read.position() == 0


@pytest.mark.parametrize("layout", [lines, lambda *values: json.dumps(values, indent=1)])
def test_a_record_past_the_limit_is_refused(importer, monkeypatch, layout):
    for module in (json_records, json_stream):
        monkeypatch.setattr(module, "RECORD_CHARACTERS", 500)
    told = importer.take(layout(*WHOLES, {"messages": [user("x" * 600)]}))
    assert told.counts == {"imported": 2, "skipped": 1} and "past the limit" in told.skips[0]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "It is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8"),
        (b'{"name": "package"}', "no known format"),
        (b"[" * 100_000, "nested too deeply"),
        (zipped(**{"conversations.json": EXPORT})[:-30], "damaged or incomplete"),
        (zipped(**{"notes.txt": "x"}), "no conversations.json"),
        (b"SQLite format 3\0" + b"x" * 5000, "database cannot be read"),
    ],
    ids=["empty", "image", "other JSON", "deep", "cut zip", "other zip", "damaged database"],
)
def test_a_file_that_cannot_be_read_is_skipped_with_its_reason(importer, content, reason):
    told = importer.run(importer.write(content, "bad"), importer.write(LINES))
    assert told.counts == {"imported": 2, "skipped": 1}
    assert "bad" in told.skips[0] and reason in told.skips[0]


def test_other_files_in_a_folder_are_passed_over_aloud_but_damaged_json_is_a_skip(importer):
    importer.write(LINES, "deep/talks.log")
    importer.write("# Notes", "README.md")
    importer.write("{oops", "broken.json")
    sql(importer.folder / "other.db", "CREATE TABLE cats (name)")
    told = importer.run(importer.folder)
    assert told.counts == {"imported": 2, "skipped": 1} and "broken.json" in told.skips[0]
    assert len(told.warnings) == 2


def test_an_empty_conversation_decides_the_format_only_if_no_other_does(importer):
    empty = {"id": "e", "created_at": 1, "messages": []}
    importer.take(lines(empty, WHOLES[0]))
    assert {session.origin for session in importer.read.sessions()} == {"chat"}
    importer.take(empty)
    assert importer.read.session("e").origin == "docker-agent"


def test_a_chosen_format_overrides_detection(importer):
    both = {"mapping": "of my own", "messages": TALKS[0]}
    assert importer.take(both, format=Format.CHATGPT).counts == {"skipped": 1}
    assert importer.take(both, format=Format.OPENAI_AGENTS).counts == {"skipped": 1}
    assert importer.take(both, format=Format.CHAT).counts == {"imported": 1}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (lines({"speaker": "user", "says": "Hello"}), "other.jsonl"),
        (json.dumps({"history": {"messages": [{"text": "Hello"}]}}), "other.txt"),
        (gzip.compress(LINES.encode(), mtime=0), "other.jsonl.gz"),
        (zstd.compress(LINES.encode())[:-5], "other.jsonl.zst"),
        (zipped(**{"talks.jsonl": LINES}), "other.zip"),
        (zipped(**{"talks.jsonl": LINES, "conversations.json": EXPORT}), "other.zip"),
        (LINES + '{"messages": [{"role": "us', "other.jsonl"),
    ],
    ids=["lines", "object", "gzip", "cut zstd", "zip", "beside an export", "torn"],
)
def test_leaving_out_what_looks_like_a_conversation_is_a_failure(importer, content, name):
    importer.write(LINES)
    importer.write({"name": "package", "author": "Ana"}, "package.json")
    assert not importer.run(importer.folder).failed
    importer.write(content, name)
    told = importer.run(importer.folder)
    assert told.failed and name in str(told.skips + told.warnings)


@pytest.mark.parametrize(
    "records",
    [
        WHOLES,
        [chatgpt(("Grüße", "root", "user"))],
        [claude_ai(chat_message("human", "Grüße"))],
        [prompt("Grüße", None), reply("a", "Grüße")],
        [meta(), *codex_turn("Grüße", "a")],
        [{"id": "d", "created_at": 1, "messages": [{"message": {"message": user("Grüße")}}]}],
        [sharegpt(("human", "Grüße"))],
    ],
    ids=["chat", "chatgpt", "claude-ai", "claude-code", "codex", "docker-agent", "sharegpt"],
)
def test_each_format_imports_alike_however_it_was_saved(importer, records):
    text = "".join(json.dumps(each, ensure_ascii=False) + "\r\n" for each in records)
    counts = importer.take(text.replace("\r", "")).counts
    saved = [text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")]
    for data in (*saved, zstd.compress(saved[1])):
        told = importer.run(importer.write(data))
        assert (told.counts, told.failed) == ({"already_there": counts["imported"]}, False)
    told = importer.run(importer.write(text.encode("cp1252", "replace")))
    assert told.failed and "Save the file as UTF-8" in str(told.skips + told.warnings)
