"""The game and the lines that a client sets up, before it builds a tree from them."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, Cards, card_names
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.postflop.game.editing import Editing
from pokertui.core.postflop.game.edits import Totals
from pokertui.core.postflop.game.spot import PLAYER_NAMES, Spot
from pokertui.core.postflop.game.totals import LineList, longest_lines, parse_totals, totals_text, tree_lines, words_of
from pokertui.core.postflop.game.tree import Tree
from pokertui.core.postflop.spotfile.imports.pio_lines import remove_line
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.ranges import Range, format_range

_COMMANDS = {
    "board": "set_board",
    "oop_range": "set_range OOP",
    "ip_range": "set_range IP",
    "starting_pot": "set_pot",
    "effective_stack": "set_eff_stack",
}


@dataclass
class Setup:
    board: Cards = ()
    ranges: list[Range | None] = field(default_factory=lambda: [None, None])
    pot: float | None = None  # chips
    stack: float | None = None
    rake: dict[str, Any] = field(default_factory=dict)
    lines: LineList = field(default_factory=LineList)

    @classmethod
    def of_tree(cls, spot: Spot, tree: Tree) -> "Setup":
        """What would build this tree again."""
        lines = set(tree_lines(tree))
        checks = {(*line[:-1], line[-2] if len(line) > 1 else 0) for line in lines}
        rake = {"percent": spot.rake.percent, "cap": spot.rake.cap}
        listed = LineList(list(longest_lines(lines)), dict.fromkeys(sorted(checks - lines)))
        return cls(spot.board, list(spot.ranges), spot.pot / 100, spot.stack / 100, rake, listed)

    def read_line(self, words: list[str]) -> Totals:
        """It is checked now if the game is set, and in any case when the tree is built."""
        line = parse_totals(" ".join(words))
        if self.board and self.stack is not None:
            words_of(line, len(self.board), round(100 * self.stack))
        return line

    def spot(self) -> Spot:
        oop, ip = (hands and format_range(hands) for hands in self.ranges)
        values = dict(zip(_COMMANDS, [card_names(self.board) or None, oop, ip, self.pot, self.stack], strict=True))
        if missing := [_COMMANDS[key] for key, value in values.items() if value is None]:
            raise PokerError(f"the game is not set up. It still needs {', '.join(missing)}.")
        spot = spot_from(values | {"rake": self.rake}, lambda key: _COMMANDS.get(key, key))
        for line in self.lines.added:
            words_of(line, len(spot.board), spot.stack)
        editing, gone = Editing(spot, longest_lines(self.lines.added)), set[Totals]()
        for line in self.lines.removed:
            with errors_at(f"remove_line {totals_text(line)}"):
                remove_line(editing, line, gone)
        return replace(editing.spot, notes=())


def player_named(word: str) -> int:
    if word.upper() not in PLAYER_NAMES:
        raise PokerError(f"expected OOP or IP, not {quoted(word)}.")
    return PLAYER_NAMES.index(word.upper())


def vectors_from(words: list[str], count: int) -> Doubles:
    """[vector, combo], with every number from 0 to 1."""
    if len(words) != count * COMBO_COUNT:
        each = f", {COMBO_COUNT:,} for each of {count} children" if count > 1 else ""
        raise PokerError(f"expected {count * COMBO_COUNT:,} numbers{each}, not {len(words):,}.")
    try:
        values = np.array(words, np.float64)
    except ValueError as error:
        raise PokerError(f"a vector holds only numbers ({str(error)[:80]}).") from None
    if len(wrong := np.flatnonzero(~((values >= 0) & (values <= 1.001)))):
        raise PokerError(f"number {wrong[0] + 1:,} is {quoted(words[wrong[0]])}, and each must be from 0 to 1.")
    return values.clip(0, 1).reshape(count, COMBO_COUNT)
