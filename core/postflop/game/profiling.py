"""A spot's player profiles, as a lock at each decision that they say something about."""

from functools import cache

import numpy as np

from pokertui.core.cards import COMBO_COUNT
from pokertui.core.postflop.game.locks import Lock, Quota
from pokertui.core.postflop.game.profiles import Profile, fold_name, opening_name, raise_name
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.tree import FOLD, Tree


def profile_locks(spot: Spot, tree: Tree, street: int) -> dict[int, Lock]:
    """By node. Each holds on every runout, and has no line of its own."""
    nodes = (
        node
        for player, profile in enumerate(spot.profiles)
        if profile and street in profile.streets
        for node in tree[street].choices(player).tolist()
    )
    return {node: lock for node in nodes if (lock := profile_lock(spot, tree, street, node))}


def profile_lock(spot: Spot, tree: Tree, street: int, node: int) -> Lock | None:
    table = tree[street]
    player, children = int(table.player[node]), table.children(node)
    if not (profile := spot.profiles[player]) or len(children) < 2:
        return None
    theirs = table.invested[node, 1 - player]
    wagers = tuple(at for at, child in enumerate(children) if table.invested[child, player] > theirs)
    fold, wager = _shares(profile, spot, tree, street, node)
    quotas = [] if fold is None else [Quota("fold", (0,), fold)]
    is_facing = bool(table.kind[children[0]] == FOLD)
    if wager is not None and wagers and len(wagers) + is_facing < len(children):
        quotas.append(Quota("raise" if is_facing else "bet", wagers, min(wager, 1 - (fold or 0))))
    return _lock(player, len(children), tuple(quotas)) if quotas else None


def _shares(profile: Profile, spot: Spot, tree: Tree, street: int, node: int) -> tuple[float | None, float | None]:
    """How often the player folds here, and how often he bets or raises. None leaves it to the solver."""
    table = tree[street]
    player, number = int(table.player[node]), table.round_of(node)
    mine, theirs, base = *table.invested[node, [player, 1 - player]], table.invested[table.starts[number], 0]

    def share(name: str) -> float | None:
        return profile.tendencies.get((street, name))

    if mine > base:
        return share("fold_to_raise"), None
    if theirs > base:
        sized = share(fold_name(theirs - base, spot.pot + 2 * base))
        return share("fold_to_bet") if sized is None else sized, share(raise_name(player))
    aggressor = profile.aggressor
    if before := tree.get(street - 1):
        last = before.parent[before.exits[number]]
        aggressor = 1 - int(before.player[last]) if np.ptp(before.invested[last]) else None
    return None, share(opening_name(player, aggressor))


@cache
def _lock(player: int, actions: int, quotas: tuple[Quota, ...]) -> Lock:
    """Nodes that are alike share one."""
    return Lock((), (), (), player, np.broadcast_to(0.0, (actions, COMBO_COUNT)), overall=quotas)
