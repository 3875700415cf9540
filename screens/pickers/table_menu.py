"""Setting up a table, for push/fold or before the flop."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from pokertui.core.inputs.values import whole
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.pushfold.table_keys import form_of, retyped
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import payouts_advice


async def edit_table(
    page: Page, table: Table, take: Callable[[Table], Awaitable[object] | None], own: Sequence[Choice] = ()
) -> None:
    """`own` are the page's further choices."""
    form, unit = form_of(table), "chips" if table.big_blind else "big blinds"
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
        await page.app.push_screen(
            Prompt(name, advice, partial(retyped, table, key), take, form.texts.get(key, ""), holds_amounts=True)
        )

    empty = {"payouts": "chips", "blinds": "amounts are big blinds"}
    choices = [
        Choice(name, partial(ask, name), form.texts.get(key) or empty.get(key, "0"))
        for name, (key, _) in fields.items()
    ]
    more = Choice("Bounties and the other tables", partial(page.shell.open_tournament, form), "on the ICM page")
    await page.app.push_screen(
        Menu("The table", [Choice("Players", ask_players, str(table.seats)), *choices, *own, more])
    )
