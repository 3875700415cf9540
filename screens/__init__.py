"""How results look on a terminal. The arithmetic stays in the core."""
