"""A decision of a solved preflop table with its hand, ready to be graded."""

from pokertui.core.cards import combo_name
from pokertui.core.grading.verdict import Decision, preflop_scale
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, situation_of, table_name
from pokertui.core.ranges.classes import CELL_OF


def preflop_decision(solution: PreflopSolution, node: int, combo: int) -> Decision:
    tree, actions, hand = solution.tree, solution.tree.children(node), int(CELL_OF[combo])
    return Decision(
        trainer="preflop",
        model="solver",
        spot=f"{tree.names[tree.actor[node]]} {situation_of(tree, node)}, {table_name(solution.spot)}",
        hand=combo_name(combo),
        actions=[action_name(tree, each) for each in actions],
        frequencies=[round(share, 3) for share in solution.strategy[actions, hand].tolist()],
        evs=[round(ev, 3) for ev in solution.evs[actions, hand].tolist()],
        unit=solution.spot.table.unit_name,
        scale=preflop_scale(solution.pot(node)),
        place={"values": solution.summary.spot, "line": tree.line(node), "hand": hand},
    )
