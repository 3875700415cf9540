"""Curves on labelled axes."""
