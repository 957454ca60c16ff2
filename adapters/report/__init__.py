"""One self-contained HTML file that shows a log to a person."""
