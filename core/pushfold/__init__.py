"""Push or fold before the flop, at a whole table."""
