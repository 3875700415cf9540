"""Figures and results as words and colours, for the pages and the commands alike."""
