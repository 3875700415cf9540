"""The database of imported hands."""
