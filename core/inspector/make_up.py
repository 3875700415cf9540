"""What a range at a node is made of: how each category plays, and each category's part in each action."""

from pathlib import Path

import numpy as np

from pokertui.core.arrays import ratio
from pokertui.core.categories.ladder import EVERY_CATEGORY, EVERY_DRAW, PARENT_OF
from pokertui.core.categories.suit_patterns import SUIT_PATTERNS
from pokertui.core.inspector.overlays import category_figures, hand_figures, restricted
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.solution.summaries import save_table

HEADING = "category,kind,part_of,"  # how its CSV file begins


class MakeUp:
    """With a suit pattern, it is all of those hands alone. Actions are listed only if the player is to act."""

    def __init__(self, view: NodeView, player: int, suits: str = "", also: frozenset[str] = frozenset()) -> None:
        """Categories that have no hands are left out, unless they are in `also`."""
        self.view, self.player = restricted(view, player, SUIT_PATTERNS[suits]) if suits else view, player
        self.labels = [action.label for action in view.actions] if view.player == player else []
        self.whole = hand_figures(self.view, player)
        self.categories = category_figures(self.view, player, also, EVERY_CATEGORY)

    def parts(self, name: str) -> list[float]:
        """[action]: the share of the hands that take it which are in this category. NaN if none takes it."""
        each = self.categories[name]
        taking = each.share * np.nan_to_num(each.hands.frequencies)
        found: list[float] = ratio(taking, np.array(self.whole.frequencies)).tolist()
        return found

    def values(self) -> dict[str, object]:
        """For JSON."""
        categories = {
            name: {
                "kind": _kind(name),
                "part_of": PARENT_OF.get(name),
                "share": each.share,
                "combos": each.hands.combos,
                "ev": each.hands.ev,
                "equity": each.hands.equity,
                "frequencies": self._by_action(each.hands.frequencies),
            }
            for name, each in self.categories.items()
        }
        parts = {name: self.parts(name) for name in self.categories}
        return {
            "line": self.view.whole_line,
            "player": self.player,
            "payoff_unit": self.view.spot.payoff_unit,
            "re_solved": bool(self.view.origin),
            "frequencies": self._by_action(self.whole.frequencies),
            "categories": categories,
            "make_up": {
                label: {name: each[at] for name, each in parts.items()} for at, label in enumerate(self.labels)
            },
        }

    def save(self, path: Path) -> None:
        """A CSV file with a row for each category."""
        rows: list[dict[str, str | float]] = [
            {
                **{"category": name, "kind": _kind(name), "part_of": PARENT_OF.get(name, ""), "share": each.share},
                **{"combos": each.hands.combos, "ev": each.hands.ev, "equity": each.hands.equity},
                **self._by_action(each.hands.frequencies),
                **{f"part of {label}": part for label, part in self._by_action(self.parts(name)).items()},
            }
            for name, each in self.categories.items()
        ]
        save_table(path, rows)

    def _by_action(self, figures: list[float]) -> dict[str, float]:
        return dict(zip(self.labels, figures, strict=True))


def _kind(name: str) -> str:
    return "draw" if name in EVERY_DRAW else "made"
