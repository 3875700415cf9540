"""Studying solutions: what the app shows of them, and what it remembers between runs."""
