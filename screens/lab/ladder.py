"""The lab's list: how much of the range is on each rung, and has each draw, on one board or over all flops."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rich.text import Text

from pokertui.core.arrays import Doubles
from pokertui.core.categories.filters import Term
from pokertui.core.categories.ladder import EVERY_CATEGORY, EVERY_DRAW, EVERY_RUNG
from pokertui.core.categories.report import hands_in
from pokertui.core.errors import PokerError
from pokertui.core.lab.balance import FOLD
from pokertui.core.lab.hits import FlopHits
from pokertui.core.lab.versus import equity_of
from pokertui.core.postflop.game.spot import RIVER
from pokertui.core.ranges import Range
from pokertui.screens.lab.drawing import role_inks
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.text.bars import ink_bar, mix_bar
from pokertui.screens.text.categories import listed_title
from pokertui.screens.text.palette import LEVELS, Ink
from pokertui.screens.text.words import combos_text, percent, short_percent, wrapped
from pokertui.screens.widgets.rows import Caption, Rows

WHOLE = "whole range"


class Ladder(Rows[str]):
    def __init__(self, page: LabPage, moved: Callable[[], None]) -> None:
        super().__init__(self._category_line, moved, header=self._titles, empty=self._advice, id="ladder", title="")
        self._lab_page = page
        self.shares: dict[str, float] = {}
        self.flops: FlopHits | None = None  # while there is no board
        self._counted: object = None
        self._live = page.lab.arriving(page.lab.player)
        self._roles: Doubles | None = None

    def refill(self) -> None:
        """Empty categories are left out, unless they are kept."""
        lab, wanted = self._lab_page.lab, self.current
        self._live = lab.arriving(lab.player)
        if self._counted != (counted := (self._live, lab.board, lab.dead, lab.textures, bool(lab.chosen))):
            self._counted = counted
            self._count()
        self._roles = lab.roles() if lab.colouring else None
        rungs, draws = (
            [name for name in names if lab.chosen.share_of((name,)) or self.shares.get(name)]
            for names in (EVERY_RUNG, EVERY_DRAW if len(lab.board) < RIVER else ())
        )
        items: list[str | Caption] = [WHOLE, *rungs]
        if draws:
            items += [Caption("Draws"), *draws]
        self.index = 0
        self.fill(items if self.shares else [], lambda name: name == wanted)

    def _count(self) -> None:
        lab, weights = self._lab_page.lab, self._live.weights
        self.flops, self.shares = None, {}
        if lab.board and (weights.any() or lab.chosen):
            self.shares = {
                name: weights[hands_in([name], lab.board)].sum() / (weights.sum() or 1) for name in EVERY_CATEGORY
            }
        elif weights.any():
            with suppress(PokerError):
                self.flops = FlopHits(self._live, lab.textures, lab.dead)
                self.shares = self.flops.shares(EVERY_CATEGORY)

    def hands(self, name: str) -> Range:
        """The range's part in a category. With no board, each hand counts by how often it is in it."""
        part = self.flops.chances(Term((name,))) if self.flops else hands_in([name], self._lab_page.lab.board)
        return Range(self._live.weights * part)

    def _advice(self, width: int) -> list[Text]:
        lab, key = self._lab_page.lab, self._lab_page.key
        if not lab.canvas.weights.any():
            ways = f"{key('find')} types one, {key('presets')} chooses one, and {key('switch')} goes to the grid"
            text = f"This range is empty. Paste one in. Or {ways} to paint."
        elif not lab.board:
            text = f"No flop has these textures and misses the range. {key('filters')} changes them."
        else:
            text = "The range is left empty by the board, the dead cards or what earlier streets keep."
        return wrapped(text, width)

    def _titles(self, width: int) -> Iterator[Text]:
        if width >= 34 and not self.flops:
            equity = f"{'equity':>8}" if width >= 50 else f"{'eq':>5}"
            yield Text(f"{'combos':>7}{equity}".rjust(width), self.colours.faint)

    def _category_line(self, name: str, width: int) -> Text:
        colours, lab, found = self.colours, self._lab_page.lab, self._lab_page.found
        wide, after = 17 if width >= 56 or (self.flops and width >= 34) else 11 if width < 50 else 15, ""
        hands = self._live if name == WHOLE or self.flops else self.hands(name)
        if width >= 34 and not self.flops:
            digits, column = (1, 8) if width >= 50 else (0, 5)
            equity = "" if isinstance(found, str) else percent(equity_of(found, lab.player, hands.weights), digits)
            after = f"{combos_text(hands.weights.sum()):>7}{equity:>{column}}"
        if name == WHOLE:
            return Text.assemble(f" {name:{width - len(after) - 1}}", (after, colours.faint))
        kept, part = lab.chosen.share_of((name,)), self.shares[name]
        mark = " " if kept is None else "✓" if kept == 1 else LEVELS[min(int(8 * kept), 7)] if kept else "×"
        share = (
            f"{percent(part, 1 if part < 1 else 0):>6}" if width >= 34 or self.flops else f"{short_percent(part):>4}"
        )
        room = width - wide - len(after) - len(share) - 2
        if self._roles is not None and (roles := self._roles @ (hands.weights > 0))[:FOLD].any():
            bar = mix_bar(colours, (roles / roles.sum())[::-1].tolist(), role_inks(colours)[::-1], room)
        else:
            colour = colours.players[1 if name in EVERY_DRAW else 0]
            ink = Ink(colours.neutral if self._roles is not None or (lab.chosen and not kept) else colour, "█")
            bar = ink_bar(colours, part / (max(self.shares.values()) or 1), ink, room)
        return Text.assemble(
            (mark, f"bold {colours.good}"), f"{listed_title(name, wide):{wide}}{share} ", bar, (after, colours.faint)
        )
