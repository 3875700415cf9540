"""The queue and the library."""
