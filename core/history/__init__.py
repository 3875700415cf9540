"""Played hands: reading them, checking them, keeping them and counting them."""
