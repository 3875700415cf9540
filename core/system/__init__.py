"""The machine and the disk: paths, safe writes, SQLite, format versions and saved state."""
