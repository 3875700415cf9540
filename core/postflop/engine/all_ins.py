"""Pots that are all-in before the river, priced once for each turn instead of on every river in every iteration."""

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
    """[lane] -> a round, or -1; and how many of the first lanes are played. Priced rounds follow, in their own blocks."""
    is_priced = (street.kind[street.starts[:-1]] == SHOWDOWN) & prices_all_ins(spot)
    played, priced = np.flatnonzero(~is_priced), np.flatnonzero(is_priced)
    return np.concatenate([to_whole_vectors(played), to_whole_vectors(priced)]), len(played)


def to_whole_vectors(numbers: Ints) -> Ints:
    """Padded with -1."""
    return np.append(numbers, np.full(-len(numbers) % WIDTH, -1))


def all_in_tables(spot: Spot, river: Street, turns: list[Runout], layouts: tuple[SlotLayout, SlotLayout]) -> list[Floats]:
    """Each player's `Stage.all_ins`. Every all-in has the same stake, so one table serves them all."""
    lanes, played = round_lanes(spot, river)
    if len(lanes) == padded(played):
        return [zeros(0, 0, 0)] * 2
    widths = [int(layout.hands.sizes[:, SLOTS].max()) for layout in layouts]
    tables = [zeros(len(turns), padded(widths[me]), widths[1 - me]) for me in PLAYERS]
    apart, node = disjoint(*spot.combos), river.starts[lanes[[padded(played)]]]
    paid = [payoffs(spot, river, node, me)[0] / (spot.pot / 100) / _RIVERS for me in PLAYERS]
    for board, turn in enumerate(turns):
        losses = _losses(spot, spot.board + turn.dealt)
        slot_of = [layout.slot_of[board] for layout in layouts]
        for me in PLAYERS:
            beaten, tied = np.float32(paid[me][LOSE] - paid[me][TIE]), np.float32(paid[me][TIE] - paid[me][WIN])
            worth = (beaten * losses[me] + tied * (_RIVERS - losses[1 - me])) * apart
            _by_slot(worth.T if me == OOP else worth, slot_of[1 - me], slot_of[me], tables[me][board].T)
    return tables


def _losses(spot: Spot, board: Cards) -> list[Array]:
    """For each player, [OOP's combo, IP's combo]: the rivers on which it loses."""
    boards = np.array([(*board, card) for card in range(52) if card not in board])
    oop, ip = (showdown_strengths(boards, combos) for combos in spot.combos)
    # A blocked combo has no strength, so it beats nothing. It must not be beaten either.
    oop_if_live, ip_if_live = (np.where(each > 0, each, _BLOCKED) for each in (oop, ip))
    pairs = [(oop_if_live[:, :, None], ip[:, None]), (ip_if_live[:, None], oop[:, :, None])]
    return [(loser < winner).view(np.uint8).sum(axis=0, dtype=np.uint8) for loser, winner in pairs]


def _by_slot(worth: Floats, their_slot_of: Array, my_slot_of: Array, table: Floats) -> None:
    """From [their combo, my combo]. One of my twins stands for the rest, and all of theirs are added up."""
    slots, leaders = np.unique(my_slot_of, return_index=True)
    worth, left = worth[:, leaders[slots >= 0]], np.flatnonzero(their_slot_of >= 0)
    while len(left):
        slots, firsts = np.unique(their_slot_of[left], return_index=True)
        table[slots, : worth.shape[1]] += worth[left[firsts]]
        left = np.delete(left, firsts)
