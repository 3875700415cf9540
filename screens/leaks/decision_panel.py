"""What the replayer shows of one decision: the range, the verdict, and each action's frequency and EV."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from pokertui.core.cards import Cards
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.grading.verdict import Verdict
from pokertui.core.history.hand import STREETS
from pokertui.core.history.pushfold_spots import FIRST_IN, Spot
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.review.decision_store import StoredGrade
from pokertui.core.review.grader import verdict_of
from pokertui.core.review.situations import SITUATIONS, action_name
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.pushfold import accuracy_text, caveats_text, stakes_text
from pokertui.screens.text.review import error_text
from pokertui.screens.text.words import chips, clipped, percent, wrapped
from pokertui.screens.widgets.grids.pushfold import choice_inks, frequency_tiles
from pokertui.screens.widgets.grids.reviewed import node_inks, node_tiles
from pokertui.screens.widgets.grids.tiles import Tile


class Panel(NamedTuple):
    title: str
    accuracy: str
    tiles: list[Tile]
    cell: int
    verdict: Verdict
    played: str  # as it really was
    inks: list[Ink]
    notes: list[str]


def reviewed_panel(palette: Palette, grade: StoredGrade, position: str, board: Cards) -> Panel:
    assert grade.node
    node = grade.node
    return Panel(
        f"{position} · {STREETS[grade.street]}, {SITUATIONS[grade.situation]}",
        error_text(node),
        node_tiles(palette, node, board),
        int(CELL_OF[grade.combo]),
        Verdict(node.decision(grade.combo), grade.chosen, grade.grade, grade.loss),
        action_name(grade.action).lower(),
        node_inks(palette, node),
        node.notes_for(grade.combo),
    )


def push_fold_panel(palette: Palette, deal: PushFoldDeal, spot: Spot) -> Panel:
    chart, advice, is_call = deal.chart, deal.chart.advice[deal.situation], bool(deal.situation[1])
    notes = {
        chart.reason(deal.situation, deal.hand): True,
        "The players left are estimated from this table's average stack.": chart.table.field,
        "Above 15bb, good players also raise small.": spot.kind == FIRST_IN and spot.depth > 15,
        f"{caveats_text(chart)} {stakes_text(chart.table)}.": True,
    }
    return Panel(
        f"{chart.table.situation_name(deal.situation)} · {'calls' if is_call else 'shoves'} {advice.width:.1%}",
        accuracy_text(chart),
        frequency_tiles(palette, advice, is_call=is_call),
        deal.hand,
        verdict_of(deal, spot),
        spot.choice,
        choice_inks(palette, is_call=is_call),
        [note for note, applies in notes.items() if applies],
    )


def verdict_text(palette: Palette, panel: Panel) -> Text:
    verdict = panel.verdict
    lost = f", {chips(verdict.loss)} {verdict.decision.unit} lost" if verdict.loss and verdict.loss >= 0.005 else ""
    return Text(f"{verdict.grade}: {panel.played}{lost}", f"bold {grade_style(palette, verdict.grade)}")


def option_lines(palette: Palette, panel: Panel, width: int) -> Iterator[Text]:
    """Each action's frequency and EV for the hero's hand."""
    decision = panel.verdict.decision
    wide = max(map(len, decision.actions))
    room = min(width - wide - 14, 40)
    yield Text(f"{'mix':>{wide + 6}}{'':{max(room, 0) + 1}}{'EV' if decision.evs else '':>7}", palette.faint)
    for at, (name, share) in enumerate(zip(decision.actions, decision.frequencies, strict=True)):
        ev = chips(decision.evs[at], 6) if decision.evs else ""
        yield Text.assemble(
            ("▸" if at == panel.verdict.chosen else " ", palette.accent),
            f"{name:{wide}}{percent(share, 0):>5} ",
            ink_bar(palette, share, panel.inks[at], room) if room > 0 else "",
            (f"{ev:>7}", "bold" if at == decision.best else palette.faint),
        )


def note_lines(palette: Palette, panel: Panel, own: str, width: int, height: int) -> list[Text]:
    """The verdict, the user's own tags and note, and what the grade rests on."""
    lines = [verdict_text(palette, panel), *(wrapped(own, width, palette.accent)[:2] if own else ())]
    return [*lines, *clipped(" ".join(panel.notes), width, max(height - len(lines), 1), palette.faint)]
