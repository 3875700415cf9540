"""Dealing decisions from a solution. The opponent plays its solved strategy with the cards that it really holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from pokertui.core.cards import COMBO_CARDS, Cards, card_names, combo_name
from pokertui.core.errors import PokerError, quoted
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.grading.verdict import Decision, postflop_scale
from pokertui.core.postflop.game.lines import Line, actions_at, follow
from pokertui.core.postflop.game.spot import PLAYER_NAMES, PLAYERS, STREET_NAMES
from pokertui.core.postflop.game.tree import CHANCE, DECISION, FOLD
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solution.library import spot_name
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.ranges.choosing import chosen_hands
from pokertui.core.reports.results import ROOT, Node, Results, solution_path
from pokertui.core.reports.textures import fits
from pokertui.core.training.filters import ANY, THIS_NODE, Filters

_TRIES = 1500
_FLOP_TRIES = 8
_TURNS = 3  # of one player on one street. Drawing which turn to stop at keeps each decision's chance its reach
_TRACE = 1e-12  # of a hand that has left the solver's line, so that it still has EVs


@dataclass(frozen=True)
class PostflopDeal:
    solution: Solution
    line: Line
    hero: int
    places: tuple[int, int]  # of each player's combo, among `spot.combos`

    def combo(self, player: int) -> int:
        return int(self.solution.spot.combos[player][self.places[player]])

    def cards(self, player: int) -> Cards:
        return tuple(COMBO_CARDS[self.combo(player)].tolist())

    @property
    def board(self) -> Cards:
        return self.solution.spot.board + self.line.end.dealt

    @property
    def is_heros_turn(self) -> bool:
        street, node = self.solution.street(self.line.end.dealt), self.line.end.node
        return bool(street.kind[node] == DECISION and street.player[node] == self.hero and street.child_count[node] > 1)

    @cached_property
    def view(self) -> NodeView:
        found = view_at(self.solution, self.line)
        found.reach[self.hero][self.places[self.hero]] = max(found.reach[self.hero][self.places[self.hero]], _TRACE)
        return found.worked_out()

    @property
    def is_off_line(self) -> bool:
        """The solver hardly ever gets here with this hand, or with any, so the figures are less sure."""
        return bool(self.view.is_rare or self.view.reach[self.hero][self.places[self.hero]] <= _TRACE)

    @cached_property
    def decision(self) -> Decision:
        view, place, path = self.view, self.places[self.hero], self.solution.path
        # A report's flop goes by the report's name.
        name = spot_name(path.parent.parent if path.parent.name == "flops" else path) if path else ""
        return Decision(
            trainer="postflop",
            model="solver",
            spot=f"{name}, {card_names(self.board, '')}, {self.line or 'root'}",
            hand=combo_name(self.combo(self.hero)),
            actions=[action.label for action in view.actions],
            frequencies=view.strategy[:, place].tolist(),
            evs=view.ranges[self.hero].action_evs[:, place].tolist(),
            unit="cste chips" if view.spot.tournament else "chips",
            scale=postflop_scale(view.pot / 100),
            place={
                "file": str(path and path.absolute()),
                "line": str(self.line),
                "combo": combo_name(self.combo(self.hero)),
            },
        )

    def unseen_cards(self, count: int, random: np.random.Generator) -> Cards:
        deck = sorted(set(range(52)) - {*self.board, *self.cards(0), *self.cards(1)})
        return tuple(random.choice(deck, count, replace=False).tolist())

    def steps(self, random: np.random.Generator) -> Iterator["PostflopDeal"]:
        """This state and each later one, with both players following the solver, to the end of what is saved."""
        deal, solution = self, self.solution
        while True:
            yield deal
            street, (dealt, node) = solution.street(deal.line.end.dealt), deal.line.end
            if street.kind[node] == DECISION:
                mix = solution.strategy(deal.line.end)[:, self.places[street.player[node]]]
                action = actions_at(solution.spot, street, node)[random.choice(len(mix), p=mix / mix.sum())]
                deal = replace(deal, line=deal.line.playing(action))
            elif street.kind[node] == CHANCE and solution.holds((*dealt, 0)):
                deal = replace(deal, line=deal.line.dealing(deal.unseen_cards(1, random)[0], solution.tree))
            else:
                return

    def playing(self, action: int, random: np.random.Generator) -> "PostflopDeal":
        """The hero's next decision after this action, or else the end of the hand."""
        return replace(self, line=self.line.playing(self.view.actions[action])).at_heros_turn(random)

    def at_heros_turn(self, random: np.random.Generator) -> "PostflopDeal":
        """The hero's first decision from here on, or else the end of the hand."""
        for deal in self.steps(random):
            if deal.is_heros_turn:
                break
        deal.view  # noqa: B018 (the slow part, done here so that a thread can do it)
        return deal

    def outcome(self, random: np.random.Generator) -> tuple[Cards, str]:
        """At the end of the hand: the whole board, and who wins."""
        if self.view.kind == CHANCE:
            return self.board, "The saved streets end here."
        if self.view.kind == FOLD:
            folder = self.solution.street(self.line.end.dealt).player[self.line.steps[-1][0].node]
            return self.board, "You fold." if folder == self.hero else "Your opponent folds."
        board = self.board + self.unseen_cards(5 - len(self.board), random)
        mine, theirs = evaluate(np.array([board + self.cards(player) for player in (self.hero, 1 - self.hero)]))
        if mine == theirs:
            return board, "You split the pot."
        return board, f"You {'win' if mine > theirs else 'lose'} the showdown."


def deal_postflop(solution: Solution, start: Line, filters: Filters, random: np.random.Generator) -> PostflopDeal:
    """A decision at or after the start, with a chance in proportion to how often it arises."""
    root, spot = view_at(solution, start), solution.spot
    seats = [player for player in PLAYERS if filters.seat in (ANY, PLAYER_NAMES[player])]
    streets = [
        number
        for number in range(len(root.board), solution.header.kept + 1)
        if filters.street in (ANY, STREET_NAMES[number])
    ]
    turns = _TURNS * len(streets)
    if filters.street == THIS_NODE:
        seats, streets, turns = (
            [player for player in seats if player == root.player and len(root.actions) > 1],
            [len(root.board)],
            1,
        )
    if not seats or not streets:
        raise PokerError("No decision fits these filters: that seat or street has none here.")
    pairs = np.outer(*root.reach) * solution.matchups.apart
    chosen = [chosen_hands(filters.hand or "random")[spot.combos[hero]] for hero in seats]
    weights = np.cumsum(
        [pairs * (hands if hero else hands[:, None]) for hero, hands in zip(seats, chosen, strict=True)]
    )
    if not weights[-1]:
        raise PokerError(f"No decision fits these filters: {quoted(filters.hand or 'any hand')} never gets here.")
    for _ in range(_TRIES):
        seat, oop, ip = np.unravel_index(
            np.searchsorted(weights, random.random() * weights[-1], "right"), (len(seats), *pairs.shape)
        )
        steps = PostflopDeal(solution, start, seats[seat], (int(oop), int(ip))).steps(random)
        decisions = (deal for deal in steps if deal.is_heros_turn and len(deal.board) in streets)
        if (deal := next(islice(decisions, int(random.integers(turns)), None), None)) and (
            deal.decision.is_close or not filters.close_only
        ):
            return deal
    raise PokerError(f"No decision fits these filters, in {_TRIES:,} deals.")


def deal_from_report(results: Results, filters: Filters, random: np.random.Generator) -> PostflopDeal:
    """A flop is drawn by its chance, times that of play getting to the start on it."""
    results.read()
    flops = [each for each in results.flops if fits(each.cards, filters.textures)]
    chances = np.array(
        [each.chance * each.figures.nodes.get(filters.line or ROOT, Node(0, {})).reach for each in flops]
    )
    trouble = PokerError("No decision fits these filters: the report has no such flop yet.")
    count = min(int(np.count_nonzero(chances)), _FLOP_TRIES)
    for at in random.choice(len(flops), count, replace=False, p=chances / chances.sum()) if count else ():
        try:
            solution = open_solution(solution_path(results.folder, flops[at].board))
            return deal_postflop(solution, follow(solution.spot, solution.tree, filters.line), filters, random)
        except PokerError as error:  # the flop may block the hand that is asked for
            trouble = error
    raise trouble
