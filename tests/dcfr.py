"""Discounted CFR as it is written down: recursion over every card, in doubles, with a sum for every action."""

import numpy as np

from tests.oracle import Oracle, children, next_street, opening


class SlowSolver(Oracle):
    def __init__(self, spot):
        super().__init__(spot)
        self.regrets, self.sums, self.done = {}, {}, 0
        # With optimism, a test supplies each forecast as it was rounded, and checks it against the advantage.
        self.forecasts, self.next_forecasts, self.advantages = {}, {}, {}

    def matched(self, regrets):
        """No action is quite ruled out, so that the opponent still learns an answer to each."""
        weights = regrets.astype(float).clip(1e-18 * self.spot.pot / 100)
        return weights / weights.sum(axis=0)

    def update(self, me):
        """One player's pass. A path is the place of each action among its siblings, and each card."""

        def walk(state, board, path, reach):
            if state.kind == "chance":
                after = next_street(self.spot, state)
                return sum(
                    walk(after, (*board, card), (*path, card), reach * self.avoids(1 - me, card))
                    * self.avoids(me, card)
                    for card in set(range(52)) - set(board)
                ) / (48 - len(board))
            if state.kind != "decision":
                return self.terminal(state, board, me, reach)
            after = children(self.spot, state)

            def below(reaches):
                return np.array([walk(child, board, (*path, at), reaches[at]) for at, child in enumerate(after)])

            return self.train(path, (len(after), len(self.hands[state.player])), state.player == me, reach, below)

        return walk(opening(self.spot, len(self.spot.board)), self.spot.board, (), self.weights[1 - me])

    def train(self, path, shape, is_mine, reach, below):
        schedule, t, regrets = self.spot.schedule, self.done, self.regrets.get(path, np.zeros(shape))
        strategy = self.matched(regrets + self.forecasts.get(path, 0))
        regrets = regrets.clip(0) if schedule.regret_floor else regrets
        if not is_mine:
            self.sums[path] = self.sums.get(path, 0) * (t / (t + 1)) ** schedule.gamma + reach * strategy
            return below(reach * strategy).sum(axis=0)
        values = below([reach] * shape[0])
        current = (strategy * values).sum(axis=0)
        positive, negative = (t**power / (t**power + 1) for power in (schedule.alpha, schedule.beta))
        regrets = regrets * np.where(regrets > 0, positive, negative) + values - current
        self.regrets[path], self.advantages[path] = regrets, values - current
        self.forecasts[path] = self.next_forecasts.get(path, 0)
        updated = self.matched(regrets + self.forecasts[path])
        return current + schedule.blend * ((updated * values).sum(axis=0) - current)
