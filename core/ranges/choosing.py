"""Hands that someone points at by typing them."""

from contextlib import suppress

from pokertui.core.arrays import Bools
from pokertui.core.cards import combo_name, parse_combo
from pokertui.core.errors import PokerError, quoted
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.ranges.parsing import parse_range


def chosen_cell(text: str) -> int:
    """One of the 169 hands: the first that the text names."""
    return int(CELL_OF[chosen_hands(text)].min())


def chosen_hands(text: str) -> Bools:
    """[combo], from a range, or from one combo, whose two cards may be written apart."""
    with suppress(PokerError):
        text = combo_name(parse_combo(text))
    chosen = parse_range(text).weights > 0
    if not chosen.any():
        raise PokerError(f"{quoted(text)} names no hand. Write a combo such as AhKh.")
    return chosen
