"""The search index gives a scan's hits, keeps up, and keeps nothing that was erased."""

import io
import random
import threading
import time

import pytest

import turnlog
from tests.adapters.audit.traces import stored_bytes
from tests.releases.test_formats import FIXTURES, load
from tests.support import assistant, sql, user
from turnlog.adapters.followers import indexing
from turnlog.adapters.followers.words import terms_of
from turnlog.domain.dialects import text_of

# What is written, and the queries that find it.
WORDS = {
    "Harbour": ["harbour", "HARBOUR", '"harbour"', "harbour*", "-harbour", "harbour:*"],
    "Crème": ["creme", "CRÈME", "cre\u0300me"],
    "Łódź": ["lodz"],
    "NOT": ["not", "NOT", "!not"],
    "near": ["NEAR(", "near\0"],
    "or": ["OR", "' or '"],
    "我爱北京天安门": ["北京", "天安门", "爱", "«京天»"],
    "東京タワーです": ["タワー", "ﾀﾜｰ", "東京"],
    "x" * 3000: ["X" * 3000],
}
ABSENT = ["harb", "北安", "天安北京", "x" * 2999, "\ud800zzz"]


def indexed(target):
    return sql(target, "SELECT position FROM turnlog_search_progress")[0][0]


def all_hits(read, query, **within):
    page = read.search(query, limit=7, **within)
    found = page.items
    while page.cursor:
        page = read.search(query, limit=7, cursor=page.cursor, **within)
        found = found + page.items
    return found


def test_seeded_queries_give_the_same_hits_by_scan_and_by_index(target):
    chance, written = random.Random(0), []
    with turnlog.open_blocking(target) as log:
        for number in range(4):
            log.create_session(f"s{number}", owner=f"o{number % 2}")
            texts = [chance.sample(list(WORDS), 3) for _ in range(12)]
            log.append(f"s{number}", [user(", ".join(words)) for words in texts])
            entries = log.read.entries(f"s{number}")
            written += [(number, e.id, set(words)) for e, words in zip(entries, texts, strict=True)]
        searches = [(query, {}, []) for query in ABSENT]
        for _ in range(40):
            words = chance.sample(list(WORDS), chance.randint(1, 2))
            query = chance.choice([" ", " & ", " | "]).join(chance.choice(WORDS[w]) for w in words)
            within, numbers = chance.choice(
                [({}, range(4)), ({"owner": "o1"}, (1, 3)), ({"session_id": "s2"}, (2,))]
            )
            due = [id for n, id, has in reversed(written) if n in numbers and has >= set(words)]
            searches.append((query, within, due))
        scanned = [all_hits(log.read, query, **within) for query, within, _ in searches]
        assert [[hit.entry_id for hit in hits] for hits in scanned] == [s[2] for s in searches]
        log.enable_search_index()
        assert indexed(target) == log.read.position()
        assert [all_hits(log.read, query, **within) for query, within, _ in searches] == scanned


def test_a_search_reads_only_what_the_index_names(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        log.append("s", [user("needle"), user("hay")])
        log.enable_search_index()
        sql(target, "UPDATE turnlog_bodies SET json = '{' WHERE position = 3")
        assert [hit.entry_id for hit in log.read.search("needle").items] == [2]
        for table in ("progress", "terms"):
            sql(target, f"DROP TABLE turnlog_search_{table}")
        with pytest.raises(turnlog.Damaged, match="position 3"):
            log.read.search("needle")


def test_a_message_with_more_words_than_a_tsvector_holds_is_found_and_stops_no_purge(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s", owner="ann")
        log.create_session("other", owner="bob")
        log.append("s", [user(" ".join(f"w{n}" for n in range(140_000))), user("w7 alone")])
        log.enable_search_index()
        assert indexed(target) == log.read.position()
        for within in ({}, {"owner": "ann"}, {"session_id": "s"}):
            assert [hit.entry_id for hit in all_hits(log.read, "w7", **within)] == [4, 3]
            assert [hit.entry_id for hit in all_hits(log.read, "w7 alone", **within)] == [4]
        assert all_hits(log.read, "w7", owner="bob") == []
        assert log.purge("other").created


def test_every_host_keeps_up_an_index_that_another_switched_on(target):
    with turnlog.open_blocking(target) as log:
        with turnlog.open_blocking(target) as other:
            other.enable_search_index()
        log.create_session("s")
        log.append("s", [user(f"word{n}") for n in range(250)], group=True)
        assert len(log.read.search("word249").items) == 1
        log.append("s", [user(f"word{n}") for n in range(250, 500)], group=True)
        deadline = time.monotonic() + 60
        while indexed(target) < 501:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        log.append("s", [user("last")])
    assert indexed(target) == 502


@pytest.mark.parametrize("erasure", ["purge", "purge_owner", "redact", "redact, then purge"])
def test_erased_words_leave_the_index_and_the_files(target, erasure):
    secrets = [f"zq{n}secret" for n in range(40)]
    # FTS5 stores a term without the start that it shares with the one before.
    traces = [b"secret", *(term[1:].encode() for term in terms_of(" ".join(secrets)).split())]
    with turnlog.open_blocking(target) as log:
        log.create_session("s", owner="ann")
        log.create_session("other", owner="bob")
        log.append("s", [user("plain" if "then" in erasure else " ".join(secrets))])
        if "then" in erasure:
            log.redact("s", 3, replacement=user(" ".join(secrets)))
        for number in range(20):  # Enough segments for FTS5 to have merged some.
            log.append("other", [assistant(f"kept {number}")])
            log.enable_search_index()
        assert len(log.read.search(secrets[0]).items) == 1
        before = stored_bytes(target)
        assert sum(trace in before for trace in traces) > 30
        if erasure == "redact":
            log.redact("s", 3)
        elif erasure == "purge_owner":
            log.purge_owner("ann")
        else:
            log.purge("s")
        assert len(all_hits(log.read, "kept")) == 20
        left = stored_bytes(target)
    assert [trace for trace in traces if trace in left] == []


def test_a_slow_host_cannot_index_what_was_erased_meanwhile(target, monkeypatch):
    with turnlog.open_blocking(target) as slow, turnlog.open_blocking(target) as other:
        slow.enable_search_index()
        slow.create_session("s", title="swordfish")
        update = indexing._update

        def overtaken(*arguments):
            read = update(*arguments)
            monkeypatch.undo()
            purging.start()
            while indexed(target) == 0:
                time.sleep(0.01)
            return read

        purging = threading.Thread(target=other.purge, args=["s"])
        monkeypatch.setattr(indexing, "_update", overtaken)
        slow.enable_search_index()
        purging.join()
        assert indexed(target) == slow.read.position()
    assert terms_of("swordfish").encode() not in stored_bytes(target)


def test_indexing_on_postgres_does_not_wait_for_the_lock_of_commits(postgres):
    target = postgres.new_log()
    with turnlog.open_blocking(target) as log:
        log.enable_search_index()
        log.create_session("s", title="word")
        database = log._async._engine.host.database
        with database.writing():
            indexing.forget_erased(database)
            assert indexed(target) == 1


def test_upkeep_works_with_the_index_on(target, new_target, tmp_path):
    with turnlog.open_blocking(target) as log:
        log.enable_search_index()
        log.create_session("s")
        log.append("s", [user("needle")])
        log.enable_search_index()
        hits = log.read.search("needle").items
        log.rebuild()
        assert log.read.verify().ok
        assert log.read.search("needle").items == hits != []
        log.read.backup(tmp_path / "backup.db")
        log.read.export(exported := io.BytesIO())
    exported.seek(0)
    turnlog.restore_log(restored := new_target(), exported)
    for copy in (tmp_path / "backup.db", restored):
        with turnlog.open_reader(copy) as read:
            assert read.verify().ok
            assert read.search("needle").items == hits


def test_a_log_of_format_1_is_searched_as_it_is_and_indexed_once_upgraded(target):
    load(FIXTURES[0], target)
    with turnlog.open_reader(target) as read:
        texts = [text_of(m) for s in read.sessions() for m in read.transcript(s.id)]
        words = sorted({word for text in texts for word in text.split() if word.isalpha()})[::3]
        scanned = [all_hits(read, word) for word in words]
    assert len(words) > 3 and all(scanned)
    assert sql(target, "SELECT format FROM turnlog_head") == [(1,)]
    with turnlog.open_blocking(target, recover=False) as log:
        log.enable_search_index()
        assert [all_hits(log.read, word) for word in words] == scanned
