"""A slow, plain model of the game, written from the rules. It shares no tree, evaluator or payoff with the solver."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from phevaluator import evaluate_cards

PAIRS = sorted(combinations(range(52), 2), key=lambda pair: pair[::-1])  # in the order of the 1,326


class State(NamedTuple):
    street: int
    kind: str = "decision"
    player: int = 0
    put: tuple = (0, 0)  # cents, since the root
    base: int = 0
    raises: int = 0
    leader: object = None  # who bet last on the street before, or "nobody"
    edits: tuple = ()  # pairs: the totals that lead from here to a node, and those of its actions, but for a fold


def opening(spot, street, put=0, leader=None, edits=()):
    kind = "decision" if put < spot.stack else "chance" if street < 5 else "showdown"
    return State(street, kind, 0, (put, put), put, 0, leader, edits)


def next_street(spot, state):
    return opening(spot, state.street + 1, state.put[0], state.leader, state.edits)


def bet_sizes(spot, state):
    own = {wager: sizes for (*key, wager), sizes in spot.sizings.items() if key == [state.player, state.street]}
    if state.leader == state.player:
        return own.get("barrel", own.get("bet", ()))
    if state.leader == "nobody":
        return own.get(["probe", "delayed"][state.player], own.get("bet", ()))
    return own.get("donk" if state.leader == 1 else "bet", ())


def wager_totals(spot, state):
    mine, theirs = state.put[state.player], state.put[1 - state.player]
    due, pot, totals = theirs - mine, spot.pot + mine + theirs, set()
    if theirs == spot.stack or (due and state.raises >= spot.raise_cap):
        return []
    for unit, amount in spot.sizings.get((state.player, state.street, "raise"), ()) if due else bet_sizes(spot, state):
        exact = Fraction(str(amount))
        growth = (
            (1 + 2 * (spot.stack - theirs) / (pot + due)) ** (1 / (amount or 6 - state.street)) if unit == "e" else 0
        )
        wanted = {
            "%": theirs + (pot + due) * exact / 100,
            "x": state.base + (theirs - state.base) * exact,
            "c": state.base + 100 * exact,
            "e": theirs + (pot + due) * (growth - 1) / 2,
            "a": spot.stack,
        }[unit]
        total = min(max(math.floor(wanted + Fraction(1, 2)), theirs + max(due, 1)), spot.stack)
        shove = 100 * (total - mine) >= Fraction(str(spot.allin_threshold)) * (spot.stack - mine)
        totals.add(spot.stack if shove else total)
    return sorted(totals)


def children(spot, state):
    """The states after each action, in order."""
    me, theirs = state.player, state.put[1 - state.player]
    due, end = theirs - state.put[me], "chance" if state.street < 5 else "showdown"
    if due:
        found = [state._replace(kind="fold"), state._replace(kind=end, put=(theirs, theirs), leader=1 - me)]
    else:
        found = [state._replace(kind=end, leader="nobody") if me else state._replace(player=1)]
    totals = dict(state.edits).get((), [theirs, *wager_totals(spot, state)])
    found = found if theirs in totals else found[:-1]
    for total in sorted(set(totals) - {theirs}):
        put = (total, theirs) if me == 0 else (theirs, total)
        found.append(state._replace(player=1 - me, put=put, raises=state.raises + bool(due)))
    return [
        child._replace(edits=tuple((line[1:], own) for line, own in state.edits if line[:1] == (child.put[me],)))
        for child in found
    ]


def node_counts(spot, edits=()):
    @cache
    def count(state):
        counts = Counter({state.kind: 1})
        if state.kind == "chance":
            below = count(next_street(spot, state))
            counts.update({kind: (52 - state.street) * number for kind, number in below.items()})
        elif state.kind == "decision":
            for child in children(spot, state):
                counts.update(count(child))
        return counts

    root = opening(spot, len(spot.board), edits=edits)
    return {kind: count(root)[kind] for kind in ("decision", "chance", "fold", "showdown")}


def icm(stacks, payouts):
    """Malmuth-Harville over every order of finishing. At most one seat may have bust."""
    equity, live = [0.0] * len(stacks), [seat for seat, stack in enumerate(stacks) if stack > 0]
    for order in permutations(live):
        chance = math.prod(
            stacks[seat] / sum(stacks[each] for each in order[place:]) for place, seat in enumerate(order)
        )
        for seat, prize in zip([*order, *set(range(len(stacks))) - set(live)], payouts, strict=False):
            equity[seat] += chance * prize
    return equity


class Oracle:
    """Values of a solution's strategy by plain recursion over every card, with a matrix at each terminal."""

    def __init__(self, spot, is_locked=lambda state, dealt, hand: False, edits=()):
        self.spot, self.is_locked, self.root = spot, is_locked, opening(spot, len(spot.board), edits=edits)
        self.hands = [[PAIRS[combo] for combo in combos] for combos in spot.combos]
        self.apart = np.array([[not set(a) & set(b) for b in self.hands[1]] for a in self.hands[0]])
        self.weights = [weights[combos] for weights, combos in zip(spot.weights, spot.combos, strict=True)]
        self.outcomes, self.avoids, self.worth = cache(self.outcomes), cache(self.avoids), cache(self.worth)

    def avoids(self, player, card):
        return np.array([card not in hand for hand in self.hands[player]])

    def outcomes(self, board):
        """[OOP, IP]: 1 if OOP wins, 0 for a tie, -1 if it loses. phevaluator ranks the best hand lowest."""
        oop, ip = ([0 if set(h) & set(board) else evaluate_cards(*board, *h) for h in hands] for hands in self.hands)
        return np.sign(np.array(ip) - np.array(oop)[:, None])

    def payoff(self, me, matched, share):
        """My net chips when each has put in `matched` cents and I get this share of the pot."""
        pot = (self.spot.pot + 2 * matched) / 100
        if self.spot.tournament:
            win, tie, lose = (self.worth(me, net) - self.worth(me, 0) for net in (pot / 2, 0, -pot / 2))
            return np.select([share == 1, share == 0], [win, lose], tie)
        rake = min(pot * self.spot.rake.percent / 100, self.spot.rake.cap or math.inf)
        return share * (pot - rake) - pot / 2

    def worth(self, me, net):
        """My prize equity, scaled to chips, once I have won this much from the other player."""
        stacks, seats = [cents / 100 for cents in self.spot.tournament.stacks], self.spot.tournament.seats
        stacks[seats[me]] += self.spot.pot / 200 + net
        stacks[seats[1 - me]] += self.spot.pot / 200 - net
        payouts, bounties = self.spot.tournament.payouts, self.spot.tournament.bounties
        money, heads = icm(stacks, payouts)[seats[me]], sum(bounties.heads) if bounties else 0
        if bounties:
            cash = [bounties.cash * bounties.heads[seat] * (stacks[seat] < 1e-9) for seat in seats]
            money += cash[1 - me] + stacks[seats[me]] / sum(stacks) * (heads - sum(cash))
        return money * sum(stacks) / (sum(payouts) + heads)

    def terminal(self, state, board, me, reach):
        oop_share = float(state.player) if state.kind == "fold" else (1 + self.outcomes(board)) / 2
        paid = self.payoff(me, min(state.put), 1 - oop_share if me else oop_share) * self.apart
        return reach @ paid if me else paid @ reach

    def values(self, solution, line, state, me, reach):
        """[(as played, best response), my hand]: counterfactual values against the opponent's reach."""
        board = self.spot.board + line.end.dealt
        if state.kind == "chance":
            after, total = next_street(self.spot, state), 0
            for card in set(range(52)) - set(board):
                arriving = reach * self.avoids(1 - me, card)
                total += self.values(solution, line.dealing(card, solution.tree), after, me, arriving) * self.avoids(
                    me, card
                )
            return total / (48 - len(board))
        if state.kind != "decision":
            return np.array([self.terminal(state, board, me, reach)] * 2)
        strategy, mine = solution.strategy(line.end), state.player == me
        nodes = solution.street(line.end.dealt).children(line.end.node)
        below = np.array(
            [
                self.values(
                    solution, type(line)((), line.end._replace(node=node)), child, me, reach if mine else reach * share
                )
                for node, child, share in zip(nodes, children(self.spot, state), strategy, strict=True)
            ]
        )
        if not mine:
            return below.sum(0)
        played, obedient = (below * strategy[:, None]).sum(0)
        locked = [self.is_locked(state, line.end.dealt, hand) for hand in self.hands[me]]
        return np.array([played, np.where(locked, obedient, below[:, 1].max(0))])

    def measure(self, solution, root):
        """Each player's zero-sum EV, and best-response gain."""
        deals, start = self.weights[0] @ self.apart @ self.weights[1], self.root
        played, best = np.transpose(
            [self.values(solution, root, start, me, self.weights[1 - me]) @ self.weights[me] / deals for me in (0, 1)]
        )
        return played, best - played

    def state_after(self, solution, line):
        """The state at the end of a line, and both players' reach there."""
        state, reach = self.root, list(self.weights)
        for place, step in line.steps:
            if isinstance(step, int):
                state = next_street(self.spot, state)
                reach = [reach[player] * self.avoids(player, step) for player in (0, 1)]
            else:
                index = solution.street(place.dealt).children(place.node).index(step.node)
                reach[state.player] = reach[state.player] * solution.strategy(place)[index]
                state = children(self.spot, state)[index]
        return state, reach
