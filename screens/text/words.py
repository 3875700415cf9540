"""Figures and actions as short text, and lines of text fitted to a width."""

import math
import textwrap
from collections.abc import Iterable, Sequence

from rich.text import Text

from pokertui.core.cards import COMBO_CARDS
from pokertui.core.postflop.game.lines import Action
from pokertui.core.units import chips_text
from pokertui.screens.text.palette import Palette

SIZES_ADVICE = "Percent of the pot, 2.5x for a raise, 20c for chips, e for geometric, or a for all-in."


def percent(share: float, digits: int = 1) -> str:
    """A share from 0 to 1 as a percentage, or a dash for NaN."""
    return "-" if math.isnan(share) else f"{share:z.{digits}%}"


def chips(amount: float, width: int = 99, sign: str = "") -> str:
    """An amount in chips or big blinds, never cents, with two decimals or as many as fit the width. NaN is a dash."""
    if math.isnan(amount):
        return "-"
    forms = [f"{amount:{sign}z.{digits}f}" for digits in (2, 1, 0)]
    forms += [f"{amount / 1000**power:{sign}.0f}{unit}" for power, unit in enumerate("kMG", 1)]
    return next((form for form in forms if len(form) <= width), forms[-1])


def blinds(amount: float) -> str:
    """A stack or a bet as it is said at the table: to one decimal, or to two if it is under 1."""
    return f"{round(float(amount), 1 if amount >= 1 else 2):.10g}"


def fine_chips(amount: float, sign: str = "") -> str:
    """The same with three decimals, for EVs that differ by little."""
    return "-" if math.isnan(amount) else f"{amount:{sign}z.3f}"


def points(share: float) -> str:
    """A difference of two shares from 0 to 1, in signed percentage points. NaN is a dash."""
    return "-" if math.isnan(share) else f"{100 * share:+z.1f}"


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as `1 hand` or `1,200 hands`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def action_name(action: Action, *, amount: bool = False) -> str:
    """An action as it is shown, such as `Bet 33%`, or with the amount in chips, `Bet 1.82 (33%)`."""
    if action.verb in ("fold", "check", "call"):
        return action.verb.title()
    if action.all_in:
        return f"All-in {chips_text(action.total)}" if amount else "All-in"
    size = action.label.partition(":")[2]
    size = size if size.endswith("c") else f"{size}%"
    if amount:
        size = f"{chips_text(action.total)} ({size})"
    return f"{action.verb.title()} {size}"


def fitted(text: Text | str, width: int, style: str = "") -> Text:
    """The text padded, or cut with an ellipsis, to exactly this width."""
    line = Text.assemble(text, style=style)
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def spread(left: Text | str, right: Text | str, width: int) -> Text:
    """A line with one text at each end. The left one is cut if both do not fit."""
    right = Text.assemble(" " if right else "", right)
    return Text.assemble(fitted(left, width - right.cell_len), right)


def joined(parts: Iterable[Text | str], width: int, gap: str = "  ") -> Text:
    """A line of as many of the parts as fit whole. Empty parts are left out."""
    line = Text()
    for part in filter(None, parts):
        if (longer := Text.assemble(line, gap if line else "", part)).cell_len <= width:
            line = longer
    return line


def heading(palette: Palette, title: Text | str, width: int) -> Text:
    """A bold title, followed by a rule to the end of the line."""
    line = Text.assemble(Text.assemble(title, style="bold"), " ")
    return Text.assemble(line, ("─" * (width - line.cell_len), palette.rule))


def wrapped(text: str, width: int, style: str = "") -> list[Text]:
    """The text as lines of this width, or of 8 if that is more. Its own line breaks are kept."""
    lines = (textwrap.wrap(part, max(width, 8), break_on_hyphens=False) or [""] for part in text.split("\n"))
    return [Text(line, style) for part in lines for line in part]


def clickable(text: Text, action: str) -> Text:
    """The same text, changed in place so that a click on it runs this Textual action."""
    text.apply_meta({"@click": action})
    return text


def weight_text(weight: float) -> str:
    """A weight from 0 to 1 with two decimals, or `<.01` for one that would round to zero."""
    return "<.01" if 0 < weight < 0.005 else f"{weight:.2f}"


def combos_text(count: float) -> str:
    """A weighted number of combos to one decimal, or `<0.1` for one that would round to zero."""
    return "<0.1" if 0 < count < 0.05 else f"{round(count, 1):g}"


def clipped(text: str, width: int, height: int, style: str = "") -> list[Text]:
    """The text wrapped to at most `height` lines, and ending in an ellipsis if it is too long."""
    lines = wrapped(text[: 2 * width * height], width, style)
    return (
        lines
        if len(lines) <= height
        else [*lines[: height - 1], Text(lines[height - 1].plain[: width - 2] + " …", style)]
    )


def short_percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage, or `<1%` for one that would round to zero."""
    return "<1%" if 0 < share < 0.005 else percent(share, 0)


def combo_text(palette: Palette, combo: int) -> Text:
    """The two cards of a combo, which is given as a number out of 1,326."""
    return palette.cards(COMBO_CARDS[combo].tolist(), "")


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """The first column to the left, and the others to the right. An empty row is a blank line."""
    rows = list(rows)
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    cells = ([cell.rjust(widths[at]) if at else cell.ljust(widths[0]) for at, cell in enumerate(row)] for row in rows)
    return ["  ".join(row).rstrip() for row in cells]
