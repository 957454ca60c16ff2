"""Which texts a purge may erase, and which of them other sessions still rest on."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from turnlog.domain.aggregates.session_events import SessionCreated, SessionUpdated
from turnlog.domain.deciding.index import Index, Inheritance


class Retention(NamedTuple):
    """Of the bodies that some sessions ever included, those that may go and those that stay."""

    free: set[int]
    retained: set[int]
    retained_by: set[str]


class Overlap:
    """Finds which copies inherited any of some bodies, at a cost of their number plus the text's.

    Each shared list of messages is searched once, however many copies start with a part of it.
    """

    def __init__(self, bodies: Collection[int]) -> None:
        self._bodies = bodies
        self._lists: dict[int, tuple[Inheritance, int]] = {}  # The longest use, and the first hit.
        self._others: set[int] = set()

    def add(self, inherited: Inheritance) -> bool:
        """Count one copy in, and say whether it inherited any of the bodies."""
        messages = inherited.messages
        longest, first = self._lists.get(id(messages)) or (
            inherited,
            next((n for n, body in enumerate(messages) if body in self._bodies), len(messages)),
        )
        self._lists[id(messages)] = max(longest, inherited, key=lambda each: each.length), first
        others = [body for body in inherited.others if body in self._bodies]
        self._others.update(others)
        return first < inherited.length or bool(others)

    @property
    def found(self) -> set[int]:
        used = (body for each, _ in self._lists.values() for body in each.messages[: each.length])
        return self._others | {body for body in used if body in self._bodies}


def retention_of(index: Index, purging: set[str], again: Collection[str] = ()) -> Retention:
    """A body stays while an unpurged session has included it, as its owner or through a copy.

    What a copy inherited from a purged source goes with the last copy that held it. A message's
    notes and replacement go when the message does. An inherited title goes with its source,
    unless a family that is on hold has it. Of the sessions, those in `again` are purged already.
    """
    included = {body for session_id in purging for body in index.own_bodies(session_id)}
    purged_line, retained, retained_by = set(purging), set[int](), set[str]()
    ancestors: set[str] = set()  # The families of purged sources.
    for copy_id in purging:
        if next(_sources(index, copy_id), copy_id) in purging:
            continue  # It is no copy, or its source has included all that it inherited.
        began = index.inheritance(copy_id)
        inherited = {*began.messages[: began.length], *began.others}
        included |= inherited
        for source in _sources(index, copy_id):
            if source not in purging and not index.is_purged(source):
                retained |= inherited
                retained_by.update([source] if inherited else [])
                break
            purged_line.add(source)
            inherited.difference_update(index.own_bodies(source))
            ancestors.add(index.family_of(source))
    overlap = Overlap(included)
    retained_by.update(
        [heir for heir in _heirs(index, purged_line) if overlap.add(index.inheritance(heir))]
    )
    retained |= overlap.found
    annotations = index.annotations(included)
    retained |= {annotation for message, annotation in annotations if message in retained}
    included |= {annotation for _, annotation in annotations}
    for messages, replacements in _redacted_together(index, {each for each, _ in annotations}):
        included |= replacements
        readers = _including(index, messages, purging)
        retained |= replacements if readers else set()
        retained_by |= readers
    members = {member for family_id in sorted(ancestors) for member in index.members(family_id)}
    gone = {each for each in sorted(members) if each in purging or index.is_purged(each)}
    included |= _titles_left(index, gone.union(again))
    for family_id, details in index.held().items():
        retained |= details & included
        retained_by.update([family_id] if details & included else [])
    return Retention(included - retained, retained, retained_by)


def _titles_left(index: Index, purged: set[str]) -> set[int]:
    """What a hold has kept of purged sessions. Any version can have given a copy its title.

    Purges that have no session in common may each erase one. So its text is read, which has the
    commit check that it is still there.
    """
    titles = {
        body
        for session_id in sorted(purged)
        for kind in (SessionCreated, SessionUpdated)
        for body in index.own_bodies(session_id, kind)
    }
    return {body for body in index.unerased(titles) if index.text(body) is not None}


def _redacted_together(index: Index, bodies: set[int]) -> Iterator[tuple[set[int], set[int]]]:
    """Messages that were stored more than once and redacted as one, and their replacements."""
    seen: set[int] = set()
    for first in index.replacements(bodies).values():
        if len(first) > 1 and seen.isdisjoint(first):
            messages: set[int] = set()
            found = {0: first}
            while more := set[int]().union(*found.values()) - messages:
                messages |= more
                found = index.replacements(messages)
            seen |= messages
            yield messages, set(found)


def _including(index: Index, messages: set[int], purging: set[str]) -> set[str]:
    """The nearest sessions that have included any of some messages, and will still be unpurged."""
    origins = {message: index.brought_by(message) for message in messages}
    gone = {each for each in origins.values() if each in purging or index.is_purged(each)}
    overlap = Overlap({message for message, origin in origins.items() if origin in gone})
    heirs = _heirs(index, purging | gone) if gone else ()
    return {*origins.values()} - gone | {h for h in heirs if overlap.add(index.inheritance(h))}


def _sources(index: Index, session_id: str) -> Iterator[str]:
    """The session that this one was copied from, then that one's source, and so on."""
    while copy := index.copy(session_id):
        session_id = copy.source_id
        yield session_id


def _heirs(index: Index, purged: set[str]) -> Iterator[str]:
    """The nearest unpurged copies. Their own copies can hold nothing of this that they do not."""
    seen, waiting = set(purged), list(purged)
    while waiting:
        for copy in index.copies_of(waiting.pop()):
            if copy.id not in seen:
                seen.add(copy.id)
                if index.is_purged(copy.id):
                    waiting.append(copy.id)
                else:
                    yield copy.id
