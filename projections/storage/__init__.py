"""What read models are built from: tables, queries, buffered rows, bodies and views."""
