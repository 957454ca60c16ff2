"""Files that hold the items of one conversation, with nothing wrapped around them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice

from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.report import Report


def gathered(
    records: Iterable[Record], is_item: Callable[[object], bool], report: Report
) -> Iterator[tuple[Record, bool]]:
    """Yield a record for each conversation, and whether it is the only one in its file."""
    return with_alone(_wholes(iter(records), is_item, report))


def with_alone(records: Iterable[Record]) -> Iterator[tuple[Record, bool]]:
    wholes = iter(records)
    first = list(islice(wholes, 2))
    for record in chain(first, wholes):
        yield record, len(first) == 1


def _wholes(
    records: Iterator[Record], is_item: Callable[[object], bool], report: Report
) -> Iterator[Record]:
    head = list(islice(records, 3))
    readable = [record.value for record in head if not record.problem]
    is_whole = (isinstance(v, list) or (isinstance(v, dict) and "messages" in v) for v in readable)
    if any(is_whole) or not any(map(is_item, readable)):
        yield from chain(head, records)
        return
    items = [*head, *records]
    for item in items:
        if item.problem and items[0].array is not None:
            yield item
            return
        if isinstance(item.value, dict) and "messages" in item.value and not is_item(item.value):
            yield item._replace(problem="It is a conversation among loose messages. Part them.")
            return
    for item in items:
        if item.problem:
            report.leave_out(item.place, item.problem)
    for _, run in groupby(
        (item for item in items if not item.problem), key=lambda item: item.array
    ):
        together = list(run)
        yield Record(together[0].place._replace(part=None), [item.value for item in together])
