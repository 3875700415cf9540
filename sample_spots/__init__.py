"""Spot files that ship with pokertui and can be solved by name."""
