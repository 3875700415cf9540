"""Push/fold ranges by position and stack, as `pokertui charts` prints them."""

from collections.abc import Iterator

from pokertui.core.pushfold.sheet import Sheet
from pokertui.core.ranges import format_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.pushfold import LARGEST_KEY, accuracy_text, caveats_text, largest_texts, sheet_text


def range_lines(sheet: Sheet) -> Iterator[str]:
    yield _heading(sheet)
    for situation in sheet.situations:
        yield f"\n{sheet.table.situation_name(situation)}"
        for depth in sheet.advice:
            if advice := sheet.at(depth, situation):
                yield f"{depth:4} bb{advice.width:8.1%}  {format_range(advice.hands(2)) or 'nothing'}"


def hand_lines(sheet: Sheet) -> Iterator[str]:
    """A grid for each situation, with suited hands above the diagonal."""
    yield f"{_heading(sheet)}\n{LARGEST_KEY}"
    ranks = [name[0] for name in CELL_NAMES[::14]]
    for situation in sheet.situations:
        texts = largest_texts(sheet, situation)
        yield f"\n{sheet.table.situation_name(situation)}\n " + "".join(f"{rank:>5}" for rank in ranks)
        for row, rank in enumerate(ranks):
            yield rank + "".join(f"{text or '·':>5}" for text in texts[13 * row : 13 * row + 13])


def _heading(sheet: Sheet) -> str:
    return f"{sheet_text(sheet)}   {accuracy_text(sheet)}\n{caveats_text(sheet)}"
