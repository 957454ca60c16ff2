"""Each aggregate with its events, and the function that folds them into its state."""
