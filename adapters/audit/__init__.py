"""Replaying, verifying, sealing, moving and reporting on a log."""
