"""A street of the betting tree, laid out for the kernels."""

import numpy as np

from pokertui.core.arrays import Bools, Ints
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.all_ins import round_lanes, to_whole_vectors
from pokertui.core.postflop.engine.footprint import padded, river_chunk
from pokertui.core.postflop.engine.kernels.tables import FIRST_ROW, GROUP, SPARE_ROW, ZERO_ROW, Plan
from pokertui.core.postflop.game.payoffs import LOSE, TIE, WIN, payoffs
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.tree import CHANCE, FOLD, Street


def plan_street(
    spot: Spot, street: Street, following: Street | None, locked: list[int], steered: list[int], me: int
) -> tuple[Plan, int]:
    """The plan for my pass, and the rows of scratch that it needs. Nodes that are `steered` have quotas.

    The river runs some rounds at a time, to stay in the cache. Earlier streets wait for the next card in one chunk.
    """
    rounds, played = round_lanes(spot, street)
    roots, priced = np.where(np.arange(len(rounds)) < played, street.starts[rounds], -1), rounds[played:]
    ends = np.setdiff1d(np.flatnonzero(street.kind >= CHANCE), street.starts[priced])
    per_chunk = street.rounds if following else river_chunk(played, len(ends))
    bounds = np.r_[0, roots[per_chunk:played:per_chunk], len(street.kind)]
    own, other = street.choices(me), street.choices(1 - me)

    # A node belongs to its player's last action, or else to its round's root. That has the row.
    mine, theirs = _last_action(street, own), _last_action(street, other)
    (value_row,) = _rows(bounds, np.setdiff1d(mine, street.starts[priced]))
    rewarded, counted = (
        np.intersect1d(own, np.array(steered, np.int64)),
        np.intersect1d(other, np.array(steered, np.int64)),
    )
    # The average reach is for moving the average, and for quotas. A showdown has no use for it.
    now = np.r_[other, ends, street.uncalled_folds, _actions(street, counted)]
    reach_rows = _rows(bounds, theirs[now], theirs[np.r_[other, street.exits, rewarded]])

    paid = payoffs(spot, street, np.arange(len(street.kind)), me) / (spot.pot / 100)
    first = street.first_child[own]
    facing = street.kind[first] == FOLD
    baseline = paid[:, WIN].copy()
    baseline[_actions(street, own)] = np.repeat(paid[np.where(facing, first + 1, own), WIN], street.child_count[own])
    scales = [np.where(facing, paid[first, LOSE] - baseline[first], 1), baseline[first] - baseline[mine[own]]]
    terms = np.stack([paid[:, LOSE] - paid[:, TIE], paid[:, TIE] - paid[:, WIN], paid[:, WIN] - baseline[mine]])
    met_row = np.full(len(mine), SPARE_ROW)
    # A fold is worth the reach that it meets, which its call's lane counts. With no call, it gets a lane just for that.
    uncalled = street.uncalled_folds[street.player[street.uncalled_folds] == me]
    met_row[np.where(np.isin(first, uncalled), first, first + 1)[facing]] = value_row[first[facing]]
    terms[:, uncalled] = 0

    if following:
        batches = [np.append(ends, -1)[round_lanes(spot, following)[0]]]
        batches[0][len(batches[0]) - len(uncalled) :] = uncalled
    else:  # showdowns with the same needs go together, so that few batches do work that only some lanes need
        need = np.select([terms[2] != 0, met_row != SPARE_ROW], [0, 1], 2)
        chunks = np.split(valued := np.union1d(ends, uncalled), np.searchsorted(valued, bounds[1:-1]))
        batches = [to_whole_vectors(chunk[np.argsort(need[chunk], kind="stable")]) for chunk in chunks]
    lanes = np.concatenate(batches)
    terms, met_rows = np.where(lanes >= 0, terms[:, lanes], 0), np.where(lanes >= 0, met_row[lanes], SPARE_ROW)
    by_batch = terms.reshape(3, -1, WIDTH).transpose(1, 0, 2)

    plan = Plan(
        chunks=np.column_stack(
            [
                np.searchsorted(own, bounds),
                np.searchsorted(other, bounds),
                np.cumsum([0] + [len(batch) // WIDTH for batch in batches]),
                np.minimum(np.arange(len(bounds)) * -(-per_chunk // WIDTH), padded(played) // WIDTH),
                np.searchsorted(rewarded, bounds),
                np.searchsorted(counted, bounds),
            ]
        ),
        own=_decisions(
            street,
            own,
            locked,
            [value_row[first], value_row[mine[own]], np.where(_opens(mine, own, ends), ZERO_ROW, value_row[mine[own]])],
        ),
        scales=np.column_stack(scales).astype(np.float32),
        other=_decisions(street, other, locked, list(reach_rows[:, theirs[other]])),
        routes=np.ascontiguousarray(reach_rows[:, _actions(street, other)].T),
        root_reach=np.where(roots >= 0, reach_rows.take(roots, axis=1), SPARE_ROW),
        root_values=np.where(roots >= 0, value_row[roots], ZERO_ROW),
        end_reach=np.where(lanes >= 0, reach_rows.take(theirs[lanes], axis=1), ZERO_ROW),
        end_values=np.where(np.isin(lanes, ends), value_row[mine[lanes]], SPARE_ROW),
        end_met=met_rows,
        payoffs=np.pad(by_batch, [(0, 0 if following else GROUP - 1), (0, 0), (0, 0)]).astype(np.float32, order="C"),
        needs=np.column_stack([by_batch[:, 2].any(axis=1), (met_rows != SPARE_ROW).reshape(-1, WIDTH).any(axis=1)]),
        rewarded=np.column_stack([np.searchsorted(own, rewarded), reach_rows[1, theirs[rewarded]]]),
        counted=np.searchsorted(other, counted),
    )
    return plan, int(max(value_row.max(), reach_rows.max())) + 1


def _actions(street: Street, decisions: Ints) -> Ints:
    """The children of these decisions, in order."""
    return np.flatnonzero(np.isin(street.parent, decisions))


def _last_action(street: Street, decisions: Ints) -> Ints:
    """[node] -> the nearest node at or above it that is a root, or follows one of these decisions."""
    inherits = (street.parent >= 0) & ~np.isin(street.parent, decisions)
    source = np.where(inherits, street.parent, np.arange(len(inherits)))
    while inherits[source].any():
        source = source[source]
    return source


def _rows(bounds: Ints, *layers: Ints) -> Ints:
    """[layer, node]: a row for each node that a layer lists. They are in order, and start again in each chunk."""
    listed = np.zeros((bounds[-1], len(layers)), bool)
    for layer, nodes in enumerate(layers):
        listed[nodes, layer] = True
    before = np.cumsum(listed).reshape(listed.shape) - listed
    rows = FIRST_ROW + before - np.repeat(before[bounds[:-1], :1], np.diff(bounds), axis=0)
    return np.ascontiguousarray(np.where(listed, rows, SPARE_ROW).T)


def _opens(mine: Ints, own: Ints, ends: Ints) -> Bools:
    """[my decision]: nothing has been written to its parent's row when it runs. Ends go first, then later nodes."""
    last = np.zeros(len(mine), np.int64)
    np.maximum.at(last, mine[own], own)
    opens: Bools = (last[mine[own]] == own) & ~np.isin(mine[own], mine[ends])
    return opens


def _decisions(street: Street, nodes: Ints, locked: list[int], rows: list[Ints]) -> Ints:
    counts, lock = street.child_count[nodes], np.full(len(street.kind), -1)
    lock[locked] = np.arange(len(locked))
    actions = np.cumsum(counts) - counts
    return np.column_stack([counts, actions, actions - np.arange(len(nodes)), lock[nodes], *rows])
