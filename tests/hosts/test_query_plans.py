"""Statistics taken while a log is tiny must not leave a plan that reads other sessions' rows."""

import pytest

import turnlog
from tests.hosts.staging import wait_until
from tests.support import assistant, sql, user

OTHER_TURNS = 400
ROWS_READ = """
    SELECT indexrelname::text, idx_tup_read FROM pg_stat_user_indexes
        WHERE schemaname = current_schema()
    UNION ALL SELECT relname::text, seq_tup_read FROM pg_stat_user_tables
        WHERE schemaname = current_schema()
"""
CONNECTED = "SELECT 1 FROM pg_stat_activity WHERE application_name = ?"


def turn(log, turn_id):
    with log.turn("small", turn_id, user("question"), message_id=turn_id):
        log.read.context("small", limit=50)
        log.think("small", "hm", agent="a")
        log.append("small", [assistant("answer")], key=turn_id)
    log.read.session("small")
    log.read.entries("small", limit=50)
    log.read.turns("small")


def rows_read(target, name):
    """A backend reports what it has read as it exits."""
    wait_until(lambda: not sql(target, CONNECTED, name))
    return dict(sql(target, ROWS_READ))


@pytest.mark.parametrize("pooled", ["false", "true"], ids=["kept plans", "fresh plans"])
def test_a_small_session_reads_few_rows_after_an_early_analyze(postgres, pooled):
    target = postgres.new_log()
    small = f"{target}&application_name=small&turnlog_pooled={pooled}"
    with turnlog.open_blocking(small) as log:
        log.create_session("small")
        turn(log, "t0")
        own = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        tables = [name for (name,) in sql(target, own)]
        by_hand = [f"ALTER TABLE {name} SET (autovacuum_enabled = off)" for name in tables]
        sql(target, "; ".join([*by_hand, f"ANALYZE {', '.join(tables)}"]))
        turn(log, "t1")

        with turnlog.open_blocking(f"{target}&application_name=large") as other:
            batch = other.batch()
            batch.create_session("large")
            for number in range(OTHER_TURNS):
                batch.record("large", [user("question"), assistant("answer")], turn_id=str(number))
                batch.think("large", "hm", agent="a")
                batch.create_session(f"other{number}")
            other.commit(batch)
        before = rows_read(target, "large")
        turn(log, "t2")
    with turnlog.open_blocking(small) as log:
        turn(log, "t3")
    read = {name: rows - before[name] for name, rows in rows_read(target, "small").items()}
    assert {name: rows for name, rows in read.items() if rows >= OTHER_TURNS} == {}
