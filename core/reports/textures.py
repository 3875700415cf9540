"""The kinds that flops are sorted into."""

from functools import cache
from itertools import combinations

from pokertui.core.cards import RANKS, Cards

TEXTURES = {
    "high card": tuple(f"{rank}-high" for rank in reversed(RANKS)),
    "suits": ("rainbow", "two-tone", "monotone"),
    "pairing": ("unpaired", "paired", "trips"),
    "connectedness": ("connected", "semi-connected", "disconnected"),
}


@cache
def texture_of(flop: Cards) -> dict[str, str]:
    """The flop's texture of each kind in `TEXTURES`.

    A connected flop allows a straight. A semi-connected one has two ranks at most three apart, neither of them an ace,
    which allows an open-ended draw.
    """
    ranks = sorted({card >> 2 for card in flop})
    low = [-1, *ranks] if 12 in ranks else ranks  # the ace also plays low
    is_straight = any(last - first <= 4 for first, _, last in combinations(low, 3))
    is_open = any(high - below <= 3 and high < 12 for below, high in combinations(ranks, 2))
    if is_straight:
        connectedness = 0
    elif is_open:
        connectedness = 1
    else:
        connectedness = 2
    # An index into each of the tuples of TEXTURES.
    places = (12 - ranks[-1], 3 - len({card & 3 for card in flop}), 3 - len(ranks), connectedness)
    return {name: values[at] for (name, values), at in zip(TEXTURES.items(), places, strict=True)}


def fits(flop: Cards, wanted: tuple[str, ...]) -> bool:
    """Whether the flop has every one of these textures."""
    return set(wanted) <= set(texture_of(flop).values())
