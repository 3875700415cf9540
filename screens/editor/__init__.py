"""The pages that set up a spot."""
