"""A tournament on one form, with each seat's equity and risk."""
