"""Replies while they are written: storing their deltas, and following them."""
