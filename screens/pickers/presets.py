"""The menu of solved pots and ranges. It starts with the usual tables, and leads to any other."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pokertui.core.errors import PokerError
from pokertui.core.preflop.editing import TableView
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.presets import FIRST_TABLES, Preset, opening_ranges, presets_of, typed_tables
from pokertui.core.preflop.solution.flop_spots import flop_values, heads_up_flop, suited_template
from pokertui.core.preflop.solution.library import at_hand, is_at_hand, shipped_tables
from pokertui.core.preflop.solution.model import LABEL, RARE, PreflopSolution
from pokertui.core.preflop.solution.wording import table_name
from pokertui.core.ranges import Range
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.solving import once_solved
from pokertui.screens.text.preflop import table_text

TakeRange = Callable[[Range], Awaitable[object]]
TakePot = Callable[[dict[str, Any]], Awaitable[object]]


async def choose_preset(
    page: Page, own: Sequence[Choice], take_range: TakeRange | None, take_pot: TakePot | None = None
) -> None:
    """`own` comes first. A pot is given as a spot file's keys."""

    async def take(preset: Preset, player: int | None) -> None:
        async def give(solution: PreflopSolution) -> None:
            if solution.is_rare(node := solution.tree.find(preset.line)):
                page.notify(RARE)
            if player is not None and take_range:
                await take_range(solution.range_at(node, heads_up_flop(solution, node).seats[player]))
            elif take_pot:
                await take_pot(flop_values(solution, node) | suited_template(solution, node) | {"name": preset.name})

        await once_solved(page, preset.spot, give)

    def choices_of(solutions: Sequence[PreflopSolution]) -> list[Choice]:
        presets = [(each, _remark(each, solution)) for solution in solutions for each in presets_of(solution)]
        found = [Choice(each.name, partial(take, each, None), remark) for each, remark in presets if take_pot]
        if take_range:
            opens = (each for solution in solutions for each in opening_ranges(solution).items())
            found += [Choice(name, partial(take_range, hands), "solved range") for name, hands in opens]
            found += [
                Choice(each.range_name(side), partial(take, each, side), "solved range")
                for each, _ in presets
                for side in (0, 1)
            ]
        return found

    async def show(solution: PreflopSolution) -> None:
        choices = await asyncio.to_thread(choices_of, [solution])
        await page.app.push_screen(Menu(f"{table_name(solution.spot)}, {solution.label}", choices))

    def table_choice(spot: PreflopSpot, remark: str = "") -> Choice:
        remark = remark or table_text(spot) + ("" if is_at_hand(spot) else ", to solve")
        return Choice(f"Table: {table_name(spot)}", partial(once_solved, page, spot, show), remark)

    def first_choices() -> list[Choice]:
        solutions = [found for name in FIRST_TABLES if (found := at_hand(shipped_tables()[name]))]
        tables = [table_choice(spot) for name, spot in shipped_tables().items() if name not in FIRST_TABLES]
        with suppress(PokerError):
            if (mine := TableView.load().spot()) not in shipped_tables().values():
                tables.insert(0, table_choice(mine, "on the preflop page"))
        return [*own, *choices_of(solutions), *tables]

    await page.app.push_screen(
        Menu(
            f"Presets, {LABEL}",
            await asyncio.to_thread(first_choices),
            hint="Type to search, or another table, such as 9-max 40bb",
            typed=lambda text: [table_choice(spot) for spot in typed_tables(text)],
        )
    )


def _remark(preset: Preset, solution: PreflopSolution) -> str:
    if preset.spot != solution.spot:
        return "to solve"
    return f"{preset.reach:.2%} of hands" if preset.reach >= 0.00005 else "rare"
