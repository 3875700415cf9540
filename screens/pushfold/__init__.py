"""The push/fold charts of a whole table."""
