"""Editing a node's strategy into a lock, and listing the locks."""
