"""One hero's pass of discounted CFR over a subtree, depth first, with a set of grids for each depth."""

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import fill, if_above, larger, load, store, summed
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.preflop.engine.kernels.ranges import find_shares, grid_at, normalise
from pokertui.core.preflop.engine.kernels.tables import (
    ACTOR,
    ACTOR_EARLIER,
    ARRIVING,
    CHANCE,
    CHILDREN,
    DEPTH,
    EARLIER,
    EFFECT,
    FIRST_CHILD,
    GRID,
    KEEP_AVERAGE,
    KEEP_NEGATIVE,
    KEEP_POSITIVE,
    KEEP_USUAL,
    LINE_CHANCE,
    LOCK,
    MOVER,
    OPPONENT_DEPTH,
    OTHERS,
    OWN,
    OWN_AT,
    PARENT,
    RANGE,
    SHARES,
    SHARES_TABLE,
    STRATEGY,
    TABLE,
    TASK,
    TOTAL,
    TOTAL_AT,
    VALUES,
    WEIGHTS,
    Layout,
    Scratch,
    ThreadTeam,
    Training,
)

_TINY = np.float32(1e-30)


@kernel
def play(layout: Layout, job: Training, team: ThreadTeam, scratch: Scratch, hero: int, task: int) -> None:
    """One task's subtree. With no task, the rest of the tree, which reads their results."""
    nodes, top = layout.nodes, 0
    for node in team.paths[task, 1 : len(team.paths[0]) if task >= 0 else 0]:
        if node:
            if layout.leaf_of[hero, node] >= 0:
                return
            _choose(layout, job, scratch, hero, top)
            _enter(layout, job, scratch, hero, node)
            top = node
    node = top
    while True:
        # Down to a node whose value is known...
        depth, leaf = nodes[node, DEPTH], layout.leaf_of[hero, node]
        if leaf >= 0:
            _pay(layout, job, scratch, leaf, depth)
        elif task < 0 <= nodes[node, TASK]:
            _copy(team.results, nodes[node, TASK] * GRID, scratch.grids, grid_at(depth, VALUES))
        else:
            _choose(layout, job, scratch, hero, node)
            node = nodes[node, FIRST_CHILD]
            _enter(layout, job, scratch, hero, node)
            continue
        # ...and up through every decision whose last action that was.
        while node != top:
            parent = nodes[node, PARENT]
            _hand_up(layout, scratch, hero, node)
            if node + 1 < nodes[parent, FIRST_CHILD] + nodes[parent, CHILDREN]:
                break
            node = parent
            _finish(layout, job, scratch, hero, node)
        if node == top:
            break
        node += 1
        _enter(layout, job, scratch, hero, node)
    if task >= 0:
        _copy(scratch.grids, grid_at(nodes[top, DEPTH], VALUES), team.results, task * GRID)


@kernel
def _choose(layout: Layout, job: Training, scratch: Scratch, hero: int, node: int) -> None:
    """1. Regret matching: the actor plays each action in proportion to its positive regret, unless it is locked."""
    row, grids, zero = layout.nodes[node], scratch.grids, fill(np.float32(0))
    depth, first, count, lock = row[DEPTH], row[FIRST_CHILD] * GRID, row[CHILDREN], row[LOCK] * GRID
    for at in range(0, GRID, WIDTH):
        total = zero
        for action in range(count):
            total = total + larger(load(job.regrets, first + action * GRID + at), fill(_TINY))
        scale = (fill(np.float32(1)) if lock < 0 else load(layout.locks, lock + at)) / total
        for action in range(count):
            share = larger(load(job.regrets, first + action * GRID + at), fill(_TINY)) * scale
            if lock >= 0:
                share = share + load(layout.locks, lock + (action + 1) * GRID + at)
            store(grids, grid_at(depth, STRATEGY + action) + at, share)
    if row[ACTOR] != hero:
        earlier, total_at, arriving = row[ACTOR_EARLIER], scratch.places[depth, TOTAL_AT], zero
        for at in range(0, GRID, WIDTH):
            others = load(grids, total_at + at) / load(grids, grid_at(earlier, EFFECT) + at)
            store(grids, grid_at(depth, OTHERS) + at, others)
            store(grids, grid_at(depth, VALUES) + at, zero)
            store(grids, grid_at(depth, WEIGHTS) + at, zero)
            arriving = arriving + others * load(grids, grid_at(earlier, RANGE) + at)
        scratch.numbers[depth, ARRIVING] = summed(arriving)


@kernel
def _enter(layout: Layout, job: Training, scratch: Scratch, hero: int, node: int) -> None:
    """2. The action that leads here narrows the hero's reach, or an opponent's range and so the cards that are left."""
    row, grids, places, numbers = layout.nodes[node], scratch.grids, scratch.places, scratch.numbers
    depth, tremble = row[DEPTH], node * GRID
    strategy = grid_at(depth - 1, STRATEGY + node - layout.nodes[row[PARENT], FIRST_CHILD])
    places[depth, TOTAL_AT], places[depth, OWN_AT] = places[depth - 1, TOTAL_AT], places[depth - 1, OWN_AT]
    if row[MOVER] == hero:
        before, places[depth, OWN_AT] = places[depth, OWN_AT], grid_at(depth, OWN)
        for at in range(0, GRID, WIDTH):
            share = load(grids, strategy + at) + load(job.trembles, tremble + at)
            store(grids, grid_at(depth, OWN) + at, load(grids, before + at) * share)
        numbers[depth, LINE_CHANCE] = numbers[depth - 1, LINE_CHANCE]
        return
    before, others = grid_at(row[EARLIER], RANGE), grid_at(depth - 1, OTHERS)
    width = chance = fill(np.float32(0))
    for at in range(0, GRID, WIDTH):
        taking = load(grids, before + at) * (load(grids, strategy + at) + load(job.trembles, tremble + at))
        store(grids, grid_at(depth, RANGE) + at, taking)
        width, chance = width + taking, chance + taking * load(grids, others + at)
    effect, power = grid_at(depth, EFFECT), layout.powers[node]
    normalise(grids, grid_at(depth, RANGE), effect, summed(width), power, layout.per_combo, scratch.held)
    places[depth, TOTAL_AT], places[depth, SHARES_TABLE] = grid_at(depth, TOTAL), -1
    for at in range(0, GRID, WIDTH):
        store(grids, grid_at(depth, TOTAL) + at, load(grids, others + at) * load(grids, effect + at))
    numbers[depth, CHANCE] = summed(chance) / numbers[depth - 1, ARRIVING]
    numbers[depth, LINE_CHANCE] = max(numbers[depth - 1, LINE_CHANCE] * numbers[depth, CHANCE], _TINY)


@kernel
def _pay(layout: Layout, job: Training, scratch: Scratch, leaf: int, depth: int) -> None:
    """3. A leaf's value is its offset, its drift, and the worth of the hero's shares against each opponent."""
    grids, value = scratch.grids, grid_at(depth, VALUES)
    _copy(job.offsets, leaf * GRID, grids, value)
    for response in range(len(layout.responses)):
        if job.drifts[leaf, response]:
            drift = fill(job.drifts[leaf, response])
            for at in range(0, GRID, WIDTH):
                store(grids, value + at, load(grids, value + at) + drift * load(layout.responses, response * GRID + at))
    for link in range(layout.first_link[leaf], layout.first_link[leaf + 1]):
        above, table, slope = layout.links[link, OPPONENT_DEPTH], layout.links[link, TABLE], fill(layout.slopes[link])
        if scratch.places[above, SHARES_TABLE] != table:
            find_shares(layout, scratch, above, table)
            scratch.places[above, SHARES_TABLE] = table
        for at in range(0, GRID, WIDTH):
            store(grids, value + at, load(grids, value + at) + slope * load(grids, grid_at(above, SHARES) + at))


@kernel
def _hand_up(layout: Layout, scratch: Scratch, hero: int, node: int) -> None:
    """4. The hero keeps each action's value. An opponent's action counts by its chance, given the hero's hand."""
    row, grids = layout.nodes[node], scratch.grids
    depth = row[DEPTH]
    value, above = grid_at(depth, VALUES), grid_at(depth - 1, VALUES)
    if row[MOVER] == hero:
        _copy(grids, value, grids, above + (node - layout.nodes[row[PARENT], FIRST_CHILD]) * GRID)
        return
    chance, weights = fill(scratch.numbers[depth, CHANCE]), grid_at(depth - 1, WEIGHTS)
    for at in range(0, GRID, WIDTH):
        weight = chance * load(grids, grid_at(depth, EFFECT) + at)
        store(grids, above + at, load(grids, above + at) + weight * load(grids, value + at))
        store(grids, weights + at, load(grids, weights + at) + weight)


@kernel
def _finish(layout: Layout, job: Training, scratch: Scratch, hero: int, node: int) -> None:
    """5. The decision's value. At the hero's, regrets and the average strategy are discounted and added to."""
    row, grids, factors, zero = layout.nodes[node], scratch.grids, job.factors[0], fill(np.float32(0))
    depth, first, count = row[DEPTH], row[FIRST_CHILD] * GRID, row[CHILDREN]
    values, strategy = grid_at(depth, VALUES), grid_at(depth, STRATEGY)
    if row[ACTOR] != hero:
        for at in range(0, GRID, WIDTH):
            store(grids, values + at, load(grids, values + at) / load(grids, grid_at(depth, WEIGHTS) + at))
        return
    # Regrets are weighted by the line's chance over what it has lately been, so a line that dies out goes on learning.
    chance = scratch.numbers[depth, LINE_CHANCE]
    job.usual[node] = usual = chance + factors[KEEP_USUAL] * (job.usual[node] - chance)
    weight, keep = fill(chance / usual), fill(factors[KEEP_AVERAGE])
    positive, negative = fill(factors[KEEP_POSITIVE]), fill(factors[KEEP_NEGATIVE])
    for at in range(0, GRID, WIDTH):
        value, own = zero, load(grids, scratch.places[depth, OWN_AT] + at)
        for action in range(0, count * GRID, GRID):
            value = value + load(grids, strategy + action + at) * load(grids, values + action + at)
        for action in range(0, count * GRID, GRID):
            regret = load(job.regrets, first + action + at) + weight * (load(grids, values + action + at) - value)
            store(job.regrets, first + action + at, regret * if_above(regret, zero, positive, negative))
            total = keep * load(job.average, first + action + at) + own * load(grids, strategy + action + at)
            store(job.average, first + action + at, total)
        store(grids, values + at, value)


@unrolled
def _copy(source: Floats, start: int, target: Floats, to: int) -> None:
    for at in range(0, GRID, WIDTH):
        store(target, to + at, load(source, start + at))
