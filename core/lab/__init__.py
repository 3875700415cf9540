"""The state and the arithmetic behind the range lab."""
