"""Ordering records that name their parent."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

_Record = TypeVar("_Record")


def in_link_order(
    records: Sequence[_Record], link: Callable[[_Record], tuple[Hashable, Hashable]]
) -> Iterator[_Record]:
    """The given order, except that no record comes ahead of its parent, unless links form a loop.

    `link` gives a record's key and its parent's.
    """
    unseen = {link(record)[0] for record in records}
    waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        if (parent := link(record)[1]) is not None and parent in unseen:
            waiting[parent].append(index)
            continue
        ready = [index]
        while ready:
            yield (due := records[ready.pop()])
            unseen.discard(key := link(due)[0])
            ready += reversed(waiting.pop(key, []))
    yield from (records[index] for index in sorted(i for each in waiting.values() for i in each))
