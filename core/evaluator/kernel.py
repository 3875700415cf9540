"""The evaluator's look-ups as one compiled loop, for many hands at once."""

from pokertui.core.arrays import Array
from pokertui.core.compiler.jit import kernel
from pokertui.core.evaluator.strengths import (
    FIVE_OF_A_SUIT,
    HIGH_MASK,
    HIGH_SHIFT,
    LOW_MASK,
    SUIT_FLAGS,
    SUIT_SHIFT,
    Tables,
)


@kernel
def rank_sevens(tables: Tables, hands: Array, strengths: Array) -> None:
    """Writes the [hand] strengths of [hand, 7] unsigned cards."""
    for hand in range(len(hands)):
        # 1. Sum the cards' keys, which counts the cards of each rank and of each suit.
        key = 0
        for place in range(7):
            key += tables.keys[hands[hand, place]]
        # 2. Test all four suits' counts at once for five or more.
        if (key >> SUIT_SHIFT) + FIVE_OF_A_SUIT & SUIT_FLAGS:
            # 3. With a flush, look up each suit's ranks. A suit with fewer than five cards gives 0.
            bits, best = 0, 0
            for place in range(7):
                bits |= tables.bits[hands[hand, place]]
            for suit in range(4):
                best = max(best, tables.flush[bits >> 13 * suit & 0x1FFF])
            strengths[hand] = best
        else:
            # 4. Without one, only the ranks matter: hash their counts and look that up.
            strengths[hand] = tables.plain[tables.low[key & LOW_MASK] + tables.high[key >> HIGH_SHIFT & HIGH_MASK]]
