"""Other views of the inspector's node: its combos, its categories, its equities and its tree."""
