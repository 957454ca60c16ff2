"""Searching."""

from collections.abc import Callable

from turnlog.adapters.api.readers.base import ReaderBase, check_page_size
from turnlog.adapters.followers.search import Search, SearchPage, read_search
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import check_flag, check_optional_id


class SearchReaders(ReaderBase):
    _wake_indexer: Callable[[], None] | None = None  # A log that is only read has no indexer.

    async def search(
        self,
        query: str,
        *,
        owner: str | None = None,
        session_id: str | None = None,
        limit: int = 20,
        cursor: str | None = None,
        as_typed: bool = False,
    ) -> SearchPage:
        """The messages, titles and thoughts that hold all of a query's words, newest first.

        Case and accents are ignored, Chinese and Japanese are found by substring, and nothing in
        the query is syntax. A message that versions share is one hit. It scans the log, or the
        owner's or the session's part of it, unless `enable_search_index` has been called.
        `as_typed` lets the last word be the start of one.
        """
        if not isinstance(query, str):
            raise InvalidInput("query must be a string.")
        within = check_optional_id(owner, "owner"), check_optional_id(session_id, "session_id")
        found = await self._read(
            read_search,
            Search(
                query, *within, check_page_size(limit), cursor, check_flag(as_typed, "as_typed")
            ),
        )
        if found.index_is_behind and self._wake_indexer:
            self._wake_indexer()
        return found.page
