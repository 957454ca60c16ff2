"""How a command is decided: what it may read, and how a repeat is recognised."""
