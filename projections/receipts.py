"""The keys of commands that changed nothing. They are not history, so a rebuild leaves them."""

from turnlog.domain.deciding.receipts import Receipt
from turnlog.domain.values import jsontext
from turnlog.projections.storage.rows import Row, Rows, damaged
from turnlog.projections.storage.schema import primary, table, text

receipts = table(
    primary,
    "receipts",
    text("subject", key=True),
    text("key", key=True),
    text("document"),
)


def document_of(receipt: Receipt) -> str:
    return jsontext.encode(list(receipt))


def from_row(row: Row) -> Receipt:
    try:
        return Receipt._make(jsontext.decode(row["document"]))
    except (TypeError, ValueError):
        raise damaged(f"a receipt of {row['subject']!r} is unreadable") from None


def store(rows: Rows, subject: str, key: str, receipt: Receipt | None) -> None:
    if receipt is None:
        rows.delete(receipts, subject, key)
    else:
        rows.replace(receipts, subject=subject, key=key, document=document_of(receipt))
