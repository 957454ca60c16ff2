"""Turns, with their deltas and usage."""
