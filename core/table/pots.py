"""The main pot and the side pots, in whatever unit the bets are given."""

from collections.abc import Sequence
from typing import TypeVar

Amount = TypeVar("Amount", int, float)


def side_pots(put_in: Sequence[Amount], playing: Sequence[int], dead: Amount) -> list[tuple[Amount, list[int]]]:
    """Each pot with the seats that can win it, the main pot first.

    `put_in` is by seat, and `playing` are the seats that have not folded. Dead money goes to the main pot. What a
    seat that folded put in above every seat that plays is in no pot.

    >>> side_pots([10, 4, 10, 1], [0, 1, 2], dead=2)
    [(15, [0, 1, 2]), (12, [0, 2])]
    """
    pots: list[tuple[Amount, list[int]]] = []
    floor: Amount = 0
    for level in sorted({put_in[seat] for seat in playing}):
        amount = sum(min(each, level) - floor for each in put_in if each > floor)
        pots.append((amount if pots else dead + amount, [seat for seat in playing if put_in[seat] >= level]))
        floor = level
    return pots
