"""Preflop tables for the tests, a dealer of real cards, and the pricing of a solution by a HoldemResources export."""

import json
import zipfile
from functools import cache

import numpy as np
from phevaluator import evaluate_cards

from pokertui.core.cards import COMBO_OF
from pokertui.core.preflop.solving import solve_preflop
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF

COMBOS = np.array([6 if len(name) == 2 else 4 if name[2] == "s" else 12 for name in CELL_NAMES])


def solved_table(**keys):
    return _solved(json.dumps(keys))


@cache
def _solved(keys):
    return solve_preflop(spot_from(json.loads(keys)))


def dealt_endings(solution, deals, seed=0):
    """Real decks, [deal, card], and the ending that each reaches when every seat plays its strategy."""
    random, tree = np.random.default_rng(seed), solution.tree
    decks = random.random((deals, 52), np.float32).argsort(axis=1)
    hands = CELL_OF[COMBO_OF[decks[:, 5:25:2], decks[:, 6:25:2]]]
    nodes = np.zeros(deals, np.int64)
    while (acting := np.flatnonzero(tree.child_count[nodes])).size:
        hand, luck, first = (
            hands[acting, tree.actor[nodes[acting]]],
            random.random(len(acting)),
            tree.first_child[nodes[acting]],
        )
        last, nodes[acting] = first + tree.child_count[nodes[acting]] - 1, first
        for _ in range(tree.child_count.max() - 1):
            luck -= solution.strategy[nodes[acting], hand]
            nodes[acting] += (luck > 0) & (nodes[acting] < last)
    return decks, nodes


def chips_won(solution, deck, node):
    """[seat], by a showdown of real cards, one layer of the pot at a time. No rake is taken."""
    put, live = solution.tree.put[node], np.flatnonzero(solution.tree.live[node])
    won, floor, dead = -put - solution.spot.table.dead, 0, solution.spot.table.dead.sum()
    ranks = {
        seat: evaluate_cards(*deck[:5].tolist(), *deck[5 + 2 * seat :][:2].tolist()) if len(live) > 1 else 0
        for seat in live
    }
    for level in sorted(set(put[live])):
        rivals = [seat for seat in live if put[seat] >= level]
        winners = [seat for seat in rivals if ranks[seat] == min(ranks[each] for each in rivals)]
        won[winners] += ((put.clip(floor, level) - floor).sum() + dead) / len(winners)
        floor, dead = level, 0
    return won


def against_export(solution, path):
    """Each seat's opening width, ours and the export's; and by raises so far, what our play loses by its EVs."""
    with zipfile.ZipFile(path) as archive:
        files = {
            int(name[6:-5]): json.loads(archive.read(name))
            for name in archive.namelist()
            if name.endswith(".json") and "/" in name
        }
    tree, widths, losses = solution.tree, [], {}

    def walk(theirs, node, reach):
        node, hands = tree.past_forced(node), [theirs["hands"][name] for name in CELL_NAMES]
        if not (weights := COMBOS * [hand["weight"] for hand in hands]).any():
            return
        weights /= weights.sum()
        played, evs = (np.array([hand[key] for hand in hands]).T for key in ("played", "evs"))
        ours = solution.strategy[tree.children(node)]
        losses.setdefault(int(tree.raises[node]), []).append(
            (weights @ (evs.max(axis=0) - (ours * evs).sum(axis=0)), reach)
        )
        if not tree.raises[node]:
            widths.append((100 * ours[-1] @ weights, 100 * played[-1] @ weights))
        for action, child, share in zip(theirs["actions"], tree.children(node), played @ weights, strict=True):
            if "node" in action:
                walk(files[action["node"]], child, reach * share)

    walk(files[0], 0, 1)
    return np.array(widths), {
        raises: np.average(*np.array(rows).T[:1], weights=np.array(rows)[:, 1]) for raises, rows in losses.items()
    }
