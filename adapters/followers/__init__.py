"""Projections that follow the feed with a tracked position: search, and the host's own."""
