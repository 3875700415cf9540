"""The flop report page's questions: which report, which node, and which rows."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pokertui.core.jobs.library import known_reports
from pokertui.core.postflop.game.lines import Line, node_lines
from pokertui.core.postflop.game.tree import DECISION
from pokertui.core.reports.browsing import GROUPINGS, Browsing, OpenReport
from pokertui.core.reports.plan import is_report
from pokertui.core.reports.results import ROOT
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu


async def report_menu(browsing: Browsing, take: Callable[[Path], None], title: str = "Reports") -> Menu:
    async def choose(folder: Path) -> None:
        take(folder)

    def typed(text: str) -> list[Choice]:
        folders = [each for each in file_choices((), choose, text) if not each.callback]
        paths = ((each, Path(os.path.expanduser(each.name))) for each in folders)  # noqa: PTH111
        return [Choice(each.name, partial(choose, path), "report") if is_report(path) else each for each, path in paths]

    known = await asyncio.to_thread(known_reports, browsing.recent)
    choices = [Choice(each.name, partial(choose, each), str(each.parent)[-40:]) for each in known]
    return Menu(title, choices, hint="Type to search, or a folder's path", typed=typed)


def node_menu(report: OpenReport, go: Callable[[Line], None]) -> Menu:
    async def choose(text: str) -> None:
        go(report.line(text))

    choices = [
        Choice(text or ROOT, partial(choose, text), report.spot.player_names[report.tree[street].player[node]])
        for street, texts in node_lines(report.spot, report.tree).items()
        for node, text in enumerate(texts)
        if report.tree[street].kind[node] == DECISION
    ]
    return Menu("Nodes", choices)


def grouping_menu(now: str, take: Callable[[str], None]) -> Menu:
    async def choose(grouping: str) -> None:
        take(grouping)

    remarks = {"category": "top pair, draws and so on", "hand": "the 169", "card": "overcards, bricks and so on"}
    choices = [Choice(f"By {each or 'flop'}", partial(choose, each), remarks.get(each, "")) for each in GROUPINGS]
    return Menu("Rows", choices, start=GROUPINGS.index(now))
