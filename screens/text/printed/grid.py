"""The 13x13 grid of a strategy, as lines of text."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from pokertui.core.postflop.solution.figures import CellFigures
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.bars import stacked_bar
from pokertui.screens.text.palette import PRINTED, Action

RARE = 0.05  # a class of which less than this share arrives is drawn faint


def action_keys(actions: Sequence[Action]) -> list[str]:
    """Short names: F, X, C, B, R and A(ll-in), with several sizes numbered from the smallest."""
    sized = [action for action in actions if action.verb in ("bet", "raise") and not action.all_in]
    letters = {"fold": "F", "check": "X", "call": "C", "bet": "B", "raise": "R"}
    keys = ["A" if action.all_in else letters[action.verb] for action in actions]
    if len(sized) > 1:
        for number, action in enumerate(sized, 1):
            keys[actions.index(action)] += str(number)
    return keys


def grid_lines(cells: Mapping[int, CellFigures], actions: Sequence[Action], width: int, *, tall: bool) -> list[Text]:
    """The grid's 13 rows. If `tall`, each has a second line, with the main action in words that need no colour."""
    colours, keys, inner = PRINTED.action_colours(actions), action_keys(actions), min(max((width + 1) // 13 - 1, 3), 10)
    lines, height = [], 2 if tall else 1
    for row in range(0, 169, 13):
        drawn = [_cell(cell, cells.get(cell), keys, colours, inner)[:height] for cell in range(row, row + 13)]
        lines += [Text(" ").join(line) for line in zip(*drawn, strict=True)]
    return lines


def _cell(
    cell: int, figures: CellFigures | None, keys: Sequence[str], colours: Sequence[str], width: int
) -> list[Text]:
    """The cell's two lines: the hand, and its main action. No figures means that the hand is not in the range."""
    name = CELL_NAMES[cell].ljust(width)
    if figures is None:
        return [Text(name, "color(238)"), Text("·".ljust(width), "color(238)")]
    share = max(figures.frequencies)
    key = keys[figures.frequencies.index(share)]
    main = (key if share >= 0.995 else f"{key} {100 * share:.0f}")[:width].ljust(width)
    if figures.presence < RARE:
        return [Text(f"({CELL_NAMES[cell]})".ljust(width)[:width], PRINTED.faint), Text(main, PRINTED.faint)]
    top = stacked_bar(figures.frequencies, colours, name)
    top.stylize("bold")
    return [top, stacked_bar(figures.frequencies, colours, main)]
