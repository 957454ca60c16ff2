"""The event log and its transactions, on SQLite and PostgreSQL."""
