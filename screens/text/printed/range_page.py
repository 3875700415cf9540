"""A range on a board, and the equity of several ranges, as printed pages."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from pokertui.core.cards import Cards
from pokertui.core.categories.ladder import EVERY_DRAW, EVERY_RUNG
from pokertui.core.categories.report import Hit
from pokertui.core.equity.table import Equities
from pokertui.core.ranges import Range, format_range
from pokertui.core.ranges.formatting import format_on_board
from pokertui.screens.text.bars import share_bar
from pokertui.screens.text.categories import category_title, listed_title
from pokertui.screens.text.palette import PRINTED
from pokertui.screens.text.words import aligned, fitted, heading, percent

_SIGMAS = 1.96


def cards_line(board: Cards, dead: Cards, more: str) -> Text:
    gone = Text.assemble("   dead ", PRINTED.cards(dead)) if dead else ""
    return Text.assemble(PRINTED.cards(board) if board else "preflop", gone, f"   {more}")


def hit_lines(title: str, hits: Mapping[str, Hit], gone: Cards, width: int | None, *, tags: bool) -> Iterator[Text]:
    """A row for each category, with the empty ones on one line. With no width, there are no bars and nothing is cut."""
    bar = 0 if width is None else min(max(width // 6, 6), 24)
    titles = f"{'share':>7}{'':{bar and bar + 1}}{'of group':>9}{'combos':>8}  hands"
    yield Text()
    yield Text.assemble(heading(PRINTED, title, 23), (titles, PRINTED.faint))
    for name, hit in hits.items():
        if hit.combos:
            indent, colour = "  " if hit.group else "", PRINTED.players[1 if hit.group == "draws" else 0]
            label = indent + name if tags else listed_title(name)
            drawn = Text.assemble(" ", share_bar(hit.share, colour, bar)) if bar else ""
            combos = float(f"{hit.combos:.4g}")
            figures = f"{percent(hit.share_of_group):>9}{combos:8g}  "
            line = Text.assemble(f"{label:23}{percent(hit.share):>7}", drawn, figures)
            line.append(format_on_board(hit.hands, gone), PRINTED.faint)
            yield line if width is None or line.cell_len <= width else fitted(line, width)
    if empty := [name if tags else category_title(name) for name, hit in hits.items() if not hit.combos]:
        yield Text(f"none: {', '.join(empty)}", PRINTED.faint)


def equity_lines(ranges: Sequence[Range], found: Equities, gone: Cards, width: int | None) -> Iterator[Text]:
    """A row for each range: its equity, with the 95% interval if it is sampled, and its combos."""
    for at, (hands, equity) in enumerate(zip(ranges, found.equity, strict=True)):
        error = f" ± {_SIGMAS * found.standard_error[at]:.2%}" if found.standard_error else ""
        line = Text(f"{equity:9.{4 if found.exact else 2}%}{error}  ")
        if width:
            line.append(share_bar(equity, PRINTED.players[at % 2], 20)).append("  ")
        line.append(f"{round(hands.without(gone).weights.sum(), 2):6g} combos  ", PRINTED.faint).append(
            format_range(hands)
        )
        yield line if width is None or line.cell_len <= width else fitted(line, width)


def method_text(found: Equities) -> str:
    """A label that says whether the equities are exact or sampled."""
    return "[exact]" if found.exact else f"[sampled: {found.samples:,} deals; ± is the 95% interval]"


def hit_share_lines(shares: Mapping[str, float]) -> list[str]:
    """Empty categories are left out."""
    rows: list[Sequence[str]] = []
    for names in (EVERY_RUNG, EVERY_DRAW):
        rows += [[], *([listed_title(name), percent(shares[name], 2)] for name in names if shares[name])]
    return aligned(rows)
