"""The seats along the top of the preflop page, each with its actions."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import blinds_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.preflop import shown_actions
from pokertui.screens.text.words import clickable, fitted, percent, spread

_LEAST_WIDTH, _MOST_WIDTH = 13, 22
_WIDTH_FOR_SHARES = 18


def strip_lines(palette: Palette, solution: PreflopSolution, node: int, width: int, height: int) -> Iterator[Text]:
    """A column for each choice so far, one for this node, and one for each seat that would act if all folded."""
    tree = solution.tree
    taken = {int(tree.parent[each]): each for each in tree.path(node)}
    decisions, later = [each for each in taken if tree.child_count[each] > 1], node
    here = len(decisions)
    while tree.child_count[later]:
        decisions += [later] if tree.child_count[later] > 1 or later == node else []
        later = int(tree.first_child[later])
    seen = {tree.actor[each] for each in decisions}
    idle = [seat for seat in range(len(tree.names)) if seat not in seen and not tree.latest[later, seat]]
    total = len(decisions) + len(idle)
    wide = min(max(width // total, _LEAST_WIDTH), _MOST_WIDTH)
    count = width // wide
    first = max(min(here + 2 - count, total - count), 0)
    columns = [_column(palette, solution, each, taken.get(each), each == node, wide - 1, height) for each in decisions]
    for seat in idle:  # it has no choice on this line, as when all fold to the big blind
        title = _title(solution, seat, "", f"{palette.faint} on {palette.empty}", wide - 1)
        columns.append([title, *[fitted("", wide - 1)] * (height - 1)])
    for y, row in enumerate(zip(*columns[first : first + count], strict=True)):
        is_cut = (y == 0 and first > 0), (y == 0 and first + count < len(columns))
        yield Text.assemble(
            ("‹" if is_cut[0] else " ", palette.accent), Text(" ").join(row), ("›" * is_cut[1], palette.accent)
        )


def _title(solution: PreflopSolution, seat: int, mark: str, style: str, width: int) -> Text:
    stack = blinds_text(round(solution.spot.table.stacks[seat], 1))
    return fitted(spread(f" {solution.tree.names[seat]}{mark}", f"{stack} ", width), width, style)


def _column(
    palette: Palette, solution: PreflopSolution, node: int, taken: int | None, is_here: bool, width: int, height: int
) -> list[Text]:
    tree, lock = solution.tree, "*" if solution.locked_hands(node).any() else ""
    style = palette.cursor if is_here else f"{'bold' if taken else palette.faint} on {palette.empty}"
    title = _title(solution, tree.actor[node], lock, style, width)
    actions, lines = shown_actions(tree, node), list[Text]()
    for at, action in enumerate(actions):
        mark = (
            (str(at + 1), f"bold {palette.accent}")
            if is_here
            else ("▸" * (action.node == taken) or " ", palette.accent)
        )
        share = percent(solution.frequencies[action.node], 0) + " " if width >= _WIDTH_FOR_SHARES - 1 else ""
        name = "All-in" if action.all_in and len(f"1 {action.name} {share}".rstrip()) > width else action.name
        line = spread(Text.assemble(mark, " ", name), share, width)
        line.stylize_before("" if is_here else "bold" if action.node == taken else palette.faint)
        lines.append(clickable(line, f"screen.go({action.node})"))
    top = max(0, taken - actions[0].node + 2 - height) if taken else 0
    lines = [clickable(title, f"screen.go({node})"), *lines[top:], *[fitted("", width)] * height]
    return lines[:height]
