"""Whole pages that the commands print."""
