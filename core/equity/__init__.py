"""Showdown equity: exact between two ranges, and sampled among more."""
