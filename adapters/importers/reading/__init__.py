"""Files, databases and JSON as records, in no format yet."""
