"""Text that is encrypted in the log, under keys that an erasure destroys."""
