"""One line on every card that could fall: each card's figures, their average, and their groups."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import card_name
from pokertui.core.categories.card_groups import CARD_GROUPS, groups_of
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line, line_words
from pokertui.core.postflop.game.spot import IP, OOP, STREET_NAMES
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.postflop.solution.summaries import Summary, save_table, weighted_mean
from pokertui.core.system.machine import available_cores

HEADING = "card,groups,share,"  # how its CSV file begins
_MOST_THREADS = 4  # more would only wait for Python's lock


def starred_card(text: str) -> int:
    """The place among a line's steps of its one `*`."""
    stars = [at for at, word in enumerate(line_words(text)) if word == "*"]
    if len(stars) != 1:
        problem = "only one card can vary" if stars else "no card varies"
        raise PokerError(f"{problem}. Write * for one of them, as in check,bet:33,call,*,check.")
    return stars[0]


class RunoutReport:
    """A card's share is the chance that it is the one, given that play gets to the node. Averages weigh by that."""

    def __init__(self, view: NodeView, from_end: int = 1) -> None:
        """The view is on any one card. `from_end` is 1 to vary its line's last card, and 2 for the one before."""
        line, solution, self.view = view.line, view.solution, view
        index, before = len(line.end.dealt) - from_end, view.board[:-from_end]
        cards = [card for card in range(51, -1, -1) if card not in view.board or card == view.board[-from_end]]

        def figures_on(card: int) -> list[float]:
            here = view_at(solution, line.swapping(index, card))
            figures, weight = node_figures(here), here.ranges[OOP].weight.sum() * here.reach[IP].max()
            return [weight, *figures.ev, *figures.equity, *figures.frequencies]

        _ = solution.matchups.apart
        with ThreadPoolExecutor(min(available_cores(), _MOST_THREADS)) as pool:
            table = np.array(list(pool.map(figures_on, cards)))
        weights = table[:, 0] if table[:, 0].any() else np.ones(len(cards))
        self._shares, self._figures = weights / weights.sum(), table[:, 1:]
        self.groups_of = {card: groups_of(before, card) for card in cards}
        self.cards = {card: self._summary(np.equal(cards, card)) for card in cards}
        members = {name: np.array([name in self.groups_of[card] for card in cards]) for name in CARD_GROUPS}
        self.groups = {name: self._summary(chosen) for name, chosen in members.items() if chosen.any()}
        self.average = self._summary(np.ones(len(cards), bool))

    @staticmethod
    def check_held(solution: Solution, line: Line, from_end: int) -> None:
        """A re-solve is of one card on the first street that a small save lacks, so only a later card can vary."""
        varied = len(solution.spot.board + line.end.dealt) + 1 - from_end
        if not solution.holds(line.end.dealt) and varied <= solution.header.kept + 1:
            raise PokerError(
                f"this small save stops after the {STREET_NAMES[solution.header.kept]}, so it lacks this line on every "
                f"{STREET_NAMES[varied]}. Solve the spot again, and keep its later streets."
            )

    def _summary(self, chosen: Bools) -> Summary:
        view, shares = self.view, self._shares[chosen]
        figures = weighted_mean(self._figures[chosen], shares if shares.any() else np.ones(len(shares)))
        pot = 0 if view.spot.tournament else view.pot / 100
        return Summary.of(shares.sum(), [action.label for action in view.actions], figures, pot)

    def count_in(self, group: str) -> int:
        return sum(group in groups for groups in self.groups_of.values())

    def values(self) -> dict[str, object]:
        """For JSON."""
        return {
            "player": self.view.player,
            "payoff_unit": self.view.spot.payoff_unit,
            "re_solved": bool(self.view.origin),
            "cards": {
                card_name(card): each._asdict() | {"groups": self.groups_of[card]} for card, each in self.cards.items()
            },
            "groups": {name: each._asdict() | {"cards": self.count_in(name)} for name, each in self.groups.items()},
            "average": self.average._asdict(),
        }

    def save(self, path: Path) -> None:
        """A CSV file with a row for each card, then for each group, and then the average."""
        rows = [(card_name(card), " ".join(self.groups_of[card]), each) for card, each in self.cards.items()]
        rows += [(name, "", each) for name, each in (self.groups | {"average": self.average}).items()]
        save_table(path, ({"card": name, "groups": groups, **each.cells} for name, groups, each in rows))
