"""The strength of a poker hand."""
