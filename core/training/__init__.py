"""Training: dealing decisions, grading the answers, and keeping them."""
