"""Each command with its rule and its result, grouped by subject."""
