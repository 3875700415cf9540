"""Setting up the push/fold table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pokertui.core.inputs.amounts import amounts
from pokertui.core.inputs.values import whole
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.pushfold.table_keys import table_from, table_values
from pokertui.core.tournament.form import TournamentForm
from pokertui.core.tournament.keys import blinds_from, typed_values
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import payouts_advice


def _form_of(table: Table) -> TournamentForm:
    return TournamentForm(texts=typed_values(table_values(table)))


def _changed(table: Table, key: str, text: str) -> Table:
    """The table with this text for one of its keys."""
    form = _form_of(table).with_text(key, text)
    if key == "blinds" and not (text.strip() and table.big_blind):  # the amounts change their unit, and not their size
        blinds = blinds_from(form.keys)
        return replace(
            table, small_blind=blinds.small / blinds.big if blinds else 0.5, big_blind=blinds.big if blinds else None
        )
    if key == "stacks" and len(amounts(text)) == 1:
        form = form.with_text(key, ", ".join([text.strip(" ,")] * table.seats))
    if other := {"ante": "bb_ante", "bb_ante": "ante"}.get(key):
        form = form.with_text(other, "")
    return table_from(form.keys)


async def edit_table(page: Page, table: Table, take: Callable[[Table], None]) -> None:
    form, unit = _form_of(table), "chips" if table.big_blind else "big blinds"
    fields = {
        "Stacks": (
            "stacks",
            f"In {unit}, before posting, from the first to act to the big blind. One number is everyone's.",
        ),
        "Ante": ("ante", f"From every seat, in {unit}. It replaces a big-blind ante."),
        "Big-blind ante": ("bb_ante", f"From the big blind alone, in {unit}. It replaces an ante from everyone."),
        "Payouts": ("payouts", payouts_advice()),
        "Blinds": ("blinds", "Such as 400/800. Stacks and antes are then in chips. Empty is big blinds."),
    }

    async def ask_players() -> None:
        def seated(text: str) -> Table:
            return table.seating(whole(2, MAX_SEATS)(text))

        await page.app.push_screen(Prompt("Players", f"From 2 to {MAX_SEATS}.", seated, take, str(table.seats)))

    async def ask(name: str) -> None:
        key, advice = fields[name]
        await page.app.push_screen(Prompt(name, advice, partial(_changed, table, key), take, form.texts.get(key, "")))

    empty = {"payouts": "chips", "blinds": "amounts are big blinds"}
    choices = [
        Choice(name, partial(ask, name), form.texts.get(key) or empty.get(key, "0"))
        for name, (key, _) in fields.items()
    ]
    more = Choice("Bounties and the other tables", partial(page.shell.open_tournament, form), "on the ICM page")
    await page.app.push_screen(Menu("The table", [Choice("Players", ask_players, str(table.seats)), *choices, more]))
