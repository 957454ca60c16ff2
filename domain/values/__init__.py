"""The values that commands, events and results are made of."""
