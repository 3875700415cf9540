"""Choosing a board or a range, from any page."""
