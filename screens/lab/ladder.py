"""The lab's list: how much of the range is on each rung, and has each draw."""

from collections.abc import Callable, Iterator

from rich.text import Text

from pokertui.core.categories.ladder import DRAWS, RUNGS
from pokertui.core.categories.report import Hit, ladder_hits
from pokertui.core.lab.versus import equity_of
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.categories import category_title
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import combos_text, percent, short_percent, wrapped
from pokertui.screens.widgets.rows import Caption, Rows

WHOLE = "whole range"


class Ladder(Rows[str]):
    def __init__(self, page: LabPage, moved: Callable[[], None]) -> None:
        super().__init__(self._category_line, moved, header=self._titles, empty=self._advice, id="ladder", title="")
        self._lab_page = page
        self.hits: dict[str, Hit] = {}

    def refill(self) -> None:
        """Empty categories are left out, unless they are kept."""
        lab, wanted = self._lab_page.lab, self.current
        live = lab.arriving(lab.player)
        self.hits = ladder_hits(live, lab.board) if lab.board and (live.weights.any() or lab.chosen) else {}
        rungs, draws = (
            [name for name in names if name in lab.chosen or (self.hits and self.hits[name].combos)]
            for names in (RUNGS, DRAWS)
        )
        items: list[str | Caption] = [WHOLE, *rungs]
        if draws:
            items += [Caption("Draws"), *draws]
        self.index = 0
        self.fill(items if self.hits else [], lambda name: name == wanted)

    def _advice(self, width: int) -> list[Text]:
        lab, key = self._lab_page.lab, self._lab_page.key
        if not lab.canvas.weights.any():
            ways = f"{key('find')} types one, {key('presets')} chooses one, and {key('switch')} goes to the grid"
            text = f"This range is empty. Paste one in. Or {ways} to paint."
        elif not lab.board:
            text = f"{key('board')} picks a board."
        else:
            text = "The range is left empty by the board, the dead cards or what earlier streets keep."
        return wrapped(text, width)

    def _titles(self, width: int) -> Iterator[Text]:
        if width >= 34:
            equity = f"{'equity':>8}" if width >= 50 else f"{'eq':>5}"
            yield Text(f"{'combos':>7}{equity}".rjust(width), self.colours.faint)

    def _category_line(self, name: str, width: int) -> Text:
        colours, lab, found, wide = self.colours, self._lab_page.lab, self._lab_page.found, 11 if width < 50 else 15
        hit = self.hits.get(name)
        hands = hit.hands if hit else lab.arriving(lab.player)
        is_kept, after = name in lab.chosen, ""
        if width >= 34:
            digits, column = (1, 8) if width >= 50 else (0, 5)
            equity = "" if isinstance(found, str) else percent(equity_of(found, lab.player, hands.weights), digits)
            after = f"{combos_text(hands.weights.sum()):>7}{equity:>{column}}"
        mark = Text("✓" if is_kept else " ", f"bold {colours.good}")
        if not hit:
            return Text.assemble(mark, f"{name:{width - len(after) - 1}}", (after, colours.faint))
        colour = colours.players[1 if name in DRAWS else 0]
        ink = Ink(colours.neutral if lab.chosen and not is_kept else colour, "█")
        most = max(each.share for each in self.hits.values()) or 1
        digits = 1 if hit.share < 1 else 0
        share = f"{percent(hit.share, digits):>6}" if width >= 34 else f"{short_percent(hit.share):>4}"
        bar = ink_bar(colours, hit.share / most, ink, width - wide - len(after) - len(share) - 2)
        return Text.assemble(mark, f"{category_title(name, wide):{wide}}{share} ", bar, (after, colours.faint))
