"""One module for each stored format. A released one never changes."""
