"""Everything that touches the world: threads, databases, files, frameworks, the terminal."""
