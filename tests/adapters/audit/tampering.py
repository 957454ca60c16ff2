"""Changing a log behind turnlog's back. The hashes follow the manual, not turnlog's code."""

from hashlib import sha256

from tests.support import sql

COLUMNS = (
    'position, stream, version, topic, state, time, source_time, host, command, on_behalf_of, "key"'
)


def position_of(target, text):
    [(position,)] = sql(
        target, "SELECT position FROM turnlog_bodies WHERE json LIKE ?", f"%{text}%"
    )
    return position


def event_hash(previous, fields, digest):
    lines = [previous.hex(), *fields, digest.hex()]
    return sha256("\n".join("" if line is None else str(line) for line in lines).encode()).digest()


def due_hashes(target):
    """The hash that each event should have, by position."""
    tips, hashes = {}, {}
    for *fields, digest in sql(target, f"SELECT {COLUMNS}, digest FROM turnlog_events ORDER BY 1"):
        position, stream = fields[:2]
        tips[stream] = hashes[position] = event_hash(tips.get(stream, b""), fields, digest or b"")
    return hashes


def recompute_chain(target):
    stored = dict(sql(target, "SELECT position, hash FROM turnlog_events"))
    for position, due in due_hashes(target).items():
        if stored[position] != due:
            sql(target, "UPDATE turnlog_events SET hash = ? WHERE position = ?", due, position)


def forge_body(target, position, text):
    """Replace a text, and make its digest and every later hash agree."""
    [(salt,)] = sql(target, "SELECT salt FROM turnlog_bodies WHERE position = ?", position)
    digest = sha256(salt + text.encode()).digest()
    sql(target, "UPDATE turnlog_bodies SET json = ? WHERE position = ?", text, position)
    sql(target, "UPDATE turnlog_events SET digest = ? WHERE position = ?", digest, position)
    recompute_chain(target)


def cut_tail(target, last):
    for table in ("turnlog_events", "turnlog_bodies"):
        sql(target, f"DELETE FROM {table} WHERE position > ?", last)
    sql(target, "UPDATE turnlog_head SET position = ?", last)


def table_contents(target, tables):
    return {t.name: sorted(sql(target, f"SELECT * FROM {t.name}"), key=repr) for t in tables}
