"""From a framework's names, which may be any text and may be reused, to session ids.

A name's sessions are `name`, `name~2`, `name~3` and so on. Each begins only once the one before
it has been deleted, so at most one is alive, and every host finds the same.
"""

from collections.abc import AsyncIterator
from hashlib import sha256
from typing import NamedTuple

import turnlog

_DIGEST = 20
_PAGE = 500


class Place(NamedTuple):
    """The id that a name stands for now, and its session unless that is yet to be created."""

    id: str
    session: turnlog.SessionInfo | None


def fit(name: str, longest: int, reserved: str = "~") -> str:
    """The name itself if an id can hold it, and otherwise its beginning and its digest."""
    if not isinstance(name, str):
        raise turnlog.InvalidInput(f"An id must be a string, not {type(name).__name__}.")
    legible = "".join(c for c in name[:longest] if c.isprintable() and c not in reserved)
    if name and legible == name:
        return name
    digest = sha256(name.encode(errors="surrogatepass")).hexdigest()[:_DIGEST]
    return f"{legible[: longest - _DIGEST - 1]}~{digest}"


async def place_of(log: turnlog.Log, name: str) -> Place:
    """Finds the first id that is not deleted by doubling, then halving: a name may have many."""
    deleted, number = 0, 1
    while (place := await _unless_deleted(log, name, number)) is None:
        deleted, number = number, number * 2
    while number - deleted > 1:
        middle = (deleted + number) // 2
        if earlier := await _unless_deleted(log, name, middle):
            place, number = earlier, middle
        else:
            deleted = middle
    return place


async def sessions_under(
    log: turnlog.Log, prefix: str | None
) -> AsyncIterator[turnlog.SessionInfo]:
    after = None
    while True:
        page = await log.read.sessions(prefix=prefix, after=after, limit=_PAGE)
        for session in page:
            yield session
        if len(page) < _PAGE:
            return
        after = page[-1].id


async def _unless_deleted(log: turnlog.Log, name: str, number: int) -> Place | None:
    session_id = name if number == 1 else f"{name}~{number}"
    try:
        return Place(session_id, await log.read.session(session_id))
    except turnlog.NotFound:
        return Place(session_id, None)
    except turnlog.Deleted:
        return None
