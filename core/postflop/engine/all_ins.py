"""Pots that are all-in before the river, priced once for each turn instead of on every river in every iteration."""

from concurrent.futures import Executor

import numpy as np

from pokertui.core.arrays import Array, Floats, Ints
from pokertui.core.cards import Cards, disjoint
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.postflop.engine.boards import SlotLayout
from pokertui.core.postflop.engine.footprint import padded, prices_all_ins
from pokertui.core.postflop.engine.kernels.tables import SLOTS
from pokertui.core.postflop.game.payoffs import LOSE, TIE, WIN, payoffs
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import OOP, PLAYERS, Spot
from pokertui.core.postflop.game.tree import SHOWDOWN, Street

_RIVERS = 44  # that a turn and two hands leave
_BLOCKED = np.iinfo(np.int16).max


def round_lanes(spot: Spot, street: Street) -> tuple[Ints, int]:
    """[lane] -> a round, or -1; and how many of the first lanes are played. Priced rounds follow, in other blocks.

    The last blocks have no rounds. The street before uses them for its `uncalled_folds`.
    """
    is_priced = (street.kind[street.starts[:-1]] == SHOWDOWN) & prices_all_ins(spot)
    is_priced &= not is_priced.all()  # the river needs a round to play
    played, priced = np.flatnonzero(~is_priced), np.flatnonzero(is_priced)
    spare = np.full(padded(street.uncalled_before), -1)
    return np.concatenate([to_whole_vectors(played), to_whole_vectors(priced), spare]), len(played)


def to_whole_vectors(numbers: Ints) -> Ints:
    """Padded with -1."""
    return np.append(numbers, np.full(-len(numbers) % WIDTH, -1))


def all_in_tables(
    spot: Spot, river: Street, turns: list[Runout], layouts: tuple[SlotLayout, SlotLayout], pool: Executor
) -> list[Floats]:
    """Each player's `Stage.all_ins`. Every all-in has the same stake, so one table serves them all."""
    lanes, played = round_lanes(spot, river)
    if (lanes[padded(played) :] < 0).all():
        return [zeros(0, 0, 0)] * 2
    widths = [int(layout.hands.sizes[:, SLOTS].max()) for layout in layouts]
    tables = [zeros(len(turns), padded(widths[me]), widths[1 - me]) for me in PLAYERS]
    all_in, apart = river.starts[lanes[[padded(played)]]], disjoint(*spot.combos)
    paid = [(payoffs(spot, river, all_in, me)[0] / (spot.pot / 100) / _RIVERS).astype(np.float32) for me in PLAYERS]

    def fill_turn(board: int) -> None:
        slot_of = [layout.slot_of[board] for layout in layouts]
        orders = [np.argsort(each)[np.count_nonzero(each < 0) :] for each in slot_of]  # the live combos, by slot
        losses = _losses(spot.board + turns[board].dealt, [spot.combos[me][orders[me]] for me in PLAYERS])
        firsts = [np.unique(slot_of[me][orders[me]], return_index=True)[1] for me in PLAYERS]
        is_met = apart[orders[0]][:, orders[1]]
        for me in PLAYERS:
            beaten, tied = paid[me][LOSE] - paid[me][TIE], paid[me][TIE] - paid[me][WIN]
            worth = (beaten * losses[me] + tied * (_RIVERS - losses[1 - me])) * is_met
            # One of my twins stands for the rest, and all of the opponent's are added up.
            worth = (worth if me == OOP else worth.T)[firsts[me]]
            if len(firsts[1 - me]) < worth.shape[1]:
                worth = np.add.reduceat(worth, firsts[1 - me], axis=1)
            tables[me][board, : len(worth), : worth.shape[1]] = worth

    list(pool.map(fill_turn, range(len(turns))))
    return tables


def _losses(turn: Cards, combos: list[Ints]) -> list[Array]:
    """For each player, [OOP's combo, IP's combo]: the rivers on which it loses."""
    boards = np.array([(*turn, card) for card in range(52) if card not in turn])
    oop, ip = (showdown_strengths(boards, each) for each in combos)
    # A blocked combo has no strength, so it beats nothing. It must not be beaten either.
    oop_if_live, ip_if_live = (np.where(each > 0, each, _BLOCKED) for each in (oop, ip))
    pairs = [(oop_if_live[:, :, None], ip[:, None]), (ip_if_live[:, None], oop[:, :, None])]
    return [(loser < winner).view(np.uint8).sum(axis=0, dtype=np.uint8) for loser, winner in pairs]
