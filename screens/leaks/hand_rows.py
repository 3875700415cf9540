"""A hand as one row of a list, and the titles over such rows."""

from rich.text import Text

from pokertui.core.cards import parse_cards
from pokertui.core.tracker.listing import SORTS, Row
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.tracker import short_stake
from pokertui.screens.text.words import chips, fitted

_TITLES = dict(zip(SORTS, ("time", "stake", "seat", "cards", "board", "line", "result", "EV lost"), strict=True))


def _widths(width: int) -> list[int]:
    return [17, 9, 6, 7, 16, 13, 8, 9] if width > 100 else [11, 8, 5, 6, 11, 11, 8, 9]


def hand_titles(palette: Palette, width: int, sort: str, *, descending: bool) -> Text:
    line = Text()
    for at, (name, wide) in enumerate(zip(SORTS, _widths(width), strict=True)):
        title = _TITLES[name] + (("↓" if descending else "↑") if name == sort else "")
        line.append(title.rjust(wide) if at > 5 else title.ljust(wide), "bold" if name == sort else palette.faint)
    return line


def hand_row(palette: Palette, row: Row, width: int) -> Text:
    """The result and the loss are big blinds."""
    facts, widths, is_wide = row.facts, _widths(width), width > 100
    net = facts.net / facts.big_blind if facts.net else 0
    cells = [
        Text(facts.time[: 16 if is_wide else 10], palette.faint),
        Text(short_stake(facts.big_blind, facts.currency, is_cash=not facts.tournament)),
        Text(facts.position or ""),
        palette.cards(parse_cards(facts.cards or ""), ""),
        palette.cards(parse_cards(facts.board), " " if is_wide else ""),
        Text(facts.line),
    ]
    loss = "" if row.loss is None else chips(row.loss, 6) if row.loss >= 0.005 else "0"
    marks = ["ICM"] * row.is_icm + ["bounty"] * facts.has_bounties
    own = " ".join(filter(None, [*(f"#{tag}" for tag in row.tags.split()), row.note]))
    place = f"{facts.site} {facts.title or facts.tournament}" if is_wide and not own else ""
    return Text.assemble(
        *(fitted(cell, wide) for cell, wide in zip(cells, widths, strict=False)),
        (f"{chips(net, 6, '+') if net else '':>{widths[6]}}", palette.good if net > 0 else ""),
        (f"{loss:>{widths[7]}} ", f"bold {palette.bad}" if loss not in ("", "0") else palette.faint),
        (" ".join(filter(None, [own, *marks, ""])) + " ", palette.accent),
        (place, palette.faint),
    )
