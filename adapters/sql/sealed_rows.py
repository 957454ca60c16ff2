"""The tables, other than the bodies', whose last column an encrypted log keeps sealed."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table

from turnlog.domain.deciding.receipts import Receipt
from turnlog.domain.values import jsontext
from turnlog.domain.values.unsent import Unsent
from turnlog.projections import inputs, receipts
from turnlog.projections.storage.rows import shape_of
from turnlog.projections.turns.deltas import deltas

SEALED_ROWS = {
    deltas: '""',
    inputs.unsent: inputs.document_of(Unsent()),
    receipts.receipts: receipts.document_of(Receipt(None, None)),
}
"""Each with what its text reads as in a backup, once its key is destroyed."""


def identity_of(table: Table, row: Sequence[Any]) -> bytes:
    return jsontext.encode([table.name, *row[: len(shape_of(table).keys)]]).encode()
