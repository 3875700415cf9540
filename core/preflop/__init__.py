"""The round before the flop: its tree, its solver, and the model of the flop that it is solved over."""
