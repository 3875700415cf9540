"""Solved spots: their files, and what they say about a node."""
