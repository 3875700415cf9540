"""Setting up the push/fold table."""

from collections.abc import Callable
from functools import partial

from pokertui.core.inputs.values import whole
from pokertui.core.pushfold.setup import typed_table
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import payouts_advice

_FIELDS = "Stacks", "Ante", "Big-blind ante", "Payouts"


async def edit_table(page: Page, table: Table, take: Callable[[Table], None]) -> None:
    lists = (table.stacks, [table.ante], [table.bb_ante], table.payouts)
    texts = [", ".join(f"{each:.12g}" for each in numbers) for numbers in lists]
    advice = [
        "Big blinds before posting, from the first to act to the big blind. One number is everyone's.",
        "From every seat, in big blinds. It replaces a big-blind ante.",
        "From the big blind alone, in big blinds. It replaces an ante from everyone.",
        payouts_advice(),
    ]

    def read(at: int, text: str) -> Table:
        stacks, ante, bb_ante, payouts = (text if each == at else old for each, old in enumerate(texts))
        if at == 0 and len(text.replace(",", " ").split()) == 1:
            stacks = " ".join([text.strip(" ,")] * table.seats)
        return typed_table(stacks, "" if at == 2 else ante, "" if at == 1 else bb_ante, payouts, _FIELDS)

    def seated(text: str) -> Table:
        """Seats come and go at the front."""
        stacks = (table.stacks[0],) * MAX_SEATS + table.stacks
        return Table(stacks[-whole(2, MAX_SEATS)(text) :], table.ante, table.bb_ante, table.payouts)

    prompts = {"Players": (f"From 2 to {MAX_SEATS}.", seated, str(table.seats))}
    prompts |= {name: (advice[at], partial(read, at), texts[at]) for at, name in enumerate(_FIELDS)}

    async def ask(name: str) -> None:
        remark, reader, text = prompts[name]
        await page.app.push_screen(Prompt(name, remark, reader, take, text))

    await page.app.push_screen(
        Menu("The table", [Choice(name, partial(ask, name), each[2] or "chips") for name, each in prompts.items()])
    )
