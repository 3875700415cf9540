"""What a turn or a river card does to the board. A card may be in several groups, and a brick is in no other."""

from functools import lru_cache

from pokertui.core.cards import Cards

CARD_GROUPS = ("overcard", "pairing", "flush", "straight", "brick")  # stored reports number them
_STRAIGHTS = (0b1000000001111, *(0b11111 << low for low in range(9)))  # as sets of ranks


def groups_of(board: Cards, card: int) -> tuple[str, ...]:
    """A flush card is the third or a later one of its suit. A straight card gives some new hand a straight.

    >>> from pokertui.core.cards import parse_cards
    >>> [groups_of(parse_cards("Qh Jh 2c"), card) for card in parse_cards("Ah Js 5d")]
    [('overcard', 'flush', 'straight'), ('pairing',), ('brick',)]
    """
    ranks, rank = sum({1 << (each >> 2) for each in board}), 1 << (card >> 2)
    is_flush = sum(each & 3 == card & 3 for each in board) >= 2
    found = (rank > ranks, bool(rank & ranks), is_flush, _adds_a_straight(ranks, rank))
    return tuple(name for name, is_in in zip(CARD_GROUPS, (*found, not any(found)), strict=True) if is_in)


@lru_cache(4096)
def _adds_a_straight(ranks: int, rank: int) -> bool:
    """Whether some two ranks make a straight with this one, and none without it."""
    if rank & ranks:
        return False
    needs = [needed for straight in _STRAIGHTS if (needed := straight & ~ranks).bit_count() <= 2]
    hands = {1 << high | 1 << low for high in range(13) for low in range(high + 1)}
    without = [hand for hand in hands if all(needed & ~hand for needed in needs)]
    return any(not straight & ~(ranks | rank | hand) for hand in without for straight in _STRAIGHTS)
