"""The pages that look into an open solution."""
