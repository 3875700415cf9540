"""What a strategy is worth: folded cards, showdowns, the flop model, and a best response."""
