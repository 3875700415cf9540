"""The two lines above a flop report: its spot and how much is solved, and the line with its actions."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.jobs.queue_view import JobState
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.reports.browsing import OpenReport
from pokertui.screens.text.jobs import count_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.reports import coverage_text
from pokertui.screens.text.words import action_name, joined, spread


def heading_lines(palette: Palette, report: OpenReport, line: Line, job: JobState | None, width: int) -> Iterator[Text]:
    spot, actions = report.spot, report.actions_after(line)
    state = Text(coverage_text(report.results))
    if job and not job.status.ended:
        state = Text(count_text(job.status), palette.accent)
    facts = f"  pot {spot.pot / 100:g}  stack {spot.stack / 100:g}"
    if spot.tournament:
        facts += "  ICM"
    title = Text.assemble(" ", (report.results.plan.name, "bold"), (facts, palette.faint))
    yield spread(title, state.append(" "), width)

    steps = [
        f"{report.actor_at(place.node)} {action_name(step).lower()} › "
        for place, step in line.steps
        if isinstance(step, Action)
    ]
    path = Text.assemble(" ", *steps, (f"{report.actor_at(line.end.node)} to act", "bold"))
    keys = [
        Text.assemble(
            (f"{at} ", f"bold {palette.accent}"),
            ("█", ink.colour) if palette.coloured else ink.texture,
            f" {action_name(action)}",
        )
        for at, (action, ink) in enumerate(zip(actions, palette.inks(actions), strict=True), 1)
    ]
    yield spread(path, joined(keys, max(width - path.cell_len - 2, 30)).append(" "), width)
