"""Makes the table of how each rank on the board helps one hand against another. Only `make tables` runs this."""

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, disjoint
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.pushfold.showdowns import MEMBERS, board_effects_path

BOARDS = 128_000
_BLOCK = 256


def deal_board_effects(boards: int, seed: int = 0) -> Doubles:
    """[rank, first hand, second hand]: the covariance of the first's equity with the board's count of that rank."""
    random, every, firsts = np.random.default_rng(seed), np.arange(COMBO_COUNT), MEMBERS.argmax(axis=0)
    # [first hand, (times each rank's count, times 1), second combo], summed over the boards that block neither
    live_sums, net_sums = np.zeros((2, 169, 14, COMBO_COUNT))
    for _ in range(boards // _BLOCK):
        cards = random.random((_BLOCK, 52)).argsort(axis=1)[:, :5]
        counts = np.vstack([np.eye(13)[cards >> 2].sum(axis=1).T, np.ones(_BLOCK)]).astype(np.float32)
        strengths = showdown_strengths(cards, every).astype(np.float32)
        live = np.sign(strengths)  # a blocked combo has a strength of 0
        for hand, first in enumerate(firsts):
            live_counts = counts * live[:, first]
            live_sums[hand] += live_counts @ live
            net_sums[hand] += live_counts @ ((strengths[:, first, None] - strengths).clip(-1, 1) * live)
    mean_counts, mean_nets = (np.moveaxis(sums / live_sums[:, -1:], 1, 0) for sums in (live_sums, net_sums))
    by_combo = (mean_nets[:-1] - mean_nets[-1] * mean_counts[:-1]) / 2
    apart = disjoint(firsts, every)
    by_hand: Doubles = (by_combo * apart) @ MEMBERS / (apart @ MEMBERS)
    return (by_hand - by_hand.transpose(0, 2, 1)) / 2


if __name__ == "__main__":
    np.save(board_effects_path(), deal_board_effects(BOARDS).astype("<f2"))
