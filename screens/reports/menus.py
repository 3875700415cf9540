"""The flop report page's questions: which report, which node, and which textures."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pokertui.core.jobs.library import known_reports
from pokertui.core.postflop.game.lines import Line, node_lines
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.game.tree import DECISION
from pokertui.core.reports.browsing import Browsing, OpenReport
from pokertui.core.reports.plan import is_report
from pokertui.core.reports.results import ROOT
from pokertui.core.reports.textures import TEXTURES
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu


async def report_menu(browsing: Browsing, take: Callable[[Path], None]) -> Menu:
    async def choose(folder: Path) -> None:
        take(folder)

    def typed(text: str) -> list[Choice]:
        folders = [each for each in file_choices((), choose, text) if not each.callback]
        paths = ((each, Path(os.path.expanduser(each.name))) for each in folders)  # noqa: PTH111
        return [Choice(each.name, partial(choose, path), "report") if is_report(path) else each for each, path in paths]

    known = await asyncio.to_thread(known_reports, browsing.recent)
    choices = [Choice(each.name, partial(choose, each), str(each.parent)[-40:]) for each in known]
    return Menu("Reports", choices, hint="Type to search, or a folder's path", typed=typed)


def node_menu(report: OpenReport, go: Callable[[Line], None]) -> Menu:
    async def choose(text: str) -> None:
        go(report.line(text))

    choices = [
        Choice(text or ROOT, partial(choose, text), report.actor_at(node))
        for node, text in enumerate(node_lines(report.spot, {FLOP: report.street})[FLOP])
        if report.street.kind[node] == DECISION
    ]
    return Menu("Nodes", choices)


def texture_menu(browsing: Browsing, show: Callable[[Browsing], None]) -> Menu:
    async def switch(kind: str, texture: str) -> None:
        show(browsing.only(kind, "" if texture in browsing.textures else texture))

    choices = [
        Choice(each, partial(switch, kind, each), "on: choose it to remove it" if each in browsing.textures else kind)
        for kind, textures in reversed(TEXTURES.items())
        for each in textures
    ]
    return Menu("Show only", choices)
