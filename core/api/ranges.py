"""Ranges and equity, for the public interface."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from pokertui.core import ranges as _ranges
from pokertui.core.api.arguments import as_text
from pokertui.core.cards import Cards, combo_name, parse_board, parse_cards
from pokertui.core.categories.report import Hit, ladder_hits, tag_hits
from pokertui.core.equity.table import SAMPLES, Equities, equities_of
from pokertui.core.errors import errors_at
from pokertui.core.inputs.values import whole
from pokertui.core.ranges.boards import check_dead, live_range


class Range:
    """Weighted hands, from text in any notation."""

    def __init__(self, text: "str | Range") -> None:
        self._hands: _ranges.Range = (
            text._hands if isinstance(text, Range) else _ranges.parse_range(as_text(text, "a range"))
        )
        for note in () if isinstance(text, Range) else self._hands.notes:
            warnings.warn(note, stacklevel=2)

    @classmethod
    def _of(cls, hands: _ranges.Range) -> Self:
        made = cls("")
        made._hands = hands
        return made

    def __str__(self) -> str:
        return _ranges.format_range(self._hands)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self._hands == other._hands

    def __hash__(self) -> int:
        return hash(self._hands)

    @property
    def combos(self) -> float:
        """How many, counted by weight."""
        return float(self._hands.weights.sum())

    @property
    def weights(self) -> dict[str, float]:
        """By combo, highest first."""
        weights = self._hands.weights
        return {combo_name(combo): float(weights[combo]) for combo in np.flatnonzero(weights)[::-1]}

    def ladder(self, board: str, *, dead: str = "") -> "dict[str, Category]":
        """Each rung, and then each draw."""
        return _categories(ladder_hits(*self._on(board, dead)))

    def tags(self, board: str, *, dead: str = "") -> "dict[str, Category]":
        return _categories(tag_hits(*self._on(board, dead)))

    def _on(self, board: str, dead: str) -> tuple[_ranges.Range, Cards]:
        check_dead(cards := parse_board(as_text(board, "board")), gone := parse_cards(as_text(dead, "dead")))
        return live_range(self._hands, cards, gone), cards


@dataclass(frozen=True)
class Category:
    combos: float
    share: float
    share_of_group: float
    range: Range


def _categories(hits: Mapping[str, Hit]) -> dict[str, Category]:
    return {
        name: Category(hit.combos, hit.share, hit.share_of_group, Range._of(hit.hands)) for name, hit in hits.items()
    }


def equity(*ranges: str | Range, board: str = "", dead: str = "", samples: int = SAMPLES, seed: int = 0) -> Equities:
    """Exact for two ranges, and sampled for more."""
    with errors_at("samples"):
        samples = whole(100, 10**12)(samples)
    with errors_at("seed"):
        seed = whole(0, 2**53)(seed)
    cards = parse_board(board) if as_text(board, "board").strip() else ()
    return equities_of(
        [Range(each)._hands for each in ranges], cards, parse_cards(as_text(dead, "dead")), samples, seed
    )
