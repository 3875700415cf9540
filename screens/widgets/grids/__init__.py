"""The 13x13 grid of hands and the deck of cards, and the tiles that fill them."""
