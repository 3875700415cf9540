"""Taking things out of the inspector: a range as text, a node as CSV, the solution as JSON, or the solve's report."""

import re
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.postflop.solution.files import check_replaceable, is_json, open_solution, save_solution
from pokertui.core.postflop.solution.formats.csvfile import save_csv
from pokertui.core.postflop.solution.formats.jsonfile import json_size
from pokertui.core.postflop.solution.nodes import range_at
from pokertui.core.units import bytes_text
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.screens.pickers.range_menu import offer_ranges
from pokertui.screens.text.categories import categories_text
from pokertui.screens.text.solve_report import conditions_text, context_text, final_lines
from pokertui.screens.text.words import action_name


async def copy_range(page: StudyPage) -> None:
    study, ranges = page.study, {}
    for player in (study.player, 1 - study.player):
        is_filtered = study.is_filtered and player == study.player
        part = categories_text(study.only, study.suits) if is_filtered else "range"
        whose = f"{study.spot.player_names[player]}'s {part}"
        title = whose if is_filtered else f"{whose}, whole"
        padding = " " if player else ""  # keeps the titles distinct if the players have the same name
        ranges[title + padding] = range_at(study.shown, player)
        for at, action in enumerate(study.view.actions if player == study.view.player else []):
            ranges[f"{whose} for {action_name(action)}"] = range_at(study.shown, player, at)
    await offer_ranges(page, ranges, " It is re-solved." if study.view.origin else "")


async def export_node(page: StudyPage) -> None:
    def save(path: Path) -> None:
        if not is_json(path):
            save_csv(view, path)
            return
        if path.resolve() == study.path.resolve():
            raise PokerError("That is the solution itself. Choose another name.")
        check_replaceable(path)
        with open_solution(study.path) as solution:  # this thread's own
            save_solution(solution, path)

    study, view = page.study, page.study.view
    advice = "A .csv file has this node, with a row for each combo or card. A .json file has the whole solution."
    advice += f" That would take about {bytes_text(json_size(study.solution))}."
    name = re.sub(r"[^\w.]+", "-", f"{study.name} {str(study.line).replace(':', '') or 'root'}")
    await export_file(page, "Export", advice, name, save, (".csv", ".json"))


async def show_about(page: StudyPage) -> None:
    study = page.study
    lines = [context_text(study.spot), conditions_text(study.spot), str(study.path), *final_lines(study.solution)[1:]]
    await page.app.push_screen(Notice("About this solution", "\n".join(filter(None, lines)), width=100))
