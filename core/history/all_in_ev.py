"""What an all-in was worth before the last cards came."""

from functools import cache
from itertools import combinations

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.cards import COMBO_OF
from pokertui.core.equity.preflop import preflop_wins
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.history.hand import Hand
from pokertui.core.history.replay import Result

SAMPLED_BOARDS = 10_000  # for three or more players all-in before the flop. The rest is exact


def expected_net(hand: Hand, result: Result, player: int) -> float:
    """In hundredths: each pot by the player's equity in it when the betting ended. With no all-in, the real net."""
    street = hand.moves[-1].street if hand.moves else 0
    holes = {at: hand.players[at].cards for at in result.left}
    if street == 3 or player not in holes or len(holes) < 2 or not all(holes.values()):
        return result.net[player]
    if hand.is_bomb_pot and len(hand.boards) > 1:  # each board has cards of its own before any betting
        return result.net[player]
    known = hand.board[: street + 2] if street else ()
    total = sum(pot.amount for pot in result.pots)
    if len(holes) == 2 and not known:
        mine, theirs = (COMBO_OF[holes[at]] for at in sorted(holes, key=lambda at: at != player))
        equity = (1 + preflop_wins()[mine, theirs] - preflop_wins()[theirs, mine]) / 2
        shares = [equity if len(pot.players) == 2 else pot.players == [player] for pot in result.pots]
    else:
        deck = np.setdiff1d(np.arange(52), [*known, *(card for hole in holes.values() for card in hole)])
        boards = deck[_runouts(len(deck), 5 - len(known))]
        strengths = {
            at: evaluate(np.hstack([boards, np.tile(hole + known, (len(boards), 1))])) for at, hole in holes.items()
        }
        shares = []
        for pot in result.pots:
            rivals = np.array([strengths[at] for at in pot.players])
            best = rivals.max(axis=0)
            share = ((strengths[player] == best) / (rivals == best).sum(axis=0)).mean()
            shares.append(share if player in pot.players else 0)
    # After a cash-out the file does not say what the pot would have paid, so that one is not raked.
    after_rake = 1 if hand.has_cash_out or not total else 1 + (sum(result.net) - hand.added) / total
    won = sum(share * pot.amount for share, pot in zip(shares, result.pots, strict=True))
    return float(won * after_rake - result.paid[player])


@cache
def _runouts(deck: int, cards: int) -> Ints:
    if cards < 5:
        return np.array(list(combinations(range(deck), cards)))
    return np.random.default_rng(0).random((SAMPLED_BOARDS, deck)).argsort(axis=1)[:, :cards].copy()
