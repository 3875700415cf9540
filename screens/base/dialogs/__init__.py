"""Boxes over a page: a choice, a question, a text to read, a wait."""
