"""Taking something out of the inspector: a range as text, a node as CSV, or the solve's report."""

import re
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.files import check_writable, typed_path, working_folder
from pokertui.core.postflop.solution.csvfile import save_csv
from pokertui.core.postflop.spot import PLAYERS
from pokertui.core.ranges.copying import NOTATIONS, copied_range, folded_range
from pokertui.core.study.overlays import range_at
from pokertui.screens.dialogs.menu import Choice, Menu
from pokertui.screens.dialogs.notice import Confirm, Notice, offer_copy
from pokertui.screens.dialogs.prompt import Prompt
from pokertui.screens.solve_report import conditions_text, context_text, final_lines
from pokertui.screens.study.study_page import StudyPage
from pokertui.screens.words import action_name


async def copy_range(page: StudyPage) -> None:
    view, names = page.study.view, page.study.spot.player_names
    ranges: list[tuple[str, int, int | None]] = []
    for player in sorted(PLAYERS, key=lambda each: each != page.study.player):
        ranges.append((f"{names[player]}'s whole range", player, None))
        actions = enumerate(view.actions if player == view.player else [])
        ranges += [(f"{names[player]}'s range for {action_name(action)}", player, at) for at, action in actions]

    async def copy(title: str, player: int, action: int | None, notation: str) -> None:
        if not (text := copied_range(range_at(view, player, action), notation)):
            raise PokerError(f"{title} is empty, so there is nothing to copy.")
        await offer_copy(
            page.app,
            title,
            text,
            folded_range,
            "Weights are rounded to 0.1%." + " It is re-solved." * bool(view.origin),
        )

    choices = [Choice(each[0], partial(copy, *each, notation), notation) for notation in NOTATIONS for each in ranges]
    await page.app.push_screen(Menu("Copy a range", choices))


async def export_node(page: StudyPage) -> None:
    study = page.study

    def read(text: str) -> Path:
        if (path := typed_path(text)).suffix.lower() != ".csv":
            raise PokerError("End the name in .csv. For the whole solution as JSON, use `pokertui export`.")
        check_writable(path)
        return path

    async def write(path: Path) -> None:
        save_csv(study.view, path)
        page.notify(f"Wrote {path}")

    async def write_or_ask(path: Path) -> None:
        question = Confirm("The file exists", f"Replace {path}?", partial(write, path))
        await (page.app.push_screen(question) if path.exists() else write(path))

    name = re.sub(r"[^\w.]+", "-", f"{study.name} {str(study.line).replace(':', '') or 'root'}")
    advice = f"A CSV with a row for each combo, or between streets for each card. It goes in {working_folder()}."
    await page.app.push_screen(Prompt("Export this node", advice, read, write_or_ask, f"{name}.csv"))


async def show_about(page: StudyPage) -> None:
    study = page.study
    lines = [context_text(study.spot), conditions_text(study.spot), str(study.path), *final_lines(study.solution)[1:]]
    await page.app.push_screen(Notice("About this solution", "\n".join(filter(None, lines)), width=100))
