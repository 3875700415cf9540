"""A spot as a file: reading it, writing it, and comparing two."""
