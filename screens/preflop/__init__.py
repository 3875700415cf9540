"""The preflop page."""
