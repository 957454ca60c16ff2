"""The keys of commands that changed nothing. They are not history, so a rebuild leaves them."""

from turnlog.domain.deciding.receipts import Receipt
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import primary, table, text

receipts = table(
    primary,
    "receipts",
    text("subject", key=True),
    text("key", key=True),
    text("asked", null=True),
    text("answer"),
)


def store(rows: Rows, subject: str, key: str, receipt: Receipt | None) -> None:
    if receipt is None:
        rows.delete(receipts, subject, key)
    else:
        rows.replace(receipts, subject=subject, key=key, **receipt._asdict())
