"""A small game in sequence form, and linear programs over it. It is built from the oracle's rules alone."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from pokertui.core.postflop.game.lines import Place
from tests.oracle import Oracle, State, children, next_street


class Decision(NamedTuple):
    state: State
    place: Place
    path: tuple  # each action's place among those at its node
    arriving: tuple  # each player's sequence
    taken: list  # the actor's sequence for each action
    pairs: np.ndarray  # [OOP's hand, IP's]: the chance of those hands and this board


class SequenceForm:
    """A variable is how often one hand plays one sequence of its own actions."""

    def __init__(self, solution):
        self.solution, self.oracle = solution, Oracle(solution.spot)
        self.counts, self.hands, self.decisions, ends = [1, 1], list(map(len, self.oracle.hands)), [], []
        pairs = np.outer(*self.oracle.weights) * self.oracle.apart
        self._walk(self.oracle.root, Place((), 0), (), (0, 0), pairs / pairs.sum(), ends)
        self.payoffs = sparse.lil_array((self.counts[0] * self.hands[0], self.counts[1] * self.hands[1]))
        for (oop, ip), paid in ends:
            self.payoffs[np.ix_(self.cells(0, oop), self.cells(1, ip))] += paid
        self.payoffs = self.payoffs.tocsr()

    def cells(self, player, sequence):
        return sequence * self.hands[player] + np.arange(self.hands[player])

    def _walk(self, state, place, path, arriving, pairs, ends):
        oracle, tree = self.oracle, self.solution.tree
        board = oracle.spot.board + place.dealt
        if state.kind == "chance":
            root = tree[len(board) + 1].starts[list(tree[len(board)].exits).index(place.node)]
            for card in set(range(52)) - set(board):
                left = pairs * np.outer(oracle.avoids(0, card), oracle.avoids(1, card)) / (48 - len(board))
                self._walk(
                    next_street(oracle.spot, state), Place((*place.dealt, card), root), path, arriving, left, ends
                )
        elif state.kind == "decision":
            after, me = children(oracle.spot, state), state.player
            taken = list(range(self.counts[me], self.counts[me] + len(after)))
            self.counts[me] += len(after)
            self.decisions.append(Decision(state, place, path, arriving, taken, pairs))
            for at, (child, node) in enumerate(zip(after, tree[len(board)].children(place.node), strict=True)):
                sequences = (arriving[0], taken[at]) if me else (taken[at], arriving[1])
                self._walk(child, place._replace(node=node), (*path, at), sequences, pairs, ends)
        else:
            share = float(state.player) if state.kind == "fold" else (1 + oracle.outcomes(board)) / 2
            ends.append((arriving, pairs * oracle.payoff(0, min(state.put), share)))

    def played(self, player):
        """The solution's strategy."""
        plan = np.ones((self.counts[player], self.hands[player]))
        for each in self._own(player):
            strategy = self.solution.strategy(each.place)
            plan[each.taken] = plan[each.arriving[player]] * np.where(strategy.any(axis=0), strategy, 1 / len(strategy))
        return plan.ravel()

    def _own(self, player):
        return [each for each in self.decisions if each.state.player == player]

    def _rules(self, player, quotas):
        """Equations that a strategy obeys. `quotas(decision)` gives (actions, share, [hand] or 1) for each."""
        own, other = self._own(player), self.played(1 - player).reshape(self.counts[1 - player], -1)
        flow = sparse.lil_array((len(own) + 1, self.counts[player]))
        flow[0, 0], rows = 1, []
        for row, each in enumerate(own, 1):
            flow[row, each.taken], flow[row, each.arriving[player]] = 1, -1
            met = (each.pairs.T if player else each.pairs) @ other[each.arriving[1 - player]]
            for actions, share, among in quotas(each):
                weights = np.zeros((self.counts[player], self.hands[player]))
                weights[each.taken] = np.outer(np.isin(range(len(each.taken)), actions) - share, met * among)
                rows.append(sparse.csr_array(weights.reshape(1, -1) / (met.max() or 1)))
        matrix = sparse.vstack([sparse.kron(flow, sparse.eye_array(self.hands[player])), *rows])
        return matrix, 1.0 * (np.arange(matrix.shape[0]) < self.hands[player])

    def best_response(self, player, quotas):
        """The most that the player can win against the solution, while keeping the quotas."""
        values = -self.played(0) @ self.payoffs if player else self.payoffs @ self.played(1)
        matrix, totals = self._rules(player, quotas)
        return -_solved(-values, A_eq=matrix, b_eq=totals)

    def value(self, player, quotas):
        """The game's value to the player who keeps the quotas, against an opponent who is free."""
        (own, totals), (theirs, their_totals) = self._rules(player, quotas), self._rules(1 - player, lambda _: [])
        against = -self.payoffs if player else self.payoffs.T
        return -_solved(
            np.r_[np.zeros(own.shape[1]), -their_totals],
            A_ub=sparse.hstack([-against, theirs.T]),
            b_ub=np.zeros(against.shape[0]),
            A_eq=sparse.hstack([own, sparse.csr_array((own.shape[0], len(their_totals)))]),
            b_eq=totals,
            bounds=[(0, None)] * own.shape[1] + [(None, None)] * len(their_totals),
        )


def _solved(costs, **constraints):
    found = linprog(costs, **constraints)
    assert found.success, found.message
    return found.fun
