"""A decision of a solved preflop table with its hand, ready to be graded."""

from pokertui.core.cards import combo_name
from pokertui.core.grading.verdict import Decision, Setting, preflop_scale
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, situation_of, table_name
from pokertui.core.ranges.classes import CELL_OF


def preflop_decision(solution: PreflopSolution, node: int, combo: int) -> Decision:
    tree, actions, hand = solution.tree, solution.tree.children(node), int(CELL_OF[combo])
    seat = int(tree.actor[node])
    return Decision(
        trainer="preflop",
        model="solver",
        spot=f"{tree.names[seat]} {situation_of(tree, node)}, {table_name(solution.spot)}",
        hand=combo_name(combo),
        actions=[action_name(tree, each) for each in actions],
        frequencies=[round(share, 3) for share in solution.strategy[actions, hand].tolist()],
        evs=[round(ev, 3) for ev in solution.evs[actions, hand].tolist()],
        unit=solution.spot.table.unit_name,
        scale=preflop_scale(solution.pot(node)),
        place={"values": solution.summary.spot, "line": tree.line(node), "hand": hand},
        error=max(solution.summary.gains[seat], 0.0),
        setting=Setting(tree.names[seat], effective_stack(solution, node), "preflop", situation_of(tree, node)),
    )


def effective_stack(solution: PreflopSolution, node: int) -> float:
    """Of the seat to act, before posting: against the last raiser, or else the deepest seat that is still in."""
    tree, stacks = solution.tree, solution.spot.table.stacks
    hero = int(tree.actor[node])
    rivals = [int(tree.raiser[node])] if tree.raises[node] else [at for at in range(len(stacks)) if tree.live[node, at]]
    return min(stacks[hero], max((stacks[at] for at in rivals if at != hero), default=stacks[hero]))
