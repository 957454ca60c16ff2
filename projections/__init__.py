"""The read models. Each module has its tables, how events change them, and its reader."""
