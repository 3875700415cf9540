"""Actions, situations and pots in a player's own words."""

from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE, SHOVE
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree

SITUATIONS = ("first in", "v limp", "v open", "v open and call", "v 3-bet", "v squeeze", "v 4-bet", "v all-in")


def blinds_text(amount: float) -> str:
    return f"{amount:.2f}".rstrip("0").rstrip(".")


def action_name(tree: Tree, node: int) -> str:
    """Of the action that leads to the node, as on a button: Fold, Check, Limp, Call, Raise 2.5 or All-in 30."""
    if tree.verb[node] >= RAISE:
        return f"{'Raise' if tree.verb[node] == RAISE else 'All-in'} {blinds_text(tree.total(node))}"
    if tree.verb[node] == FOLD:
        return "Fold"
    is_free = tree.put[node, tree.mover[node]] == tree.put[tree.parent[node], tree.mover[node]]
    return "Check" if is_free else "Call" if tree.raises[node] else "Limp"


def action_story(tree: Tree, node: int) -> str:
    """Such as "BTN opens 2.5"."""
    total, raises = blinds_text(tree.total(node)), int(tree.raises[node])
    if tree.verb[node] == RAISE:
        first = "raises to" if _has_caller(tree, int(tree.parent[node])) else "opens"
        words = (
            f"{first if raises == 1 else 'squeezes to' if _is_squeeze(tree, node) else f'{raises + 1}-bets to'} {total}"
        )
    else:
        words = f"shoves {total}" if tree.verb[node] == SHOVE else f"{action_name(tree, node).lower()}s"
    return f"{tree.names[tree.mover[node]]} {words}"


def line_story(tree: Tree, node: int) -> str:
    """Without the folds of seats that had put in only their blinds."""
    told = [
        each for each in tree.path(node) if tree.verb[each] != FOLD or tree.latest[tree.parent[each], tree.mover[each]]
    ]
    return ", ".join(action_story(tree, each) for each in told)


def situation_of(tree: Tree, node: int) -> str:
    """One of SITUATIONS, for the seat that acts."""
    raises = [each for each in tree.path(node) if tree.verb[each] >= RAISE]
    if not raises:
        return "v limp" if _has_caller(tree, node) else "first in"
    if tree.verb[raises[-1]] == SHOVE:
        return "v all-in"
    if len(raises) == 1:
        return "v open and call" if _has_caller(tree, node) else "v open"
    return "v 4-bet" if len(raises) > 2 else "v squeeze" if _is_squeeze(tree, raises[-1]) else "v 3-bet"


def pot_type(tree: Tree, node: int) -> str:
    raises = [each for each in tree.path(node) if tree.verb[each] >= RAISE]
    if len(raises) < 2:
        return (
            "limped"
            if not raises
            else "isolated"
            if _has_caller(tree, int(tree.parent[raises[0]]))
            else "single-raised"
        )
    return "squeezed" if _is_squeeze(tree, raises[-1]) else f"{len(raises) + 1}-bet pot"


def pot_name(tree: Tree, node: int, seats: tuple[int, int]) -> str:
    """Such as "BTN v BB, single-raised". The last raiser comes first, or else the first to act."""
    first, second = sorted(seats, key=lambda seat: (seat != tree.raiser[node], seat))
    return f"{flop_position(tree, first)} v {flop_position(tree, second)}, {pot_type(tree, node)}"


def flop_position(tree: Tree, seat: int) -> str:
    """Heads-up, the small blind is better known after the flop as the button."""
    return "BTN" if len(tree.names) == 2 and not seat else tree.names[seat]


def table_name(spot: PreflopSpot) -> str:
    """Its own, or else one such as "6-max, 100 bb"."""
    seats, least, most = spot.table.seats, *map(blinds_text, (min(spot.table.stacks), max(spot.table.stacks)))
    return (
        spot.name
        or f"{'heads-up' if seats == 2 else f'{seats}-max'}, {least if least == most else f'{least}-{most}'} bb"
    )


def _has_caller(tree: Tree, node: int) -> bool:
    """Since the last raise, or if there is none since the deal."""
    while node and tree.verb[node] == FOLD:
        node = int(tree.parent[node])
    return bool(node and tree.verb[node] == CALL)


def _is_squeeze(tree: Tree, node: int) -> bool:
    return bool(tree.raises[node] == 2 and _has_caller(tree, int(tree.parent[node])))
