"""The readers. They go straight to the database, and never wait for an actor."""

from turnlog.adapters.api.readers.auditing import AuditReaders
from turnlog.adapters.api.readers.conversations import ConversationReaders
from turnlog.adapters.api.readers.feed import FeedReaders
from turnlog.adapters.api.readers.listings import ListingReaders
from turnlog.adapters.api.readers.searching import SearchReaders


class Reader(ConversationReaders, ListingReaders, SearchReaders, FeedReaders, AuditReaders):
    """Each call sees one consistent moment, which includes every command that has returned.

    A session that does not exist is `NotFound`, and one that was deleted is `Deleted`.
    """
