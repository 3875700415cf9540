"""The rules before the flop: a table, its sizes, and the tree that they make."""
