"""The colours of each theme, chosen from the 256 that survive SSH. Every fill has a texture too, for no colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Protocol

from rich.color import Color, ColorSystem, blend_rgb
from rich.style import Style
from rich.text import Text

from pokertui.core.cards import RANKS

LEVELS = "▁▂▃▄▅▆▇█"


class Ink(NamedTuple):
    colour: str
    texture: str


class Action(Protocol):
    """Of either solver."""

    @property
    def verb(self) -> str:
        """fold, check, call, bet or raise"""

    @property
    def all_in(self) -> bool: ...


def _numbered(*numbers: int) -> tuple[str, ...]:
    return tuple(f"color({number})" for number in numbers)


_MANY_BETS = _numbered(223, 216, 209, 211, 203, 167, 196, 131, 160, 124, 89, 88)


@dataclass(frozen=True, eq=False)
class Palette:
    """The defaults are the dark theme."""

    paper: str = "color(233)"
    text: str = "color(252)"
    faint: str = "color(245)"
    rule: str = "color(240)"
    empty: str = "color(235)"  # a cell, or a bar, with nothing in it
    neutral: str = "color(241)"
    accent: str = "color(221)"
    good: str = "color(78)"
    bad: str = "color(210)"
    cursor: str = "bold color(16) on color(221)"
    chosen: str = "on color(237)"  # the row that the cursor is on
    fold: str = "color(25)"
    passive: str = "color(29)"
    bets: tuple[str, ...] = _numbered(209, 203, 167, 160, 124, 88)  # darker with size
    all_in: str = "color(52)"
    cloth: str = "color(22)"  # of a drawn table
    plate: str = "color(237)"  # of a seat there
    held: str = "color(130)"  # hands that are in a range
    ramp: tuple[str, ...] = _numbered(88, 124, 130, 136, 100, 64, 28)  # from bad to good
    thermal: tuple[str, ...] = _numbered(26, 25, 24, 239, 94, 130, 172)  # from cold to hot, unlike any action
    suits: tuple[str, ...] = _numbered(35, 33, 203, 252)  # clubs, diamonds, hearts, spades
    players: tuple[str, ...] = _numbered(75, 215, 114)  # the third is for a third curve
    coloured: bool = True
    blocks: bool = True  # the terminal has the eighth blocks

    def action_colours(self, actions: Sequence[Action]) -> list[str]:
        return [ink.colour for ink in self.inks(actions)]

    def inks(self, actions: Sequence[Action]) -> list[Ink]:
        """A colour and a texture for each action. Bets and raises are darker with size."""
        sized = [action for action in actions if action.verb in ("bet", "raise") and not action.all_in]
        shades = self.bets if len(sized) > 3 else self.bets[2:5] if len(sized) == 3 else self.bets[2:5:2]
        shades = _MANY_BETS if len(sized) > len(shades) and self.bets == DARK.bets else shades
        wagers = sum(action.verb in ("bet", "raise") for action in actions)
        textures = "▞▚▒▓█"[-wagers:] if wagers != 2 else "▒█"

        def ink(action: Action) -> Ink:
            if action in sized:
                at = sized.index(action)
                return Ink(shades[at * len(shades) // max(len(sized), len(shades))], textures[at % len(textures)])
            if action.all_in and action.verb != "call":
                return Ink(self.all_in if sized else self.bets[-2], "█")
            return Ink(self.fold, "·") if action.verb == "fold" else Ink(self.passive, "░")

        return [ink(action) for action in actions]

    def heat(self, level: float, ramp: Sequence[str] = ()) -> Ink:
        """The ink for a level from 0 to 1. The ramp is from bad to good, unless another is given."""
        level, ramp = min(max(level, 0), 0.999), ramp or self.ramp
        return Ink(ramp[int(level * len(ramp))], LEVELS[int(level * len(LEVELS))])

    def faded(self, ink: Ink, strength: float) -> Ink:
        """The ink blended with the neutral colour: neutral at a strength of 0, and the ink itself at 1."""
        if strength < 0.1:
            return Ink(self.neutral, "=")
        if not ink.colour.startswith("color("):
            return ink
        ends = (Color.parse(colour).get_truecolor() for colour in (self.neutral, ink.colour))
        blend = Color.from_triplet(blend_rgb(next(ends), next(ends), min(0.4 + 0.6 * strength, 1)))
        return ink._replace(colour=f"color({blend.downgrade(ColorSystem.EIGHT_BIT).number})")

    def cards(self, cards: Iterable[int], separator: str = " ") -> Text:
        """The cards with their suit symbols, in a four-colour deck."""
        return Text(separator).join(Text(card_face(card), f"bold {self.suits[card & 3]}") for card in cards)


def card_face(card: int) -> str:
    """A card's rank and suit symbol, such as `A♠`."""
    return RANKS[card >> 2] + "♣♦♥♠"[card & 3]


@cache
def styled(palette: Palette, style: str) -> Style:
    """The style, parsed and laid over the theme's own text and background colours."""
    return Style(color=palette.text, bgcolor=palette.paper) + Style.parse(style)


@cache
def writing_on(colour: str) -> str:
    """The style of text over a fill: black or white, whichever shows better."""
    red, green, blue = Color.parse(colour).get_truecolor()
    light = 0.3 * red + 0.59 * green + 0.11 * blue > 155
    if colour.startswith("color("):
        return f"color({16 if light else 231}) on {colour}"
    return f"{'black' if light or colour in ('green', 'yellow') else 'bright_white'} on {colour}"


DARK = Palette()
_SIXTEEN = Palette(
    paper="default",
    text="default",
    faint="dim",
    rule="bright_black",
    empty="default",
    neutral="bright_black",
    accent="yellow",
    good="green",
    bad="red",
    cursor="bold black on bright_yellow",
    chosen="bold",
    fold="blue",
    passive="green",
    bets=("bright_red", "bright_red", "bright_red", "bright_magenta", "red", "red"),
    all_in="magenta",
    cloth="default",
    plate="default",
    held="yellow",
    ramp=("red", "bright_red", "yellow", "cyan", "green"),
    thermal=("bright_blue", "blue", "bright_black", "yellow", "bright_yellow"),
    suits=("green", "cyan", "bright_red", "default"),
    players=("cyan", "yellow", "green"),
)
PALETTES = {
    "dark": DARK,
    "light": Palette(
        paper="color(231)",
        text="color(235)",
        faint="color(242)",
        rule="color(249)",
        empty="color(254)",
        neutral="color(250)",
        accent="color(130)",
        good="color(28)",
        bad="color(160)",
        chosen="on color(253)",
        fold="color(32)",
        cloth="color(151)",
        plate="color(253)",
        held="color(215)",
        ramp=_numbered(167, 209, 216, 229, 150, 114, 71),
        thermal=_numbered(75, 111, 153, 252, 223, 216, 214),
        suits=_numbered(28, 26, 160, 16),
        players=_numbered(26, 166, 28),
    ),
    "colour-blind": Palette(
        good="color(117)",
        bad="color(214)",
        cursor="bold color(16) on color(231)",
        fold="color(19)",
        passive="color(74)",
        bets=_numbered(229, 222, 220, 208, 166, 130),
        all_in="color(94)",
        ramp=_numbered(53, 54, 61, 67, 73, 151, 227),
        suits=_numbered(227, 39, 208, 252),
    ),
    "terminal": _SIXTEEN,
    "mono": replace(
        _SIXTEEN,
        rule="dim",
        accent="bold",
        good="default",
        bad="bold",
        cursor="bold reverse",
        suits=("default",) * 4,
        players=("default",) * 3,
        coloured=False,
    ),
}
# For what commands print, on a background that is not known.
PRINTED = replace(DARK, faint="color(243)", suits=(*DARK.suits[:3], "default"))
