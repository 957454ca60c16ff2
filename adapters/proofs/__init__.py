"""Signed checkpoints of a log, and proofs that an outsider can check without it."""
