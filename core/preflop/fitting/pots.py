"""The pots that the flop model is fitted on. The preflop solver itself gives their ranges."""

from collections.abc import Iterator, Mapping

import msgspec
import numpy as np

from pokertui.core.preflop.fitting.samples import Pot
from pokertui.core.preflop.model.flops import hand_ranks
from pokertui.core.preflop.solution.flop_spots import flop_lines, heads_up_flop
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.pushfold.showdowns import DEALT

_RAKE = {"rake": {"percent": 5, "cap": 1}}
# Without limps, and with few cold calls, the raising ranges are much wider.
_RAISE_OR_FOLD = {"tree": {"limp": "none", "cold_call": "BB"}}
# Each table's keys, and how many of its pots are drawn after 0, 1, 2 and 3 or more raises.
TABLES: tuple[tuple[Mapping[str, object], tuple[int, int, int, int]], ...] = (
    ({"stacks": [100] * 6, **_RAKE}, (1, 5, 4, 2)),
    *(({"stacks": [depth] * 6, **_RAISE_OR_FOLD}, (0, 5, 4, 2)) for depth in (200, 100, 70)),
    *(({"stacks": [depth] * 3, **_RAISE_OR_FOLD}, (0, 2, 2, 1)) for depth in (150, 100, 80, 50, 25)),
    *(({"stacks": [depth] * 8, "bb_ante": 1}, (1, 5, 2, 0)) for depth in (40, 25)),
    *(({"stacks": [depth] * 6, "bb_ante": 1, **_RAISE_OR_FOLD}, (0, 5, 2, 0)) for depth in (60, 30)),
    *(({"stacks": [depth] * 6, "bb_ante": 1}, (1, 3, 0, 0)) for depth in (20, 14, 10)),
    *(({"stacks": [depth] * 3}, (1, 2, 0, 0)) for depth in (25, 15)),
    *(({"stacks": [depth] * 2}, (1, 1, 1, 0)) for depth in (200, 100, 25, 12)),
)


def drawn_pots(solution: PreflopSolution, counts: tuple[int, ...], table: str, seed: tuple[int, int]) -> Iterator[Pot]:
    """Common pots are likelier, but only by the square root of how often they are played."""
    played = [node for node in flop_lines(solution) if solution.reach[node] > 2e-5 and not solution.is_rare(node)]
    random, nodes = np.random.default_rng(seed), np.array(played, np.int64)
    for raises, count in enumerate(counts):
        among = nodes[solution.tree.raises[nodes].clip(max=3) == raises]
        if len(among):
            weights = np.sqrt(solution.reach[among])
            for node in random.choice(among, min(count, len(among)), replace=False, p=weights / weights.sum()):
                yield pot_at(solution, int(node), table)


def varied(pot: Pot, random: np.random.Generator) -> Pot:
    """The same pot with ranges that the solver might try instead, so that the fit learns what a range's shape does.

    Each leans to its strong or its weak hands, and may gain traps or bluffs.
    """
    rank, ranges = hand_ranks(), []
    for weights in map(np.array, pot.ranges):
        width = weights @ DEALT
        within = (rank[:, None] > rank) @ (weights * DEALT) / width  # 0 for its best hand, and 1 for its worst
        weights = weights * np.exp(random.normal(0, 0.8) * (within - 0.5))
        if random.random() < 0.6:
            best = rank < random.uniform(0.005, 0.06)
            weights[best] += random.uniform(0, 0.6) * (weights.max() * (weights[best] < 0.5) - weights[best])
        if random.random() < 0.4:
            bluffs = (rank > width) & (random.random(169) < 0.3)
            weights += bluffs * min(random.uniform(0.05, 0.4) * width / max(bluffs @ DEALT, width), 1)
        ranges.append((weights / np.quantile(weights[weights > 0.1 * weights.max()], 0.8)).clip(max=1).round(3))
    return msgspec.structs.replace(pot, ranges=(ranges[0].tolist(), ranges[1].tolist()))


def pot_at(solution: PreflopSolution, node: int, table: str) -> Pot:
    flop = heads_up_flop(solution, node)
    oop, ip = ((weights / weights.max()).round(3).tolist() for weights in flop.weights)
    return Pot(
        f"{table}: {flop.name}", (oop, ip), flop.kind.spr, min(int(solution.tree.raises[node]), 3), flop.kind.raiser
    )
