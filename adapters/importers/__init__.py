"""Existing histories, brought in through ordinary commands."""
