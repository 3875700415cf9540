"""Dealing decisions from solved preflop tables. The other seats play their solved strategies with real cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_CARDS, Cards, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.grading.preflop import preflop_decision
from pokertui.core.grading.verdict import Decision, preflop_scale
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import Template, usual_template
from pokertui.core.preflop.solution.flop_spots import has_flop
from pokertui.core.preflop.solution.library import as_shipped, shipped_tables
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, situation_of
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.ranges.choosing import chosen_hands
from pokertui.core.ranges.classes import CELL_OF, cell_combos
from pokertui.core.training.filters import ANY, Filters
from pokertui.core.training.formats import FORMATS
from pokertui.core.training.worth import worth_asking

_LEAST_REACH = 1e-5
_TRIES = 200
_USUAL_DEPTH = 25


@dataclass(frozen=True)
class PreflopDeal:
    solution: PreflopSolution
    node: int
    hero: int
    combos: tuple[int, ...]  # by seat

    def cards(self, seat: int) -> Cards:
        return tuple(COMBO_CARDS[self.combos[seat]].tolist())

    @property
    def is_heros_turn(self) -> bool:
        """A locked hand has no choice."""
        tree, is_locked = self.solution.tree, self.solution.locked_hands(self.node)[CELL_OF[self.combos[self.hero]]]
        return bool(tree.actor[self.node] == self.hero and tree.child_count[self.node] > 1 and not is_locked)

    @property
    def sees_flop(self) -> bool:
        """The hero does, heads-up and with chips behind."""
        return bool(self.solution.tree.live[self.node, self.hero]) and has_flop(self.solution, self.node)

    @property
    def is_off_line(self) -> bool:
        """The solver hardly ever gets here with this hand, or with any, so the figures are less sure."""
        weight = self.solution.weights(self.node, self.hero)[CELL_OF[self.combos[self.hero]]]
        return self.solution.is_rare(self.node) or bool(weight < 0.02)

    @cached_property
    def decision(self) -> Decision:
        return preflop_decision(self.solution, self.node, self.combos[self.hero])

    def playing(self, action: int, random: np.random.Generator) -> "PreflopDeal":
        """The hero's next decision after this action, or else its fold or the end of the round."""
        tree = self.solution.tree
        deal = replace(self, node=tree.children(self.node)[action])
        while tree.child_count[deal.node] and tree.live[deal.node, self.hero] and not deal.is_heros_turn:
            actions = tree.children(deal.node)
            mix = self.solution.strategy[actions, CELL_OF[self.combos[tree.actor[deal.node]]]].astype(np.float64)
            deal = replace(deal, node=int(random.choice(actions, p=mix / mix.sum())))
        return deal

    def unseen_cards(self, count: int, random: np.random.Generator) -> Cards:
        deck = np.setdiff1d(np.arange(52), COMBO_CARDS[list(self.combos)])
        return tuple(random.choice(deck, count, replace=False).tolist())

    def outcome(self, random: np.random.Generator) -> tuple[Cards, str]:
        """Once the hero has no more choices: the board if there is a showdown, and what has happened."""
        seats = np.flatnonzero(self.solution.tree.live[self.node]).tolist()
        if self.hero not in seats or len(seats) == 1:
            return (), "You take the pot." if self.hero in seats else "You fold."
        if (self.solution.behind(self.node)[seats] > 0).sum() > 1:
            return (), "You see a flop." if self.sees_flop else "You see a multiway flop, which cannot be solved."
        board = self.unseen_cards(5, random)
        strengths = evaluate(np.array([board + self.cards(seat) for seat in seats]))
        if (best := strengths == strengths.max())[seats.index(self.hero)]:
            return board, "You have the best hand." if best.sum() == 1 else "You tie for the best hand."
        return board, f"{self.solution.tree.names[seats[int(strengths.argmax())]]} has the best hand."


def tables_for(filters: Filters) -> list[PreflopSpot]:
    """The format's tables that ship within the depths. If none does, one in the middle of them."""
    if filters.preflop_table:
        return [spot_from(filters.preflop_table)]
    game, (least, most) = FORMATS[filters.format], filters.depths or (0, np.inf)
    found = [
        spot
        for spot in shipped_tables().values()
        if game.fits(spot.table)
        and not spot.rake.percent
        and least <= min(spot.table.stacks) <= max(spot.table.stacks) <= most
        and not (filters.equal_stacks and len(set(spot.table.stacks)) > 1)
    ]
    if found:
        return found
    table = game.table(((least + most) // 2 if filters.depths else _USUAL_DEPTH,) * game.seats)
    return [as_shipped(PreflopSpot(table, Template(usual_template(table))))]


class PreflopDealer:
    def __init__(self, solutions: Sequence[PreflopSolution], filters: Filters) -> None:
        self._filters, self._hands = filters, chosen_hands(filters.hand or "random")
        self._seats = [(solution, nodes) for solution in solutions for nodes in _decisions_by_seat(solution, filters)]
        if not self._seats:
            names = solutions[0].tree.names
            cause = (
                f"the seats are {', '.join(names)}"
                if filters.position not in (ANY, *names)
                else "that seat never or hardly ever faces it, or it is locked"
            )
            raise PokerError(f"No decision fits these filters: {cause}.")

    def deal(self, random: np.random.Generator) -> PreflopDeal:
        """A table and a seat are drawn evenly, and then a decision and a hand by their chance of arising.

        Unless the filters ask for hands as they are dealt, those that are worth asking about come more often.
        """
        for _ in range(_TRIES):
            solution, nodes = self._seats[random.integers(len(self._seats))]
            node = int(random.choice(nodes, p=solution.reach[nodes] / solution.reach[nodes].sum()))
            hero = int(solution.tree.actor[node])
            chances = (solution.chances(node, hero) / np.bincount(CELL_OF))[CELL_OF] * self._hands
            chances *= _is_close(solution, node)[CELL_OF] if self._filters.close_only else 1
            chances *= 1 - solution.locked_hands(node)[CELL_OF]
            if not (self._filters.as_dealt or self._filters.close_only):
                chances = _worth(solution, node, chances, plays_on=self._filters.trainer == "hand")
            if chances.sum() > 1e-4 and (combos := _dealt(solution, node, chances, random)):
                return PreflopDeal(solution, node, hero, combos)
        raise PokerError(f"No decision fits these filters, in {_TRIES} deals.")


def deal_again(solution: PreflopSolution, node: int, hand: int, random: np.random.Generator) -> PreflopDeal:
    """At this decision, with one of the combos of this one of the 169 hands."""
    if not (combos := _dealt(solution, node, cell_combos(hand).astype(np.float64), random)):
        raise PokerError("the other seats cannot be dealt beside that hand.")
    return PreflopDeal(solution, node, int(solution.tree.actor[node]), combos)


def _worth(solution: PreflopSolution, node: int, chances: Doubles, *, plays_on: bool) -> Doubles:
    """[combo]. A hand that is to be played to the river is seldom one to fold."""
    actions = solution.tree.children(node)
    evs, mixes = (each[actions][:, CELL_OF].astype(np.float64) for each in (solution.evs, solution.strategy))
    names = [action_name(solution.tree, each) for each in actions]
    weights = worth_asking(chances, evs, mixes, names, preflop_scale(solution.pot(node)).close)
    return weights * (1 - 0.8 * mixes[0]) if plays_on and names[0] == "Fold" else weights


def _decisions_by_seat(solution: PreflopSolution, filters: Filters) -> list[list[int]]:
    tree, found = solution.tree, dict[int, list[int]]()
    for node in np.flatnonzero((tree.child_count > 1) & (solution.reach > _LEAST_REACH)).tolist():
        fits = filters.position in (ANY, tree.names[tree.actor[node]]) and filters.situation in (
            ANY,
            situation_of(tree, node),
        )
        if fits and not (solution.is_rare(node) or solution.locked_hands(node).all()):
            found.setdefault(tree.actor[node], []).append(node)
    return list(found.values())


def _is_close(solution: PreflopSolution, node: int) -> Doubles:
    second, first = np.sort(solution.evs[solution.tree.children(node)], axis=0)[-2:]
    return np.asarray(first - second < preflop_scale(solution.pot(node)).close, np.float64)


def _dealt(solution: PreflopSolution, node: int, chances: Doubles, random: np.random.Generator) -> tuple[int, ...]:
    """Each seat's combo, the hero's first and then from the narrowest range up. Empty if some range is blocked."""
    weights = [solution.weights(node, seat)[CELL_OF] for seat in range(len(solution.tree.names))]
    weights[hero := solution.tree.actor[node]] = chances
    combos: dict[int, int] = {}
    for seat in sorted(range(len(weights)), key=lambda seat: (seat != hero, weights[seat].sum())):
        if not (left := weights[seat] * unblocked(COMBO_CARDS[list(combos.values())].ravel().tolist())).any():
            return ()
        combos[seat] = int(random.choice(len(left), p=left / left.sum()))
    return tuple(combos[seat] for seat in range(len(weights)))
