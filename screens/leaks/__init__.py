"""Imported hands: their leaks, their lists and their replay."""
