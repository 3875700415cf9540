"""A street of the betting tree, laid out for the kernels."""

import numpy as np

from pokertui.core.arrays import Bools, Ints
from pokertui.core.postflop.engine.tables import Plan
from pokertui.core.postflop.payoffs import LOSE, TIE, WIN, payoffs
from pokertui.core.postflop.spot import PLAYERS, Spot
from pokertui.core.postflop.tree import FOLD, SHOWDOWN, Street


def plan_street(spot: Spot, street: Street, locked: list[int], me: int) -> tuple[Plan, int]:
    """The plan for my pass, and the rows of scratch that it needs.

    The river runs eight rounds at a time, to stay in the cache. Earlier streets wait for the next card in one chunk.
    """
    per_chunk = street.rounds if len(street.exits) else 8
    bounds = np.append(street.starts[:-1:per_chunk], len(street.kind))
    chunk_of = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    row, reach_row = _rows(street, me, 1 + np.arange(len(chunk_of)) - bounds[chunk_of])

    choices = np.flatnonzero(street.child_count > 1)
    earlier_actions = np.zeros(len(row), np.int64)
    for player in PLAYERS:
        counts = street.child_count[street.choices(player)]
        earlier_actions[street.choices(player)] = np.cumsum(counts) - counts
    lock = np.full(len(row), -1)
    lock[locked] = np.arange(len(locked))
    columns = [street.player, street.child_count, row, row[street.first_child], reach_row, earlier_actions, lock]

    # Showdowns go first, so that as few batches as possible need the sweep. Node -1 pads.
    batches = [
        _in_eights(start + np.concatenate([np.flatnonzero(kinds == SHOWDOWN), np.flatnonzero(kinds == FOLD)]))
        for start, kinds in zip(bounds, np.split(street.kind, bounds[1:-1]), strict=False)
    ]
    terminals = np.concatenate(batches)
    paid = payoffs(spot, street, terminals, me) * (terminals >= 0)[:, None] / (spot.pot / 100)
    terms = np.stack([paid[:, WIN] - paid[:, TIE], paid[:, TIE] - paid[:, LOSE], paid[:, LOSE]])

    row, reach_row, exits = np.append(row, 0), np.append(reach_row, 0), _in_eights(street.exits)
    plan = Plan(
        nodes=np.column_stack(columns)[choices],
        chunks=np.column_stack(
            [
                np.searchsorted(choices, bounds),
                np.cumsum([0] + [len(batch) // 8 for batch in batches]),
                np.arange(len(bounds)) * ((per_chunk + 7) // 8),
            ]
        ),
        roots=row[_in_eights(street.starts[:-1])],
        terminal_reach=reach_row[terminals],
        terminal_rows=row[terminals],
        payoffs=np.ascontiguousarray(terms.reshape(3, -1, 8).transpose(1, 0, 2), np.float32),
        showdowns=street.kind[terminals[::8]] == SHOWDOWN,
        exit_reach=reach_row[exits],
        exit_rows=row[exits],
    )
    return plan, int(row.max()) + 1


def _rows(street: Street, me: int, own_row: Ints) -> tuple[Ints, Ints]:
    """Each node's row of values, and of reach. A forced action changes neither, and my choice leaves reach alone."""
    has_parent = street.parent >= 0
    forced = has_parent & (street.child_count[street.parent] == 1)
    mine = has_parent & (street.player[street.parent] == me)
    row = own_row[_topmost(street, forced)]
    return row, row[_topmost(street, forced | mine)]


def _topmost(street: Street, inherits: Bools) -> Ints:
    """[node] -> the nearest node at or above it that does not inherit from its parent."""
    source = np.where(inherits, street.parent, np.arange(len(inherits)))
    while inherits[source].any():
        source = source[source]
    return source


def _in_eights(nodes: Ints) -> Ints:
    return np.append(nodes, np.full(-len(nodes) % 8, -1))
