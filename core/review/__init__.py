"""Grading played hands, and finding the leaks in them."""
