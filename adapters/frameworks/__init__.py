"""Stores and tools for agent frameworks. Each needs its optional extra."""
