"""Played hands: reading them, keeping them, and finding what they cost."""
