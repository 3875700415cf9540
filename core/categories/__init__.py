"""How hands hit a board: the ladder, the draws and the tags."""
