"""Laying a conversation against the log, to add only what is new."""
