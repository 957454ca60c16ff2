"""Sessions, where they came from, and what they keep beside a transcript."""
