"""A solved flop's figures at every decision, added up over the turns and rivers while they are in memory."""
