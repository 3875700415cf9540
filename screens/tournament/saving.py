"""Saving the form under a name, and taking a saved table or structure into it."""

from collections.abc import Callable
from functools import partial

from pokertui.core.tournament.form import TournamentForm
from pokertui.core.tournament.keys import find_description, stacks_from, whole_structure
from pokertui.core.tournament.saved import (
    known_tournaments,
    new_name,
    sample_structures,
    save_tournament,
    saved_tournaments,
)
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import description_text


async def choose_saved(page: Page, form: TournamentForm, take: Callable[[TournamentForm], None]) -> None:
    async def use(name: str) -> None:
        take(form.taking(name, find_description(name)[0]))

    async def remove(name: str) -> None:
        save_tournament(name, None)
        page.notify(f"Removed {name}.")

    async def ask(name: str) -> None:
        await page.app.push_screen(Confirm("Remove", f"Remove {name} for good?", partial(remove, name)))

    async def choose_to_remove() -> None:
        await page.app.push_screen(Menu("Remove", [Choice(name, partial(ask, name)) for name in saved]))

    saved = saved_tournaments()
    known = known_tournaments()
    choices = [Choice(name, partial(use, name), description_text(values)) for name, values in known.items()]
    removing = [Choice("Remove one of yours…", choose_to_remove)] if saved else []
    await page.app.push_screen(Menu("Tables and structures", choices + removing))


async def save_form(page: Page, form: TournamentForm, take: Callable[[TournamentForm], None], *, whole: bool) -> None:
    """The whole form, or only its structure."""
    (stacks_from if whole else whole_structure)(form.keys)
    values = dict[str, object](form.texts if whole else form.structure_texts)

    async def write(name: str) -> None:
        save_tournament(name, values)
        take(TournamentForm(texts=form.texts, name=name))
        page.notify(f"Saved {name}.")

    async def write_or_ask(name: str) -> None:
        question = Confirm("Replace it?", f"{name} is saved already. Replace it?", partial(write, name))
        await (write(name) if saved_tournaments().get(name, values) == values else page.app.push_screen(question))

    title, offered = (
        f"Save the {'table' if whole else 'structure'}",
        "" if form.name in sample_structures() else form.name,
    )
    advice = f"icm, pushfold and charts take this name too, as {'--tournament' if whole else '--payouts'}."
    await page.app.push_screen(Prompt(title, advice, new_name, write_or_ask, offered))
