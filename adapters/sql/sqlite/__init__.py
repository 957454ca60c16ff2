"""A log in a SQLite file, or in memory."""
