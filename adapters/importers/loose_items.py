"""Files that hold the items of one conversation, with nothing wrapped around them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice

from turnlog.adapters.importers.json_stream import Record


def gathered(
    records: Iterable[Record], is_item: Callable[[object], bool]
) -> Iterator[tuple[Record, bool]]:
    """Yield a record for each conversation, and whether it is the only one in its file."""
    wholes = _wholes(iter(records), is_item)
    first = list(islice(wholes, 2))
    for record in chain(first, wholes):
        yield record, len(first) == 1


def _wholes(records: Iterator[Record], is_item: Callable[[object], bool]) -> Iterator[Record]:
    head = list(islice(records, 3))
    readable = [record.value for record in head if not record.problem]
    is_whole = (isinstance(v, list) or (isinstance(v, dict) and "messages" in v) for v in readable)
    if any(is_whole) or not any(map(is_item, readable)):
        yield from chain(head, records)
        return
    items = [*head, *records]
    for item in items:
        if item.problem:
            yield item
            return
        if isinstance(item.value, dict) and "messages" in item.value and not is_item(item.value):
            yield item._replace(problem="It is a conversation among loose messages. Part them.")
            return
    for _, run in groupby(items, key=lambda item: item.array):
        together = list(run)
        yield Record(together[0].place._replace(part=None), [item.value for item in together])
