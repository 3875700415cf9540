"""The solver's average strategy as a solution, read out board by board with no second copy in memory."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

import numpy as np

from pokertui.core.arrays import Array, Floats
from pokertui.core.cards import Cards, disjoint
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.equity.edges import showdown_edge
from pokertui.core.postflop.engine.all_ins import round_lanes
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.census import Census
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.payoffs import WIN, payoff_bounds, payoffs
from pokertui.core.postflop.game.spot import IP, OOP, PLAYERS
from pokertui.core.postflop.game.tree import structure_digest
from pokertui.core.postflop.solution.header import Header
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.records import FULL, Record
from pokertui.core.postflop.spotfile.keys import spot_values

_SLIVER = 1e-3  # of the opponent's heaviest combo: a hand that meets less than this is valued again
_UNSTORED = 1 / FULL  # a line that no combo takes this often is lost when the strategy is stored
_NEVER = 1e-30  # of a combo's weight: 32 bits hold nothing useful below it


def snapshot(
    solver: Solver,
    census: Census,
    measurements: Sequence[Measurement],
    seconds: float,
    keep: int,
    responds: bool = False,
) -> Solution:
    """Valid until the solver iterates again. It must have been measured since it last did."""
    game, spot = solver.game, solver.game.spot
    edge = showdown_edge(spot.board, *spot.combos) * disjoint(*spot.combos)
    equity = 0.5 + 0.5 * float(game.weights[OOP] @ edge @ game.weights[IP]) / game.deals
    factors = spot.tournament.bubble_factors(spot.tournament.base).tolist() if spot.tournament else None
    header = Header(
        written_by=version("pokertui"),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        spot=spot_values(spot),
        structure=structure_digest(game.tree),
        symmetry=game.symmetry,
        nodes=census.nodes,
        kept=keep,
        storage=solver.storage,
        storage_bytes=solver.regrets.nbytes + solver.average.nbytes,
        seconds=seconds,
        equity=(equity, 1 - equity),
        bubble_factors=None
        if factors is None
        else [[None if math.isnan(each) else each for each in row] for row in factors],
        measurements=tuple(measurements),
    )
    return Solution(header, _LiveRecords(solver, responds))


class _LiveRecords:
    def __init__(self, solver: Solver, responds: bool) -> None:
        self._solver, self._game, self._responds = solver, solver.game, responds
        self._apart = disjoint(*solver.game.spot.combos).astype(np.float64)
        self._bounds = [payoff_bounds(solver.game.spot, player) for player in PLAYERS]
        self._boards = {each.dealt: at for street in solver.game.runouts.values() for at, each in enumerate(street)}

    def read(self, solution: Solution, dealt: Cards) -> Record:
        street, board, shape = len(solution.spot.board + dealt), self._boards[dealt], solution.record_shape(dealt)
        slots = [self._game.layouts[street][player].slot_of[board] for player in PLAYERS]
        oop, ip = cumulative = [
            np.empty((shape.cumulative[player], shape.combos[player]), np.uint16) for player in PLAYERS
        ]
        for player in PLAYERS:
            self._solver.exporting(street, board, player, FULL, cumulative[player])()
        oop_evs, ip_evs = (self._exit_evs(street, board, player, slots) for player in PLAYERS)
        return Record((oop, ip), (oop_evs, ip_evs))

    def _exit_evs(self, street: int, board: int, me: int, slots: list[Array]) -> Floats:
        """The calculator's counterfactual values, over the opponent's compatible reach."""
        spot, exits, live = self._game.spot, len(self._game.tree[street].exits), slots[me] >= 0
        if not exits:
            return np.zeros((0, live.sum()), np.float32)

        rounds, played = round_lanes(spot, self._game.tree[street + 1])
        lane_of = np.argsort(rounds)[-exits:]  # [exit]. The empty lanes sort first

        def by_combo(lanes: Floats, player: int) -> Array:
            rows = lanes.reshape(-1, self._game.stride, WIDTH).transpose(0, 2, 1).reshape(-1, self._game.stride)
            found: Array = rows[np.ix_(lane_of, slots[player])]  # a blocked combo reads the last slot: zero
            return found.astype(np.float64)

        reach, value, gain = self._solver.measuring.at_exits(street, board, me)
        met = by_combo(reach, 1 - me) @ (self._apart.T if me == OOP else self._apart)
        values = by_combo(value + gain if self._responds else value, me)
        # The kernels remove blocked hands by subtraction, in 32 bits, which loses a sliver that is left. Such a hand
        # meets only the opponent's lightest combos, so it is valued again against those alone.
        lanes = reach.reshape(-1, self._game.stride, WIDTH)
        is_swept = (lane_of < played)[:, None]  # the table of all-ins subtracts nothing
        is_reached = lanes.max(axis=1).reshape(-1, 1)[lane_of] > _UNSTORED
        while True:
            limits = _SLIVER * lanes.max(axis=1, keepdims=True)
            slivers = is_swept & is_reached & live & (met > _NEVER) & (met < limits.reshape(-1, 1)[lane_of])
            if not slivers.any():
                break
            lanes = np.where(lanes < limits, lanes, 0)
            again = self._solver.measuring.values_against(street, board, me, lanes.ravel())
            values[slivers] = by_combo(again, me)[slivers]
        values *= spot.pot / 100
        betting = self._game.tree[street]
        baselines = payoffs(spot, betting, betting.exits, me)[:, WIN, None]
        evs = np.divide(values + baselines * met, met, out=np.zeros_like(met), where=met > 0)
        limited: Floats = evs[:, live].clip(*self._bounds[me]).astype(np.float32)
        return limited

    def close(self) -> None:
        """The solver's memory is freed now. A solution refers to itself, so it would wait for the collector."""
        vars(self).clear()
