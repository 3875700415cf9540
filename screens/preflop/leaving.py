"""What the preflop page hands on: a flop to the editor, ranges to copy or to the lab, and files."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pokertui.core.cards import card_names, parse_cards
from pokertui.core.editor.draft import Draft
from pokertui.core.errors import PokerError
from pokertui.core.lab.lab import Lab
from pokertui.core.preflop.solution.files import SUFFIX, check_replaceable, save_solution
from pokertui.core.preflop.solution.flop_spots import flop_text, heads_up_flop, random_flop, suited_template
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, table_name
from pokertui.core.preflop.spotfile.keys import spot_text
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.system.files import atomic_write, check_writable, file_stem, typed_path, working_folder
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.board import BoardPicker
from pokertui.screens.pickers.range_menu import offer_ranges


async def pick_flop(page: Page, solution: PreflopSolution, node: int) -> None:
    name = heads_up_flop(solution, node).name

    async def edit(board: str) -> None:
        if len(cards := parse_cards(board)) != 3:
            raise PokerError("These are the ranges before the flop, so pick a flop of three cards.")
        text = flop_text(solution, node, board, suited_template(solution, node))
        await page.shell.edit(Draft(text, file_stem(f"{card_names(cards, '')} {name}")))

    await page.app.push_screen(BoardPicker(random_flop(np.random.default_rng()), edit))


async def report_flops(page: Page, solution: PreflopSolution, node: int) -> None:
    name, board = heads_up_flop(solution, node).name, card_names(random_flop(np.random.default_rng()))
    await page.shell.edit(Draft(flop_text(solution, node, board), file_stem(name)), then="report")


async def send_to_lab(page: Page, solution: PreflopSolution, node: int) -> None:
    tree = solution.tree
    playing = [
        seat for seat in np.flatnonzero(tree.live[node]).tolist() if tree.latest[node, seat] or seat == tree.actor[node]
    ]
    if len(playing) != 2:
        raise PokerError(f"The lab compares two ranges, and this line has {len(playing)} so far.")
    first, second = sorted(playing, key=solution.spot.flop_order.__getitem__)
    ranges = solution.range_at(node, first), solution.range_at(node, second)
    await page.shell.analyse(Lab(ranges, (tree.names[first], tree.names[second]), ()))


async def copy_ranges(page: Page, solution: PreflopSolution, node: int) -> None:
    """Each action's, all that the actor plays, and those of the seats that are in."""
    tree, ranges = solution.tree, dict[str, Range]()
    if actions := tree.children(node):
        name, weights = tree.names[tree.actor[node]], solution.weights(node, tree.actor[node])
        shares = {f"{name}, {action_name(tree, each).lower()}": solution.strategy[each] for each in reversed(actions)}
        shares |= (
            {f"{name}, all but {action_name(tree, actions[0]).lower()}": 1 - solution.strategy[actions[0]]}
            if len(actions) > 2
            else {}
        )
        ranges = {title: Range((weights * each).round(3)[CELL_OF]) for title, each in shares.items()}
    seats = (seat for seat in np.flatnonzero(tree.live[node]).tolist() if tree.latest[node, seat] or not actions)
    ranges |= {f"{tree.names[seat]}'s range here": solution.range_at(node, seat) for seat in seats}
    await offer_ranges(page, ranges, f" It is {solution.label}.")


async def save_table(page: Page, solution: PreflopSolution, saved: Callable[[Path], None]) -> None:
    """`saved` hears of a solution's file."""

    def read(text: str) -> Path:
        path = typed_path(text)
        if path.suffix.lower() not in (SUFFIX, ".toml"):
            raise PokerError(f"End the name in {SUFFIX} for the solution, or in .toml for the table and its tree.")
        check_writable(path)
        if path.suffix.lower() == SUFFIX:
            check_replaceable(path)
        return path

    async def write(path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            await asyncio.to_thread(save_solution, solution, path)
            saved(path)
        else:
            with atomic_write(path) as draft:
                draft.write_text(spot_text(solution.spot), encoding="utf-8")
        page.notify(f"Saved {path}")

    async def write_or_ask(path: Path) -> None:
        question = Confirm("The file exists", f"Replace {path}?", partial(write, path))
        await (page.app.push_screen(question) if path.exists() else write(path))

    advice = f"{SUFFIX} saves the solution, and .toml only the table and its tree. It goes in {working_folder()}."
    name = f"{file_stem(table_name(solution.spot)).lower()}{SUFFIX}"
    await page.app.push_screen(Prompt("Save the table", advice, read, write_or_ask, name))
