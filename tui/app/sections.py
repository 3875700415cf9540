"""The first page of each section. Each is imported when it is first opened, and returns to its remembered work."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from pokertui.core.inspector.study import Study
from pokertui.screens.base.page import Page

if TYPE_CHECKING:
    from pokertui.tui.app.terminal import Terminal

T = TypeVar("T")


def first_page(section: str, app: "Terminal", study: Study) -> Page:
    def recalled(recall: Callable[[], T | None]) -> T | None:
        with app.showing_errors():
            return recall()
        return None

    if section == "editor":
        from pokertui.core.editor.draft import Draft
        from pokertui.screens.editor.editor import Editor

        return Editor(
            recalled(Draft.recalled) or Draft.of_solution(study.solution.header.spot, study.name).as_if_kept()
        )
    if section == "solves":
        from pokertui.screens.solves.solves import Solves

        return Solves()
    if section == "lab":
        from pokertui.core.lab.lab import Lab, LastLab
        from pokertui.screens.lab.range_lab import RangeLab

        last, spot = recalled(LastLab.load) if LastLab.stamp() else None, study.spot
        return RangeLab(Lab.from_saved(last) if last else Lab(spot.ranges, spot.player_names, spot.board[:3]))
    if section == "preflop":
        from pokertui.core.preflop.editing import TableView
        from pokertui.screens.preflop.preflop_page import PreflopPage

        return PreflopPage(recalled(TableView.load) or TableView())
    if section == "pushfold":
        from pokertui.core.pushfold.setup import Setup
        from pokertui.screens.pushfold.charts import Charts

        return Charts(recalled(Setup.load) or Setup())
    if section == "payouts":
        from pokertui.core.tournament.form import TournamentForm
        from pokertui.screens.tournament.tournament_page import TournamentPage

        return TournamentPage(recalled(TournamentForm.load) or TournamentForm())
    if section == "trainer":
        from pokertui.core.training.filters import Filters
        from pokertui.screens.training.trainer import Trainer

        return Trainer(recalled(Filters.load) or Filters())
    if section == "flops":
        from pokertui.core.reports.browsing import Browsing
        from pokertui.screens.reports.report_page import Flops

        return Flops(recalled(Browsing.load) or Browsing())
    if section == "leaks":
        from pokertui.screens.leaks.overview import Overview

        return Overview()

    assert section == "inspector", section
    from pokertui.screens.inspector.inspector import Inspector

    return Inspector()
