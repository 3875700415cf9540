"""Heads-up postflop play: spot, tree, solver, solution."""
