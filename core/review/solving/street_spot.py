"""The spot that one street of a heads-up hand is solved as. Amounts are hundredths of a big blind."""

from dataclasses import replace

from pokertui.core.arrays import Doubles
from pokertui.core.history.hand import BET, RAISE, Move
from pokertui.core.postflop.game.sizes import ALL_IN, Size
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, RIVER, TURN, Rake, Spot, TableContext
from pokertui.core.postflop.game.tournament import SpotTournament
from pokertui.core.ranges import Range
from pokertui.core.review.solving.played_hand import PlayedHand

TARGETS = {FLOP: 1.5, TURN: 0.5, RIVER: 0.2}  # exploitability, in percent of the pot
_MENUS = {FLOP: (33, 75), TURN: (33, 75, 125), RIVER: (33, 75, 150)}  # bets on the street that is graded
_LATER_BET, _RAISE = 72, 60
_LIKE = 1.35  # a usual size within this ratio of a played one is left out
_DEEP = 8  # pots behind, from which a flop's later streets have no raises
_MAX_STACK = 100_000


class StreetPlay:
    """One street as it was played."""

    def __init__(self, played: PlayedHand, pair: tuple[int, int], street: int) -> None:
        hand = played.hand
        self._played, self.pair, self.board = played, pair, hand.board[: street + 2]
        self.moves = {at: move for at, move in enumerate(hand.moves) if move.street == street and move.player in pair}
        self._start = played.frames[min(self.moves)]
        self.pot, self.stack = self._amount(self._start.pot), min(self._behind(at) for at in pair)

    def _amount(self, chips: int) -> int:
        return max(round(100 * chips / self._played.hand.big_blind), 1)

    def _behind(self, player: int) -> int:
        hand = self._played.hand
        capped = self._start.behind[player] - hand.players[player].stack + hand.limit_of(player)
        return min(self._amount(capped), _MAX_STACK)

    def total(self, move: int) -> int:
        """What the player has in on this street after the move, as far as the other can match it."""
        _, player, _, amount, _ = self.moves[move]
        return min(self._amount(self._played.frames[move].bets[player] + amount), self.stack)

    def spot(self, weights: tuple[Doubles, Doubles]) -> Spot:
        """It has the sizes that were played beside a few usual ones, and one size on each later street."""
        hand, street = self._played.hand, len(self.board)
        sizings, wagers = self._sizings()
        is_deep_bet = any(self.stack > self.total(at) >= 0.6 * self.stack for at in wagers)
        first, second = (hand.positions[at] for at in self.pair)
        return Spot(
            board=self.board,
            ranges=(Range(weights[0]), Range(weights[1])),
            pot=self.pot,
            stack=self.stack,
            sizings=sizings,
            allin_threshold=100 if is_deep_bet else Spot.allin_threshold,
            raise_cap=max(len(wagers), 2),
            rake=Rake(*self._played.stored.rake),
            target_exploitability=TARGETS[street],
            tournament=self._tournament(),
            name=f"{first} v {second}, hand {hand.hand_id}"[:80],
            table=TableContext(positions=(first, second)),
        )

    def _sizings(self) -> tuple[dict[tuple[int, int, str], tuple[Size, ...]], list[int]]:
        """And the moves that are bets or raises."""
        street, played, wagers = len(self.board), dict[tuple[int, str], list[Size]](), list[int]()
        for at, move in self.moves.items():
            faced = self.total(wagers[-1]) if wagers else 0
            if move.verb in (BET, RAISE) and self.total(at) > faced:
                percent = round(100 * (self.total(at) - faced) / (self.pot + 2 * faced), 3)
                size = ALL_IN if self.total(at) == self.stack else Size("%", percent)
                played.setdefault((self._side(move), ("bet", "raise", "reraise")[min(len(wagers), 2)]), []).append(size)
                wagers.append(at)
        sizings, is_deep = {}, self.stack > _DEEP * self.pot
        for side in PLAYERS:
            bets, raises = played.get((side, "bet"), []), played.get((side, "raise"), [])
            sizings[side, street, "bet"] = self._bets(side, bets)
            sizings[side, street, "raise"] = (*raises, *_unlike([_RAISE], raises)[: street > FLOP or not raises])
            # Whoever faces the last raise that was played may raise again.
            is_faced = len(wagers) > 1 and self._side(self.moves[wagers[-1]]) != side
            again = (ALL_IN,) if is_faced or street > FLOP or not is_deep else ()
            sizings[side, street, "reraise"] = tuple(dict.fromkeys((*played.get((side, "reraise"), ()), *again)))
            for later in range(street + 1, RIVER + 1):
                sizings[side, later, "bet"], sizings[side, later, "reraise"] = (Size("%", _LATER_BET),), ()
                if street > FLOP or not is_deep:
                    sizings[side, later, "raise"] = (Size("%", _RAISE),)
        return sizings, wagers

    def _bets(self, side: int, played: list[Size]) -> tuple[Size, ...]:
        """On the flop, a player who bet has one other size. So has the hero, and anybody else has only a small one."""
        usual = _unlike(_MENUS[len(self.board)], played)
        if len(self.board) > FLOP:
            return tuple(dict.fromkeys((*played, *usual, *[ALL_IN] * (self.stack <= 3 * self.pot))))
        if played:
            return *played, usual[0] if played[0] == ALL_IN or played[0].amount > 50 else usual[-1]
        return tuple(usual if self.pair[side] == self._played.hero else usual[:1])

    def _side(self, move: Move) -> int:
        return self.pair.index(move.player)

    def _tournament(self) -> SpotTournament | None:
        if not (found := self._played.tournament):
            return None
        stacks = tuple(self._amount(each) if each else 0 for each in self._start.behind)
        payouts, bounties = found.payouts, found.bounties
        if bounties and not payouts:  # every chip is worth the same, as it is where the winner takes all
            payouts = (bounties.prize_per_chip * (sum(stacks) + self.pot) / 100,)
            bounties = replace(bounties, prize_per_chip=0.0)
        return SpotTournament(payouts, found.field, bounties, stacks=stacks, seats=self.pair, pot=self.pot)


def _unlike(percents: tuple[int, ...] | list[int], played: list[Size]) -> list[Size]:
    sizes = [each.amount for each in played if each != ALL_IN]
    return [Size("%", each) for each in percents if all(max(each / size, size / each) > _LIKE for size in sizes)]
