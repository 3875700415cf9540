"""The kinds that flops are sorted into."""

import re
from functools import cache
from itertools import combinations

from pokertui.core.cards import RANKS, Cards
from pokertui.core.errors import PokerError, nearest, quoted

TEXTURES = {
    "high card": tuple(f"{rank}-high" for rank in reversed(RANKS)),
    "suits": ("rainbow", "two-tone", "monotone"),
    "pairing": ("unpaired", "paired", "trips"),
    "connectedness": ("connected", "semi-connected", "disconnected"),
}
_KIND_OF = {texture: kind for kind, textures in TEXTURES.items() for texture in textures}
_SPELLED_OUT = {"ace": "a", "king": "k", "queen": "q", "jack": "j", "ten": "t", "10": "t", "2tone": "twotone"}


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
    """Whether the flop has one of these textures of each kind that they name."""
    own = texture_of(flop)
    return all(own.get(_KIND_OF.get(texture, "")) in wanted for texture in wanted)


def texture_names(text: str) -> tuple[str, ...]:
    """The textures in a list, in their standard spelling.

    >>> texture_names("Ace high, K-high two tone")
    ('A-high', 'K-high', 'two-tone')
    """
    known, found = {texture.lower().replace("-", ""): texture for texture in _KIND_OF}, []
    joined = re.sub(r"[\s_-]+(?=high|tone)|(?<=semi)[\s_-]+", "", text.lower())
    for word in re.findall(r"[^\s,;+]+", joined):
        plain = re.sub(f"^({'|'.join(_SPELLED_OUT)})", lambda start: _SPELLED_OUT[start[0]], word)
        if plain not in known:
            raise PokerError(f"{quoted(word)} is not a texture. {nearest(word, _KIND_OF)}")
        found.append(known[plain])
    return tuple(dict.fromkeys(found))


def textures_text(wanted: tuple[str, ...]) -> str:
    """As in `A-high or K-high, rainbow`."""
    kinds = ([each for each in textures if each in wanted] for textures in TEXTURES.values())
    return ", ".join(" or ".join(kind) for kind in kinds if kind)
