"""Solves that run in the background, one at a time, and outlive the terminal."""
