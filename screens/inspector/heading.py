"""The two lines above a node: the board and stakes, and the line that leads there, with every warning."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.inspector.study import Study
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.game.tree import CHANCE, FOLD
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.units import chips_text
from pokertui.screens.text.locks import overall_text, profiles_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.solve_report import accuracy_text
from pokertui.screens.text.words import action_name, clickable, counted, joined, spread


def heading_lines(palette: Palette, study: Study, width: int, pending: int = 0) -> Iterator[Text]:
    """The stakes, and then the line with its warnings. `pending` is the number of pending locks."""
    view, spot = study.view, study.spot
    accuracy = Text(f"{accuracy_text(view.solution)} ", palette.faint)
    facts: list[Text | str] = [
        palette.cards(view.board),
        Text.assemble(("pot ", palette.faint), chips_text(view.pot)),
        Text.assemble(
            ("stack ", palette.faint), chips_text(min(view.stacks) if view.player is None else view.stacks[view.player])
        ),
        Text(study.name, "bold"),
        odds_text(palette, view),
        study.spot.name,
        Text(f"rake {spot.rake.percent:g}%" if spot.rake.percent else "", palette.faint),
        Text(spot.table.preflop_action or "", palette.faint),
    ]
    if width < 110:
        accuracy.plain = accuracy.plain.replace("exploitability", "expl.")
    essentials = Text.assemble(" ", Text("  ").join(map(Text.assemble, facts[:4])), "  ")
    more = joined(facts[4:], width - accuracy.cell_len - essentials.cell_len - 1)
    essentials.rstrip_end(0 if not more else len(essentials))
    yield spread(Text.assemble(essentials, more), accuracy, width)
    flags = list(warnings(view))
    if pending:
        flags.append(f"{counted(pending, 'lock')} pending")
    tags = Text(" ").join(Text(f"[{each}]", f"bold {palette.accent}") for each in flags)
    yield spread(
        Text.assemble(" ", breadcrumb(palette, study, width - tags.cell_len - 3)), Text.assemble(tags, " "), width
    )


def odds_text(palette: Palette, view: NodeView) -> Text:
    """What it costs to call, and the share of the pot that this is. Under ICM more equity than that is needed."""
    if not (owed := max(view.stacks) - min(view.stacks)) or view.player is None:
        return Text()
    return Text.assemble(("to call ", palette.faint), f"{chips_text(owed)} ({owed / (view.pot + owed):.0%})")


def warnings(view: NodeView) -> Iterator[str]:
    """Short labels for whatever qualifies this node's figures, such as `not converged` or `ICM`."""
    if view.origin:
        yield "re-solved"
    if not view.solution.converged:
        yield "not converged"
    if view.is_rare:
        yield "rare line"
    if view.spot.tournament:
        yield "ICM"
    if len(view.locked_combos):
        yield "locked"
    elif view.player is not None and (locks := view.solution.overall_locks(view.line.end)):
        yield (
            f"kept to {overall_text(locks[-1])}"
            if len(locks) == 1 and not locks[0].categories and locks[0].among is None
            else "locked"
        )
    elif view.spot.locks:
        yield counted(len(view.spot.locks), "lock")
    elif any(view.spot.profiles):
        yield profiles_text(view.spot)


def state_text(view: NodeView) -> str:
    """What happens next, such as `BB to act`, `turn to come` or `showdown`."""
    if view.player is not None:
        return f"{view.spot.player_names[view.player]} to act"
    if view.kind == CHANCE:
        return f"{STREET_NAMES[len(view.board) + 1]} to come"
    return "hand over" if view.kind == FOLD else "showdown"


def step_text(palette: Palette, study: Study, line: Line, *, amount: bool) -> Text:
    """The last step of a line."""
    if not line.steps:
        return Text("root")
    place, step = line.steps[-1]
    if not isinstance(step, Action):
        return palette.cards([step])
    actor = study.spot.player_names[study.solution.street(place.dealt).player[place.node]]
    return Text(f"{actor} {action_name(step, amount=amount).lower()}")


def breadcrumb(palette: Palette, study: Study, width: int) -> Text:
    """The line from the root, as clickable steps. Short of room, it loses the amounts, and then its first steps."""
    separator, end = Text.assemble((" › ", palette.faint)), Text(state_text(study.view), "bold")
    for amount in (True, False):
        crumbs = [
            clickable(step_text(palette, study, study.line.cut(length), amount=amount), f"screen.rewind({length})")
            for length in range(len(study.line.steps) + 1)
        ]
        if (whole := separator.join([*crumbs, end])).cell_len <= width:
            return whole
    while crumbs and (whole := separator.join([Text("…"), *crumbs, end])).cell_len > width:
        del crumbs[0]
    return whole if crumbs else end
