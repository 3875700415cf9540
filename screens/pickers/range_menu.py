"""Saved and preset ranges as choices, and saving one by name."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.ranges import Range, parse_range
from pokertui.core.ranges.copying import NOTATIONS, copied_range, wrapped_range
from pokertui.core.ranges.saved import range_name, ranges_path, save_range, saved_ranges
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm, offer_copy
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.presets import choose_preset

Take = Callable[[Range], Awaitable[object]]


def saved_choices(page: Page, take: Take) -> list[Choice]:
    """A menu choice for each saved range."""

    async def parse(name: str, text: str) -> None:
        with errors_at(f"{ranges_path()}, {quoted(name)}"):
            hands = parse_range(text)
        await take(hands)

    saved = {}
    try:
        saved = saved_ranges()
    except PokerError as error:
        page.notify(str(error), severity="error")
    return [Choice(name, partial(parse, name, text), "your range") for name, text in saved.items()]


async def choose_range(page: Page, take: Take) -> None:
    await choose_preset(page, saved_choices(page, take), take)


async def offer_to_save(page: Page, hands: Range) -> None:
    """An empty range removes the one of that name."""
    is_empty = not hands.weights.any()

    def read(typed: str) -> str:
        if (name := range_name(typed)) not in saved_ranges() and is_empty:
            raise PokerError("No range has that name.")
        return name

    async def write(name: str) -> None:
        save_range(name, None if is_empty else hands)
        page.notify(f"{'Removed' if is_empty else 'Saved'} {name}")

    async def write_or_ask(name: str) -> None:
        question = Confirm("That name is taken", f"{'Remove' if is_empty else 'Replace'} {name}?", partial(write, name))
        await (page.app.push_screen(question) if name in saved_ranges() else write(name))

    advice = f"Its {hands.weights.sum():.4g} combos are then under {page.key('presets')}, here and in the spot editor."
    advice = "The range is empty, so this removes the saved one that you name." if is_empty else advice
    await page.app.push_screen(Prompt("Save the range by name", advice, read, write_or_ask))


async def offer_ranges(page: Page, ranges: Mapping[str, Range], remark: str = "") -> None:
    async def copy(title: str, notation: str) -> None:
        if not (text := copied_range(ranges[title], notation)):
            raise PokerError("That range is empty, so there is nothing to copy.")
        await offer_copy(page.app, title, text, wrapped_range, f"Weights are rounded to 0.1%.{remark}")

    choices = [Choice(title, partial(copy, title, notation), notation) for notation in NOTATIONS for title in ranges]
    await page.app.push_screen(Menu("Copy a range", choices))
