"""The one way from a user's bytes to checked values."""
