"""The review's questions: what to import, watch or filter by, a hand's tags and note, and a tournament's payouts."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.history.facts import Facts
from pokertui.core.history.importing.importer import Tally
from pokertui.core.history.store.filters import CHOICES, typed_filter
from pokertui.core.history.store.notes import known_tags, set_note, set_tags, typed_note, typed_tags
from pokertui.core.history.store.payouts import attach, events, find_event
from pokertui.core.history.store.scope import Scope
from pokertui.core.review.worker import import_in_subprocess
from pokertui.core.system.files import typed_path
from pokertui.core.tournament.structure import Structure, structure_of
from pokertui.core.tracker.listing import Listing, Row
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
_DATE = "A year, a month or a day, such as 2024-01. It is included."
_FILTERS = {  # each one's title, and for one that is typed, its advice
    "since": ("Since", _DATE),
    "until": ("Until", _DATE),
    "site": ("Site", ""),
    "stake": ("Stake", "The blinds, such as 0.25/0.50, or NL50."),
    "position": ("Position", ""),
    "pot": ("Pot", ""),
    "street": ("Street reached", ""),
    "cards": ("Cards", "A range, such as TT+,AK."),
    "result": ("Result", ""),
    "tag": ("Tag", ""),
    "tournament": ("Tournament", ""),
    "buy_in": ("Buy-in", "An amount with its fee, or a span such as 5-22."),
    "format": ("Format", ""),
}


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
            elif tally.skipped or tally.unsure_dates or tally.unsure_heroes:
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


async def choose_folder(page: Page, take: Callable[[Path], Awaitable[None]]) -> None:
    def read(text: str) -> Path:
        if not text.strip() or "\0" in text or not os.path.isdir(path := typed_path(text.strip("'\""))):  # noqa: PTH112
            raise PokerError("There is no such folder. Check the path.")
        return path

    advice = "Where your poker client writes its hand histories. It is watched until you stop the review."
    await page.app.push_screen(Prompt("Watch a folder", advice, read, take))


async def choose_filter(page: Page, scope: Scope, take: Callable[[Scope], None]) -> None:
    async def set_to(**filters: str) -> None:
        take(scope.with_filters(filters))

    async def ask(name: str) -> None:
        title, advice = _FILTERS[name]
        if name == "tournament":
            found = await asyncio.to_thread(events, replace(scope, tournament="", game=""))
            choices = [
                Choice(tournament_line(one), partial(set_to, site=one.site, tournament=one.number)) for one in found
            ]
        elif advice:
            prompt = Prompt(
                title,
                f"{advice} Empty is any.",
                partial(typed_filter, name),
                lambda value: set_to(**{name: value}),
                getattr(scope, name),
            )
            await page.app.push_screen(prompt)
            return
        else:
            values = known_tags(scope.store) if name == "tag" else CHOICES[name]
            choices = [Choice(value, partial(set_to, **{name: value})) for value in values]
        await page.app.push_screen(Menu(title, [Choice("any", partial(set_to, **{name: ""})), *choices]))

    async def clear() -> None:
        take(Scope(is_demo=scope.is_demo))

    choices = [
        Choice(title, partial(ask, name), getattr(scope, name) or "any") for name, (title, _) in _FILTERS.items()
    ]
    await page.app.push_screen(Menu("Filters", [*choices, Choice("No filters", clear)]))


async def ask_tags(page: Page, listing: Listing, row: Row) -> None:
    def keep(tags: tuple[str, ...]) -> None:
        set_tags(store, row.id, tags)
        listing.forget()
        page.resumed()

    store = listing.selection.scope.store
    known = f" So far: {' '.join(list(tags)[:12])}" if (tags := known_tags(store)) else ""
    await page.app.push_screen(Prompt("Tags", f"Words, with spaces between.{known}", typed_tags, keep, row.tags))


async def ask_note(page: Page, listing: Listing, row: Row) -> None:
    def keep(note: str) -> None:
        set_note(listing.selection.scope.store, row.id, note)
        listing.forget()
        page.resumed()

    await page.app.push_screen(Prompt("Note", "On this hand. Empty removes it.", typed_note, keep, row.note))


async def choose_payouts(page: Page, scope: Scope, facts: Facts, done: Callable[[], None]) -> None:
    if not facts.tournament:
        raise PokerError("This is a cash game, which has no payouts.")
    scope = Scope(site=facts.site, tournament=facts.tournament, is_demo=scope.is_demo)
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

    choices = [Choice("The final table begins with this hand", partial(ask, facts.hand_id), "ICM from here on")]
    if event.final_hand:
        choices.insert(0, Choice("From its final table", partial(ask, event.final_hand), f"hand {event.final_hand} on"))
    if event.tables == 1:
        choices.append(Choice("The whole event was one table", partial(ask, ""), "ICM throughout"))
    if not scope.is_demo:
        choices.append(Choice("A whole structure, with its field", page.shell.open_tournament, "on the ICM page"))
    if event.prizes or event.structure:
        choices.append(Choice("Remove the payouts", partial(keep, ""), event.prizes))
    await page.app.push_screen(Menu(f"Payouts of tournament {event.number}", choices))
