"""A node's figures as the protocol gives them: vectors over all 1,326 combos, with EVs counted from the root."""

import math

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.cards import COMBO_COUNT, unblocked
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.postflop.solution.nodes import NodeView, RangeView


def vector_text(values: Doubles) -> str:
    return " ".join(f"{value:.8g}" for value in values.tolist())


def all_combos(view: NodeView, player: int, values: Doubles, elsewhere: float) -> Doubles:
    """[..., the player's starting combo] -> [..., combo]."""
    spread = np.full((*values.shape[:-1], COMBO_COUNT), elsewhere, np.float64)
    spread[..., view.spot.combos[player]] = values
    return spread


def matchups(view: NodeView, player: int) -> Doubles:
    """[starting combo]: its weight, times that of the opponent's hands that can be dealt with it."""
    apart = view.solution.matchups.apart
    met: Doubles = (apart if player == OOP else apart.T) @ view.reach[1 - player]
    return view.reach[player] * met


def ev_lines(view: NodeView, player: int, invested: int) -> list[str]:
    """`invested` is the cents that the player has put in since the root."""
    evs = _every_hand(view, player).ev - invested / 100
    return [vector_text(all_combos(view, player, evs, math.nan)), _matchups_line(view, player)]


def equity_lines(view: NodeView, player: int) -> list[str]:
    equities, weights = _every_hand(view, player).equity, matchups(view, player)
    total = float(ratio(np.nan_to_num(equities) @ weights, np.array(weights.sum())))
    return [vector_text(all_combos(view, player, equities, math.nan)), _matchups_line(view, player), f"{total:.8g}"]


def global_frequency(view: NodeView, root: NodeView) -> float:
    """The chance of reaching the node, its cards included. Two hands leave four cards fewer to deal."""
    deals = math.perm(48 - len(root.board), len(view.board) - len(root.board))
    return float(matchups(view, OOP).sum() / matchups(root, OOP).sum() / deals)


def result_lines(measured: Measurement, seconds: float) -> list[str]:
    """MES is the EV of a best response. The protocol's exploitability is the mean of the two gains."""
    evs = measured.pot_share
    figures = {
        "running time": seconds,
        "EV OOP": evs[OOP],
        "EV IP": evs[IP],
        "OOP's MES": evs[OOP] + measured.gain[OOP],
        "IP's MES": evs[IP] + measured.gain[IP],
        "Exploitable for": measured.exploitability / 2,
    }
    return [f"{name}: {value:.6f}" for name, value in figures.items()]


def _matchups_line(view: NodeView, player: int) -> str:
    return vector_text(all_combos(view, player, matchups(view, player), 0))


def _every_hand(view: NodeView, player: int) -> RangeView:
    """A hand of the starting range has figures even where it never goes, so that its actions can be compared."""
    reach = list(view.reach)
    reach[player] = unblocked(view.board)[view.spot.combos[player]].astype(np.float64)
    return NodeView(view.solution, view.line, (reach[OOP], reach[IP]), view.origin).ranges[player]
