"""The flop report page."""
