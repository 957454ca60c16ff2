"""Stores and think tools for agent frameworks. Each public module needs the extra of its name."""
