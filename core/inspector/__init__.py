"""The state and the arithmetic behind the inspector, which shows an open solution."""
