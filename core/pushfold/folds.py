"""What the cards that a player holds, or has folded, say about those that are left."""

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.cards import COMBO_CARDS
from pokertui.core.pushfold.showdowns import DEALT, MEMBERS

# A fold's effect is worked out for a full deck, but each fold before it has left a smaller one. For folds before anyone
# has raised, which remove the most telling cards, it grows by this much for each earlier seat. Fitted to real deals.
FOLD_GROWTH = 0.05
# [hand, rank]: how many of its two cards have that rank
RANKS_HELD = np.eye(13)[COMBO_CARDS[MEMBERS.argmax(axis=0)] >> 2].sum(axis=1)


def rank_logs(ranges: Floats) -> Floats:
    """[range, rank]: the logarithm of how much likelier a card of that rank is to be left. Ranges have a mean of 1."""
    held = (ranges * DEALT) @ RANKS_HELD  # how many of that rank the player holds, on average
    return np.asarray(np.log((1 - held / 4) / (1 - 2 / 52)), np.float32)
