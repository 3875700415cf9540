"""Reading a table and its tree from keys, files and other programs."""
