"""The leaks page's questions: what to import, what to filter by, and what a tournament paid."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.history.importing.importer import Tally
from pokertui.core.history.sites.readers import READERS
from pokertui.core.history.store.filters import typed_date
from pokertui.core.history.store.hands import Listed, Scope
from pokertui.core.history.store.payouts import attach, events, find_event
from pokertui.core.review.worker import import_in_subprocess
from pokertui.core.system.files import typed_path
from pokertui.core.tournament.structure import Structure, structure_of
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import payouts_advice
from pokertui.screens.text.leaks import skip_lines, tally_text, tournament_line
from pokertui.screens.text.words import counted

_SUFFIXES = (".txt", ".xml", ".phh", ".phhs", ".zip")
_BAR = 40


async def choose_import(page: Page, done: Callable[[], None]) -> None:
    async def take(path: Path, hero: str = "") -> None:
        wait, tallies = Wait(f"Importing {path.name}", "Starting…"), [Tally()]

        def on_progress(tally: Tally) -> None:
            tallies[0], filled = tally, round(_BAR * tally.share)
            wait.say(f"{'█' * filled:░<{_BAR}} {tally.share:.0%}\n{tally_text(tally)}")

        async def report(_: None) -> None:
            done()
            if (tally := tallies[0]).heroless > tally.imported / 2 and not hero:
                advice = f"{tally_text(tally)} {counted(tally.heroless, 'hand')} named no hero. Whose play is it?"
                await page.app.push_screen(Prompt("Your screen name", advice, str.strip, partial(take, path)))
            elif tally.skipped or tally.unsure_dates:
                await page.app.push_screen(
                    Notice(
                        "Imported", "\n".join([tally_text(tally), "", *skip_lines(tally, f"{path.parent}/")]), width=110
                    )
                )
            else:
                page.notify(tally_text(tally))

        await wait.run(page.app, import_in_subprocess(path, hero, on_progress), report)

    def typed(text: str) -> list[Choice]:
        text = text.strip("'\"")
        is_folder = bool(text.strip()) and "\0" not in text and os.path.isdir(typed_path(text))  # noqa: PTH112
        whole = [Choice(f"Everything in {text}", partial(take, typed_path(text)), "folder")] if is_folder else []
        return whole + file_choices(_SUFFIXES, take, text)

    hint = "Type the path of a file, a folder or a zip archive"
    await page.app.push_screen(Menu("Import", typed(""), hint=hint, typed=typed))


async def choose_filter(page: Page, scope: Scope, take: Callable[[Scope], None]) -> None:
    async def set_to(site: str, tournament: str = "") -> None:
        take(replace(scope, site=site, tournament=tournament))

    async def ask_date(name: str) -> None:
        def then(date: str) -> None:
            take(replace(scope, since=date) if name == "since" else replace(scope, until=date))

        advice = "A year, a month or a day, such as 2024-01. It is included. Empty is no limit."
        await page.app.push_screen(Prompt(name.title(), advice, typed_date, then, getattr(scope, name)))

    async def ask_site() -> None:
        await page.app.push_screen(
            Menu("Site", [Choice(name or "any", partial(set_to, name)) for name in ("", *READERS)])
        )

    async def ask_tournament() -> None:
        found = await asyncio.to_thread(events, replace(scope, tournament=""))
        choices = [Choice(tournament_line(each), partial(set_to, each.site, each.number)) for each in found]
        await page.app.push_screen(Menu("Tournament", [Choice("any", partial(set_to, scope.site)), *choices]))

    async def clear() -> None:
        take(Scope(is_demo=scope.is_demo))

    choices = [
        Choice("Since", partial(ask_date, "since"), scope.since or "any"),
        Choice("Until", partial(ask_date, "until"), scope.until or "any"),
        Choice("Site", ask_site, scope.site or "any"),
        Choice("Tournament", ask_tournament, scope.tournament or "any"),
        Choice("No filters", clear),
    ]
    await page.app.push_screen(Menu("Filters", choices))


async def choose_payouts(page: Page, scope: Scope, entry: Listed, done: Callable[[], None]) -> None:
    if not entry.facts.tournament:
        raise PokerError("This is a cash game, which has no payouts.")
    scope = Scope(site=entry.facts.site, tournament=entry.facts.tournament, is_demo=scope.is_demo)
    event = await asyncio.to_thread(find_event, scope)

    async def keep(from_hand: str, structure: Structure | None = None) -> None:
        attach(scope, [event], structure, from_hand)
        done()

    async def ask(from_hand: str) -> None:
        def read(text: str) -> Structure | None:
            return replace(structure_of(text), is_one_table=True) if text.strip() else None

        await page.app.push_screen(
            Prompt("Payouts", payouts_advice(), read, partial(keep, from_hand), event.typed_prizes, holds_amounts=True)
        )

    choices = [Choice("The final table begins with this hand", partial(ask, entry.facts.hand_id), "ICM from here on")]
    if event.tables == 1:
        choices.append(Choice("The whole event was one table", partial(ask, ""), "ICM throughout"))
    if not scope.is_demo:
        choices.append(Choice("A whole structure, with its field", page.shell.open_tournament, "on the ICM page"))
    if event.prizes or event.structure:
        choices.append(Choice("Remove the payouts", partial(keep, ""), event.prizes))
    await page.app.push_screen(Menu(f"Payouts of tournament {event.number}", choices))
