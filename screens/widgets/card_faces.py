"""Playing cards, drawn in three sizes."""

from functools import cache
from typing import NamedTuple

from rich.text import Text

from pokertui.core.cards import RANKS, Cards
from pokertui.screens.text.palette import Palette, card_face

# Each rank in five rows of five dots. Two rows of dots go to a line of text.
_DOTS = {
    "2": ".###. #...# ..##. .#... #####",
    "3": "####. ....# .###. ....# ####.",
    "4": "#...# #...# ##### ....# ....#",
    "5": "##### #.... ####. ....# ####.",
    "6": ".###. #.... ####. #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#..",
    "8": ".###. #...# .###. #...# .###.",
    "9": ".###. #...# .#### ....# .###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "J": "....# ....# ....# #...# .###.",
    "Q": ".###. #...# #...# #..#. .##.#",
    "K": "#...# #..#. ###.. #..#. #...#",
    "A": ".###. #...# ##### #...# #...#",
}


class CardSize(NamedTuple):
    width: int
    height: int

    def row_width(self, cards: int) -> int:
        return cards * (self.width + 1) - 1


SMALL, MEDIUM, LARGE = CardSize(4, 1), CardSize(5, 3), CardSize(7, 5)


@cache
def card_lines(palette: Palette, card: int, size: CardSize) -> list[Text]:
    """A white card in a four-colour deck, or with no colour, an outline."""
    face = card_face(card)
    if not palette.coloured:
        lines = [f"[{face}]"] if size == SMALL else ["╭───╮", f"│{face} │", "╰───╯"]
        return [Text(line, "bold") for line in lines]
    if size == LARGE:
        rows = [*_DOTS[RANKS[card >> 2]].split(), "....."]
        dots = (zip(*rows[at : at + 2], strict=True) for at in (0, 2, 4))
        rank = ["".join(" ▀▄█"[(top == "#") + 2 * (low == "#")] for top, low in line) for line in dots]
        lines = [f"{face:7}", *(f" {line} " for line in rank), f"{face[1]:>6} "]
    else:
        lines = [f" {face} "] if size == SMALL else [f"{face:5}", f"  {face[1]}  ", f"{face[0]:>5}"]
    if palette.paper == "default":
        return [Text(line, f"bold {('green', 'blue', 'red', 'black')[card & 3]} on bright_white") for line in lines]
    return [Text(line, f"bold color({(28, 26, 160, 16)[card & 3]}) on color(255)") for line in lines]


def sizes_for(palette: Palette) -> tuple[CardSize, ...]:
    """Those that the terminal can draw, the largest first."""
    return (LARGE, MEDIUM, SMALL) if palette.coloured and palette.blocks else (MEDIUM, SMALL)


def faces(palette: Palette, cards: Cards) -> Text:
    """Small cards, on one line."""
    return Text(" ").join(card_lines(palette, card, SMALL)[0] for card in cards)
