"""One trio actor for each active root, and one committer for the host."""
