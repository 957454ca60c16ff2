"""The runner: it calls an agent for each turn that is sent through it."""
