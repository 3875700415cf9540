"""Poker with no terminal: nothing here prints, or imports Textual, Rich or click."""
