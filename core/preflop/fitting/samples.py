"""One pot solved on one flop, reduced to what the flop model is fitted on."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.cards import COMBO_COUNT, Cards, card_names
from pokertui.core.postflop.game.lines import Line, Place
from pokertui.core.postflop.game.spot import FLOP, IP, OOP, PLAYERS, RIVER
from pokertui.core.postflop.game.tree import CHANCE, DECISION
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.fitting.thinning import thinned
from pokertui.core.preflop.model.flops import MIDDLE_STAKE, PotKind, blend
from pokertui.core.preflop.solution.flop_spots import random_flop
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.ranges import Range, format_range
from pokertui.core.ranges.classes import CELL_OF

TARGET = 3.0  # percent of the pot
_TURNS, _RIVERS = 6, 2  # runouts that the spread is followed down


class Pot(msgspec.Struct, frozen=True):
    """Two ranges that see a flop."""

    name: str
    ranges: tuple[list[float], list[float]]  # OOP's and IP's [hand] weights
    spr: float  # the stack behind, over the pot
    raises: int
    raiser: int | None  # the last one: OOP, IP, or None for neither

    def blend(self, side: int = 1) -> Doubles:
        """[term]: the weights of the model's tables."""
        return blend(PotKind(self.spr, self.raiser), DEALT * self.ranges, side)


class Sample(NamedTuple):
    """Arrays are [player, combo], and NaN for a combo that was not solved."""

    flop: Cards
    weights: Floats
    shares: Floats  # of the pot
    middle: Floats  # the chance of staking MIDDLE_STAKE of the stack, in a spread that also has nothing and all of it
    all_in: Floats  # the chance of staking all of it


def sample_bytes(sample: Sample) -> bytes:
    np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **sample._asdict())
    return buffer.getvalue()


def read_sample(path: Path) -> Sample:
    with np.load(path, allow_pickle=False) as stored:
        return Sample(tuple(stored["flop"].tolist()), *(stored[name] for name in Sample._fields[1:]))


def fitting_tree(spr: float, raiser: int | None) -> dict[str, object]:
    """A spot's keys for the smallest tree that prices strong and weak hands as a full one does.

    That takes a small and a large bet on each street, and a re-raise. With less, the nuts win too little and the
    weakest hands too much. The deepest pots have one size, for speed. Nobody leads into the raiser on the flop.
    """
    first = {"bet": "45" if spr > 26 else "25, 75", "raise": "55"}
    if spr > 26:
        turn, river = {"bet": "110", "raise": "70"}, {"bet": "130", "raise": "150"}
    elif spr > 6:
        turn, river = {"bet": "45, 130", "raise": "70"}, {"bet": "60, 160", "raise": "100"}
    else:
        turn, river = {"bet": "30, 75", "raise": "a"}, {"bet": "40, a", "raise": "a"}
    oop = first if raiser != IP or spr < 3 else {"raise": "55"}
    sizings = {"ip": {"flop": first}, "oop": {"flop": oop}, "turn": turn, "river": river | {"reraise": "a"}}
    return {"sizings": sizings, "raise_cap": 2, "allin_threshold": 50, "target_exploitability": TARGET}


def random_deal(ranges: Doubles, random: np.random.Generator) -> dict[str, object]:
    """A spot's keys for a random flop, and for a random part of each of these [player, hand] ranges."""
    flop = random_flop(random)
    oop, ip = (format_range(Range(each.round(5))) for each in thinned(ranges[:, CELL_OF], flop, random))
    return {"board": card_names(flop), "oop_range": oop, "ip_range": ip}


def solve_sample(pot: Pot, seed: Sequence[int]) -> Sample:
    random = np.random.default_rng(seed)
    chips = {"starting_pot": 100, "effective_stack": round(100 * pot.spr, 2)}
    spot = spot_from(random_deal(np.array(pot.ranges), random) | chips | fitting_tree(pot.spr, pot.raiser))
    with Session(spot, 1).start().run().solution() as solution:
        return sample_of(solution, _stakes(solution, random))


def sample_of(solution: Solution, stakes: list[Doubles] | None = None) -> Sample:
    spot, found = solution.spot, np.full((4, 2, COMBO_COUNT), np.nan, np.float32)
    for player, hands in zip(PLAYERS, view_at(solution, Line()).ranges, strict=True):
        found[:2, player, spot.combos[player]] = hands.reach, hands.ev * 100 / spot.pot
        found[2:, player, spot.combos[player]] = stakes[player] if stakes else 0
    return Sample(spot.board, *found)


def _stakes(solution: Solution, random: np.random.Generator) -> list[Doubles]:
    """For each player, [(middle, all-in), combo]: how the chips that it wins or loses are spread, on some runouts.

    Each real stake is shared between the two levels beside it, in the way that keeps its square.
    """
    spot = solution.spot
    levels = (spot.pot / 2 + spot.stack * np.array([0, MIDDLE_STAKE, 1])) ** 2
    apart = solution.matchups.apart
    totals = [np.zeros((3, len(combos))) for combos in spot.combos]

    def play(dealt: Cards, arriving: Doubles | list[Doubles], chance: float) -> None:
        """`arriving` is each player's [round, combo] reach."""
        street = solution.street(dealt)
        reach = [np.zeros((len(street.kind), len(combos))) for combos in spot.combos]
        for player in PLAYERS:
            reach[player][street.starts[:-1]] = arriving[player]
        for node in np.flatnonzero(street.kind == DECISION).tolist():
            children, actor = street.children(node), street.player[node]
            reach[actor][children] = reach[actor][node] * solution.strategy(Place(dealt, node))
            reach[1 - actor][children] = reach[1 - actor][node]
        ends = np.flatnonzero((street.kind != DECISION) & (street.kind != CHANCE))
        stakes = (spot.pot / 2 + street.invested[ends].min(axis=1)) ** 2
        shared = np.array([np.interp(stakes, levels, row) for row in np.eye(3)])
        for player, facing in ((OOP, apart.T), (IP, apart)):
            totals[player] += chance * shared @ (reach[player][ends] * (reach[1 - player][ends] @ facing))
        if len(dealt) < RIVER - FLOP:
            count, deck = (_RIVERS if dealt else _TURNS), np.setdiff1d(np.arange(52), spot.board + dealt)
            for card in random.choice(deck, count, replace=False).tolist():
                live = [np.isin(spot.combos[each], solution.live_combos((card,), each)) for each in PLAYERS]
                onward = [reach[each][street.exits] * live[each] for each in PLAYERS]
                play((*dealt, card), onward, chance / count * len(deck) / (len(deck) - 4))

    play((), [weights[combos] for weights, combos in zip(spot.weights, spot.combos, strict=True)], 1.0)
    return [each[1:] / each.sum(axis=0) for each in totals]
