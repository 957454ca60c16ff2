"""Each format, from its records to conversations."""
