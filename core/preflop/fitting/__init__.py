"""Makes the flop model from solved flops, and measures it against them."""
