"""Dealing decisions from a solution. The opponent plays its solved strategy with the cards that it really holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_CARDS, Cards, card_names, combo_name, unblocked
from pokertui.core.errors import PokerError, quoted
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.grading.verdict import Decision, Setting, postflop_scale
from pokertui.core.postflop.game.lines import Action, Line, actions_at, follow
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
from pokertui.core.training.situations import fits_situation, situation_at
from pokertui.core.training.worth import worth_asking

_TRIES = 1500
_FLOP_TRIES = 8
_TURNS = 3  # of one player on one street. Drawing which turn to stop at keeps each decision's chance its reach
_SELDOM = 0.02  # of a whole combo. A hand that arrives less often has a strategy that is barely trained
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
        here = self.view.reach[self.hero][self.places[self.hero]] / self.solution.spot.weights[self.hero].max()
        return bool(self.view.is_rare or here < _SELDOM)

    @property
    def unit(self) -> str:
        """Of its amounts: big blinds, unless the spot does not say how large one is."""
        return "bb" if self.solution.spot.table.known_big_blind else "chips"

    def amount(self, cents: float) -> float:
        return cents / 100 / (self.solution.spot.table.known_big_blind or 1)

    def amount_text(self, cents: float) -> str:
        return f"{round(self.amount(cents), 1 if self.amount(cents) >= 1 else 2):.10g}"

    def action_name(self, action: Action) -> str:
        """As on a button, such as `Raise 7.5`."""
        if action.verb in ("fold", "check", "call"):
            return action.verb.title()
        return f"{'All-in' if action.all_in else action.verb.title()} {self.amount_text(action.total)}"

    @property
    def depth(self) -> float:
        """The effective stack before the hand, in its unit."""
        spot = self.solution.spot
        return self.amount(100 * min(stacks) if (stacks := spot.table.starting_stacks) else spot.stack + spot.pot / 2)

    @cached_property
    def decision(self) -> Decision:
        view, place, path = self.view, self.places[self.hero], self.solution.path
        position, situation = view.spot.player_names[self.hero], situation_at(self.solution, self.line)
        scale, depth = self.amount(100), self.depth if self.unit == "bb" else None
        # A report's flop goes by the report's name.
        name = spot_name(path.parent.parent if path.parent.name == "flops" else path) if path else ""
        return Decision(
            trainer="postflop",
            model="solver",
            spot=f"{position} {situation}, {card_names(self.board, '')}, {name}",
            hand=combo_name(self.combo(self.hero)),
            actions=list(map(self.action_name, view.actions)),
            frequencies=view.strategy[:, place].tolist(),
            evs=(scale * view.ranges[self.hero].action_evs[:, place]).tolist(),
            unit=f"cste {self.unit}" if view.spot.tournament else self.unit,
            scale=postflop_scale(self.amount(view.pot)),
            place={
                "file": str(path and path.absolute()),
                "line": str(self.line),
                "combo": combo_name(self.combo(self.hero)),
            },
            error=scale * self._error,
            setting=Setting(position, depth, STREET_NAMES[len(self.board)], situation),
        )

    @property
    def _error(self) -> float:
        """In chips: the solve's exploitability, or what its own mix loses at this node if that is more."""
        view, own = self.view, self.view.ranges[self.hero]
        is_bound = len(view.locked_combos) or self.solution.overall_locks(self.line.end)  # it loses on purpose
        losses = own.action_evs.max(axis=0) - (own.action_evs * view.strategy).sum(axis=0)
        at_node = 0 if is_bound else float(np.nan_to_num(own.mean(losses)))
        return max(self.solution.header.measurements[-1].exploitability, at_node)

    def with_hand_worth_asking(self, allowed: Doubles, random: np.random.Generator) -> "PostflopDeal":
        """The same decision, with another of the hero's hands that get there. `allowed` is [combo] weights."""
        view, combos = self.view, self.solution.spot.combos[self.hero]
        chances = view.reach[self.hero] * (allowed * unblocked(self.board + self.cards(1 - self.hero)))[combos]
        verbs, close = [action.verb for action in view.actions], postflop_scale(view.pot / 100).close
        weights = worth_asking(chances, view.ranges[self.hero].action_evs, view.strategy, verbs, close)
        place = int(random.choice(len(weights), p=weights / weights.sum()))
        other = replace(self, places=(self.places[0], place) if self.hero else (place, self.places[1]))
        vars(other)["view"] = view  # it is the same node, and slow to work out
        return other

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
    """A decision at or after the start, with a chance in proportion to how often it arises.

    Unless the filters ask for hands as they are dealt, the hero then gets one that is worth asking about there.
    """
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
    allowed = chosen_hands(filters.hand or "random")
    chosen = [allowed[spot.combos[hero]] for hero in seats]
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
        if filters.facing != ANY:
            decisions = (
                each for each in decisions if fits_situation(situation_at(solution, each.line), filters.facing)
            )
        if not (deal := next(islice(decisions, int(random.integers(turns)), None), None)):
            continue
        if not (filters.as_dealt or filters.close_only):
            deal = deal.with_hand_worth_asking(allowed.astype(np.float64), random)
        if deal.decision.is_close or not filters.close_only:
            return deal
    raise PokerError(f"No decision fits these filters, in {_TRIES:,} deals.")


def deal_again(solution: Solution, line: Line, combo: int, random: np.random.Generator) -> PostflopDeal:
    """At the end of this line, with this combo. The opponent gets a hand from its range there."""
    view, combos = view_at(solution, line), solution.spot.combos
    if view.player is None or len(view.actions) < 2 or combo not in combos[view.player]:
        raise PokerError("that solution no longer has this decision.")
    hero, cards = view.player, view.board + tuple(COMBO_CARDS[combo].tolist())
    chances = (view.reach[1 - hero] + _TRACE) * unblocked(cards)[combos[1 - hero]]
    mine, theirs = (
        int(np.flatnonzero(combos[hero] == combo)[0]),
        int(random.choice(len(chances), p=chances / chances.sum())),
    )
    return PostflopDeal(solution, line, hero, (theirs, mine) if hero else (mine, theirs)).at_heros_turn(random)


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
