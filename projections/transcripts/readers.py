"""Readers of a transcript's messages, now or at one of its revisions."""

from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any

from sqlalchemy import bindparam, func, select

from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.baselines import Baseline, digest_of
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.projections.sessions.table import sessions, stored
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Row, Rows, Values, shape_of
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.segments import (
    LINK,
    bodies_of,
    chain,
    chain_of,
    messages,
    messages_in,
    segments,
    system_messages,
    window,
)
from turnlog.projections.transcripts.tail import Recorder, Tail

EVERYTHING = 2**61
_MOST_JOINED, _LONGEST_JOINED = 1000, 2**16  # Messages, and the characters of each.

_with_text = select(messages.c.place, bodies.text_at(messages.c.body))
_TEXTS = Query(_with_text.select_from(messages_in(chain)))
_of_session = sessions.join(segments, segments.c.id == sessions.c.segment)
_named = sessions.c.id == bindparam("id")
_to_the_end = select(*LINK, sessions.c.length.label("upper")).select_from(_of_session).where(_named)
_to_the_first_turn = select(*LINK, sessions.c.system_count.label("upper")).select_from(_of_session)
LAST_MESSAGES = chain_of(_to_the_end, sessions.c.length - given("count"))
_LAST_TEXTS = Query(_with_text.select_from(messages_in(LAST_MESSAGES)))
_JOINED = Query(
    select(
        func.group_concat(messages.c.place, "\n"),
        func.group_concat(bodies.short_text_at(messages.c.body, _LONGEST_JOINED), "\n"),
    ).select_from(messages_in(LAST_MESSAGES))
)
_system = _to_the_first_turn.where(_named, sessions.c.system_count > 0)
SYSTEM_TEXTS = Query(
    _with_text.select_from(messages_in(chain_of(_system, sessions.c.system_count * 0)))
)
_SEGMENT_AT = Query(
    select(segments)
    .where(segments.c.session_id == bindparam("id"), segments.c.revision <= given("revision"))
    .order_by(segments.c.revision.desc())
    .limit(1)
)
_LAST_PLACE_AT = Query(
    select(messages.c.place)
    .where(messages.c.segment == given("segment"), messages.c.place >= given("place"))
    .where(
        messages.c.place < given("place") + given("step"), messages.c.revision <= given("revision")
    )
    .order_by(messages.c.place.desc())
    .limit(1)
)
_SYSTEM_MESSAGE_AT = Query(
    select(system_messages.c.body)
    .where(system_messages.c.session_id == bindparam("id"))
    .where(system_messages.c.revision <= given("revision"))
    .order_by(system_messages.c.revision.desc())
    .limit(1)
)


def with_last_texts(
    view: View, session_id: str, count: int, others: Sequence[Query] = ()
) -> tuple[Row, list[Values] | None, list[list[Values]]]:
    """A session's row, the texts of its last messages and other results, in one request.

    In a replay no query can reach the texts, so only the row is read.
    """
    if view.is_replay:
        return stored(view, session_id), None, []
    shape, parameters = shape_of(sessions), {"id": session_id, "count": count}
    joined = count <= _MOST_JOINED and not view.rows.sql.is_remote
    last = _JOINED if joined else _LAST_TEXTS
    asked = [(query, parameters) for query in (shape.by_key, last, *others)]
    row, texts, *results = view.rows.sql.fetch_all(asked)
    view.rows.learn(sessions, (session_id,), shape.row(row[0]) if row else None)
    return stored(view, session_id), _split(*texts[0]) if joined else texts, results


def _split(places: str | None, texts: str | None) -> list[Values] | None:
    """SQLite's driver gives up the GIL at every row, so short texts come joined in one.

    If any was left out, because it is long or erased, they are to be read one by one.
    """
    if places is None or texts is None:
        return None
    numbers, lines = places.split("\n"), texts.split("\n")
    return list(zip(map(int, numbers), lines, strict=True)) if len(numbers) == len(lines) else None


def messages_of(
    view: View,
    session: Row,
    lower: int,
    upper: int | None = None,
    texts: list[Values] | None = None,
) -> list[JsonObject]:
    """A stretch of transcript. `texts` are its places and texts, if they have been read."""
    bounds = window(session, lower, upper)
    if lower >= bounds["upper"]:
        return []
    if not view.is_replay and not (lower == 0 and session["system_message"] and texts is None):
        # In the usual case, one query is enough. Anything amiss is left to the general way.
        found = sorted(view.rows.fetch(_TEXTS, **bounds) if texts is None else texts)
        with suppress(ValueError, TypeError):
            values: list[Any] = jsontext.decode_all(list(map(itemgetter(1), found)))
            whole = len(values) == len(found) == bounds["upper"] - lower
            if whole and set(map(type, values)) <= {dict}:
                if lower == 0 and session["system_message"]:
                    values[0] = view.value(session["system_message"], None, ERASED_MESSAGE)
                return values
    return view.values(bodies_of(view.rows, session, lower, upper), ERASED_MESSAGE)


def at_revision(rows: Rows, session: Row, revision: int) -> Row:
    """A session's row with the transcript as it stood then."""
    if revision > session["revision"]:
        raise InvalidInput(
            f"revision is {revision}, but session {session['id']!r} is at {session['revision']}."
        )
    if revision == session["revision"]:
        return session
    then = {"id": session["id"], "revision": revision}
    [segment] = rows.whole(segments, _SEGMENT_AT, **then)
    length, step = segment["base"], 256
    while True:  # Ever longer steps, so that little of what came later is looked at.
        asked = {"segment": segment["id"], "place": length, "step": step, "revision": revision}
        last = rows.scalar(_LAST_PLACE_AT, **asked)
        reached, length = last == length + step - 1, length if last is None else last + 1
        if not reached:
            break
        step *= 4
    replaced = rows.scalar(_SYSTEM_MESSAGE_AT, **then) or 0
    first = replaced if replaced > segment["id"] else segment["system_message"]
    return session | {"segment": segment["id"], "length": length, "system_message": first}


def read_transcript(
    view: View,
    session_id: str,
    limit: int | None,
    revision: int | None = None,
    recorder: Recorder | None = None,
) -> list[JsonObject]:
    count = EVERYTHING if limit is None else min(limit, EVERYTHING)
    if revision is None:
        session, texts, _ = with_last_texts(view, session_id, count)
    else:
        session, texts = at_revision(view.rows, stored(view, session_id), revision), None
    lower = max(session["length"] - count, 0)
    found = messages_of(view, session, lower, texts=texts)
    if recorder is not None:
        recorder.begin(session, count)
        recorder.note(lower, found)
    return found


def recall_transcript(tail: Tail, limit: int | None) -> list[JsonObject]:
    """As `read_transcript`, from memory."""
    length = tail.session["length"]
    return tail.messages(0 if limit is None else max(length - limit, 0), length)


def read_baseline(view: View, session_id: str) -> Baseline:
    session = stored(view, session_id)
    texts = view.texts(bodies_of(view.rows, session))
    digest = digest_of(text or ERASED_MESSAGE for text in texts)
    return Baseline(revision=session["revision"], digest=digest, length=session["length"])
