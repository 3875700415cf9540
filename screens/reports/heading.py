"""The two lines above a flop report: its spot and how much is solved, and the line with its actions."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.jobs.queue_view import JobState
from pokertui.core.postflop.game.lines import Line
from pokertui.core.reports.browsing import OpenReport
from pokertui.screens.text.jobs import count_text
from pokertui.screens.text.locks import profiles_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.reports import coverage_text
from pokertui.screens.text.words import counted, spread
from pokertui.screens.widgets.line_bar import line_bar


def heading_lines(palette: Palette, report: OpenReport, line: Line, job: JobState | None, width: int) -> Iterator[Text]:
    spot, actions = report.spot, report.actions_after(line)
    state = Text(coverage_text(report.results))
    if job and not job.status.ended:
        state = Text(count_text(job.status), palette.accent)
    invested = report.street_of(line).invested[line.end.node].tolist()
    stakes = f"pot {(spot.pot + sum(invested)) / 100:g}  stack {(spot.stack - min(invested)) / 100:g}"
    locks = counted(len(spot.locks), "lock") if spot.locks else ""
    facts = "".join(
        f"  {each}" for each in (stakes, "ICM" if spot.tournament else "", profiles_text(spot), locks) if each
    )
    title = Text.assemble(" ", (report.results.plan.name, "bold"), (facts, palette.faint))
    yield spread(title, state.append(" "), width)
    yield line_bar(palette, spot, report.tree, line, actions, width)
