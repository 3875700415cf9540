"""The editor's menus of tree templates and rake presets."""

import asyncio
from functools import partial

from pokertui.core.editor.draft import Draft
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.spotfile.templates import (
    NOUNS,
    Kind,
    new_name,
    save_template,
    saved_templates,
    shipped_templates,
    template_named,
    template_of,
)
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.base.shell import Callback
from pokertui.screens.text.templates import template_text


async def choose_template(page: Page, draft: Draft, kind: Kind, changed: Callback) -> None:
    """The saved ones come first. Saving and removing are at the end."""
    saved, noun = saved_templates(kind), NOUNS[kind]

    async def take(name: str) -> None:
        await asyncio.to_thread(draft.take_template, kind, template_named(kind, name))
        await changed()

    async def store(name: str, *, is_removing: bool) -> None:
        save_template(kind, name, None if is_removing else template_of(kind, spot_from(draft.document.values)))
        page.notify(f"{'Removed' if is_removing else 'Saved'} the {noun} {name}.")

    async def store_or_ask(name: str, *, is_removing: bool = False) -> None:
        verb, then = "Remove" if is_removing else "Replace", partial(store, name, is_removing=is_removing)
        await (
            page.app.push_screen(Confirm(verb, f"{verb} the saved {noun} {name}?", then)) if name in saved else then()
        )

    async def ask_name() -> None:
        advice = "A name to find it by, in any spot."
        await page.app.push_screen(Prompt(f"Save as a {noun}", advice, partial(new_name, kind), store_or_ask))

    known = saved | shipped_templates(kind)
    choices = [Choice(name, partial(take, name), template_text(kind, values)) for name, values in known.items()]
    choices.append(Choice(f"Save this spot's {kind[:-1]} by name", ask_name))
    choices += [Choice(f"Remove {name}", partial(store_or_ask, name, is_removing=True)) for name in saved]
    await page.app.push_screen(Menu(f"{noun.capitalize()}s", choices, hint="Type to search, or type save"))
