"""The rules of a conversation log. Pure: no I/O, SQL, clock or randomness."""
