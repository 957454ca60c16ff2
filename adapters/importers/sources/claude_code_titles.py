"""Claude Code's title lines. It writes a `summary` line into whichever session it has open."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from turnlog.adapters.importers.conversation import text_or_none
from turnlog.adapters.importers.reading.files import File
from turnlog.adapters.importers.reading.json_records import parse_object
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.domain.values.jsontext import JsonObject

_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle", "summary": "summary"}
_LONGEST_LINE = 2**16


class SummaryLines:
    """The `summary` lines of all files, each for the session that has its leaf."""

    def __init__(self, files: Iterable[File]) -> None:
        self._by_leaf: defaultdict[str, list[JsonObject]] = defaultdict(list)
        self._places: dict[str, Place] = {}
        self._claimed: set[str] = set()
        for file in files:
            with suppress(Unreadable), file.text() as text:  # Reading the session reports damage.
                while line := text.readline(_LONGEST_LINE):
                    if '"leafUuid"' in line:
                        with suppress(Unreadable):
                            self.add(parse_object(line), file.place)

    def add(self, record: JsonObject, place: Place) -> None:
        if (leaf := leaf_of(record)) and record not in self._by_leaf[leaf]:
            self._by_leaf[leaf].append(record)
            self._places[leaf] = place

    def claim(self, uuids: Collection[str]) -> list[JsonObject]:
        leaves = [uuid for uuid in uuids if uuid in self._by_leaf]
        self._claimed.update(leaves)
        return [record for leaf in leaves for record in self._by_leaf[leaf]]

    def warn_of_unclaimed(self, report: Report) -> None:
        places = (place for leaf, place in self._places.items() if leaf not in self._claimed)
        for place in dict.fromkeys(places):
            report.warn(place, "Its titles for conversations that are not here are left out.")


def leaf_of(record: JsonObject) -> str | None:
    return text_or_none(record.get("leafUuid")) if record.get("type") == "summary" else None


def title_in(records: list[JsonObject]) -> str | None:
    """The latest title of the best kind."""
    latest = records[::-1]
    titles = (r.get(key) for kind, key in _TITLES.items() for r in latest if r.get("type") == kind)
    return next(filter(text_or_none, titles), None)
