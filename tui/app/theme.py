"""From the settings and the terminal to a palette, a Textual theme, and plain ASCII where that is needed."""

import codecs
import sys
from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from pokertui.core.preferences import Preferences
from pokertui.screens.text.palette import PALETTES, Palette

_PLAIN = str.maketrans(
    "─━│┃╭╮╰╯┌┐└┘┏┓┗┛├┤┬┴┼┣┫┳┻╋" "♣♦♥♠←↑↓→›▸◂·…×●▐▌✓" "▁▂▃▄▅▆▇█░▒▓▞▚▏▎▍▋▊▉",
    "--||++++++++++++++++++++++" "cdhs<^v>>><.~x@||*" "_.,-=+*#:o%/\\  ||##",
)  # fmt: skip


def palette_for(preferences: Preferences, no_colour: bool, colour_system: str | None) -> Palette:
    """The palette that the settings and the terminal call for. NO_COLOR wins over the setting."""
    automatic = "dark" if colour_system in ("256", "truecolor") else "terminal"
    name = "mono" if no_colour else automatic if preferences.theme == "auto" else preferences.theme
    encoding = codecs.lookup(sys.__stderr__.encoding if sys.__stderr__ else "utf-8").name
    blocks = encoding == "utf-8" if preferences.glyphs == "auto" else preferences.glyphs == "unicode"
    return replace(PALETTES[name], blocks=blocks)


def theme_for(palette: Palette) -> Theme:
    paper, text, accent = _css(palette.paper), _css(palette.text), _css(palette.accent)
    variables = {name: _css(getattr(palette, name)) for name in ("rule", "faint", "empty", "bad")}
    base = BUILTIN_THEMES["ansi-dark"]
    return replace(
        base,
        name=f"pokertui-{paper}-{accent}-{variables['bad']}".replace("#", ""),
        variables=base.variables | variables | {"paper": paper, "ink": text, "mark": accent},
    )


def _css(colour: str) -> str:
    if colour.startswith("color("):
        return RichColor.parse(colour).get_truecolor().hex
    return "ansi_default" if colour in ("bold", "dim", "none") else f"ansi_{colour}"


class PlainGlyphs(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each if each.text.isascii() else Segment(_plain(each.text), each.style) for each in segments]


@lru_cache(4096)
def _plain(text: str) -> str:
    """The text in ASCII, at the same width. Braille dots are a plot's line."""
    letters = text.translate(_PLAIN)
    return "".join(each if each.isascii() else "*" if "⠁" <= each <= "⣿" else "?" * cell_len(each) for each in letters)
