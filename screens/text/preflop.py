"""A solved preflop table in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pokertui.core.preflop.game.betting import CALL, FOLD, SHOVE
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.solution.flop_spots import has_flop
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, blinds_text
from pokertui.core.units import duration_text
from pokertui.screens.text.pushfold import stakes_text
from pokertui.screens.text.words import counted

if TYPE_CHECKING:
    from pokertui.core.preflop.fitting.checking import PotCheck
    from pokertui.core.preflop.solving import Progress


class ShownAction(NamedTuple):
    node: int
    name: str
    verb: str
    all_in: bool


def shown_actions(tree: Tree, node: int) -> list[ShownAction]:
    verbs = {FOLD: "fold", CALL: "call"}
    return [
        ShownAction(
            *(
                each,
                name := action_name(tree, each),
                "check" if name == "Check" else verbs.get(tree.verb[each], "raise"),
            ),
            bool(tree.verb[each] == SHOVE),
        )
        for each in tree.children(node)
    ]


def table_text(spot: PreflopSpot) -> str:
    """Such as `6 players, chips, rake 5% to 3 bb, cash tree`."""
    parts = [stakes_text(spot.table).removesuffix(", chips" if spot.rake.percent else "")]
    parts += [f"straddle {blinds_text(spot.straddle)}"] if spot.straddle else []
    parts += [f"rake {rake_text(spot)}"] if spot.rake.percent else []
    return ", ".join([*parts, f"{tree_text(spot)} tree"])


def rake_text(spot: PreflopSpot) -> str:
    percent, cap, without_flop = spot.rake
    return f"{percent:.4g}%" + (f" to {cap:.4g} bb" if cap else "") + (" of every pot" if without_flop else "")


def tree_text(spot: PreflopSpot) -> str:
    return "its own" if spot.template.changes or spot.nodes else spot.template.name


def accuracy_text(solution: PreflopSolution) -> str:
    table, warning = solution.spot.table, "" if solution.converged else " NOT converged"
    return f"NashConv {solution.nashconv / table.seats:.4f} {table.unit_name} a seat [measured]{warning}"


def caveats_text(solution: PreflopSolution) -> str:
    return f"Approximate: {'; '.join(solution.summary.approximations)}."


def progress_text(progress: "Progress") -> str:
    measured = "" if progress.nashconv is None else f", NashConv {progress.nashconv:.4f} a seat"
    return f"iteration {progress.iterations:,}, {duration_text(progress.seconds)}{measured}"


def solving_text(update: "str | Progress | None") -> str:
    if update is None or isinstance(update, str):
        return update or "Solving…"
    return f"Solving, about {update.share:.0%}: {progress_text(update)}"


def about_text(solution: PreflopSolution) -> str:
    summary, tree, table = solution.summary, solution.tree, solution.spot.table
    evs = ", ".join(f"{name} {ev:+z.3f}" for name, ev in zip(tree.names, summary.ev, strict=True))
    return "\n\n".join(
        [
            f"{table_text(solution.spot)}. Stacks: {', '.join(map(blinds_text, table.stacks))}.",
            f"{counted(len(tree.decisions), 'decision')}, {counted(summary.iterations, 'iteration')}. "
            f"{accuracy_text(solution)}: that is what a best response gains within the model.",
            f"EV for each hand dealt, in {table.unit_name}: {evs}.",
            caveats_text(solution),
            "`pokertui preflop FILE --check-flops 20` measures the flop model's own error at a table.",
        ]
    )


def ending_text(solution: PreflopSolution, node: int) -> str:
    """How the round has ended, in a sentence."""
    tree = solution.tree
    *others, last = (tree.names[seat] for seat in np.flatnonzero(tree.live[node]))
    if not others:
        return f"{last} takes the pot."
    names, has_chips = f"{', '.join(others)} and {last}", solution.behind(node) > 0
    if (has_chips & tree.live[node]).sum() < 2:
        return f"{names} show down."
    kind = "flop" if has_flop(solution, node) else "multiway flop"
    return f"{names} see a {kind}, for {blinds_text(solution.pot(node))} bb."


def check_lines(checks: "list[PotCheck]", unit: str) -> Iterator[str]:
    """What `check_flops` found."""
    yield f"The flop model against real solves, in {unit}. An error is the model's value less the real one."
    for check in checks:
        size = f"{check.reach:.1%} of hands, pot {blinds_text(check.pot)}"
        yield f"\n{check.name}: {size}, {counted(check.flops, 'flop')}"
        for side, name in enumerate(check.positions):
            model, error = check.model[side], check.error[side]
            sampling = f" ± {check.sampling_error[side]:.2f}" if check.flops > 1 else ""
            share = f"{error / check.pot:+z.1%} of the pot"
            yield f"  {name:6}model {model:.2f}, real {model - error:.2f}, error {error:+z.2f}{sampling} ({share})"
        sampling = f", of which sampling alone would give {check.hand_sampling_error:.2f}" if check.flops > 1 else ""
        yield f"  A hand's typical error is {check.hand_error:.2f}{sampling}."
    yield "\n± is one standard error from sampling flops and combos. The real solves have up to two sizes a street."
