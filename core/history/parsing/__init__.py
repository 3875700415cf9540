"""What the sites' parsers share: amounts, cards, lines of play, and the builder of a hand."""
