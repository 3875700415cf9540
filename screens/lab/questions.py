"""The lab's prompts for a filter, and for colouring hands as value, bluffs and folds."""

from functools import partial

from pokertui.core.categories.filters import HandFilter, parse_filter
from pokertui.core.errors import PokerError
from pokertui.core.lab.balance import FOLD, ROLES, typed_bet
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.text.categories import filter_text

_FILTER_ADVICE = (
    "Commas add, + combines, a share takes part, and - drops, as in: set, top pair+flush draw, gutshot:50%, -AhKh. "
    "Hands such as AKs, suits such as no heart, and not also count."
)


async def type_filter(page: LabPage) -> None:
    def take(chosen: HandFilter) -> None:
        page.lab.choose(chosen)
        page.changed()

    await page.app.push_screen(Prompt("What goes on", _FILTER_ADVICE, parse_filter, take, filter_text(page.lab.chosen)))


async def drop_hands(page: LabPage, offered: str) -> None:
    def read(text: str) -> None:
        for term in parse_filter(text).terms:
            is_dropped = page.lab.chosen.share_of(term.traits) == 0
            page.lab.choose(page.lab.chosen.setting(term.traits, None if is_dropped else 0))

    advice = "Combos such as AhKh, or hands such as AKs. They go no further. One that is dropped already comes back."
    await page.app.push_screen(Prompt("Drop from what goes on", advice, read, lambda _: page.changed(), offered))


async def choose_colours(page: LabPage, offered: str) -> None:
    lab = page.lab
    if not lab.board:
        raise PokerError(f"Hands are coloured on one board. {page.key('board')} picks one.")

    async def ask_hands(role: int) -> None:
        def take(chosen: HandFilter) -> None:
            if chosen:
                lab.colour(chosen.terms, role)
                page.changed()

        await page.app.push_screen(Prompt(f"Colour as {ROLES[role]}", _FILTER_ADVICE, parse_filter, take, offered))

    async def ask_bet() -> None:
        def take(bet: float) -> None:
            lab.bet = bet
            page.changed()

        await page.app.push_screen(Prompt("The bet", "In percent of the pot.", typed_bet, take, f"{lab.bet:g}"))

    async def clear() -> None:
        lab.colour((), FOLD)
        page.changed()

    choices = [
        Choice(f"Colour as {name}", partial(ask_hands, role), "hands or categories") for role, name in enumerate(ROLES)
    ]
    choices += [Choice("Set the bet", ask_bet, f"{lab.bet:g}% of the pot"), Choice("Take the colours off", clear)]
    await page.app.push_screen(Menu("Value and bluffs", choices))
