"""The two trainers, and the review that they share."""
