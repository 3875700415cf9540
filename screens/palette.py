"""Colours of actions and cards, chosen from the 256 that survive SSH."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from pokertui.core.cards import RANKS
from pokertui.core.postflop.lines import Action

FOLD, PASSIVE, ALL_IN = "color(25)", "color(29)", "color(52)"
_BETS = ("color(209)", "color(203)", "color(167)", "color(160)", "color(124)", "color(88)")  # darker with size
_SUITS = (("♣", "color(35)"), ("♦", "color(33)"), ("♥", "color(203)"), ("♠", "default"))
INK, FAINT = "color(231)", "color(243)"


def action_colours(actions: Sequence[Action]) -> list[str]:
    sized = [action for action in actions if action.verb in ("bet", "raise") and not action.all_in]
    shades = _BETS if len(sized) > 3 else _BETS[2:5] if len(sized) == 3 else _BETS[2:5:2]

    def colour(action: Action) -> str:
        if action in sized:
            return shades[sized.index(action) * len(shades) // max(len(sized), len(shades))]
        if action.all_in:
            return ALL_IN if sized else _BETS[-2]
        return FOLD if action.verb == "fold" else PASSIVE

    return [colour(action) for action in actions]


def cards_text(cards: Iterable[int], separator: str = " ") -> Text:
    """In a four-colour deck."""
    faces = (Text(RANKS[card >> 2] + _SUITS[card & 3][0], f"bold {_SUITS[card & 3][1]}") for card in cards)
    return Text(separator).join(faces)
