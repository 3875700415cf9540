"""The two menus that work everywhere: the command palette, and files to open."""

import asyncio
from functools import partial
from pathlib import Path

from pokertui.core.editor.last_draft import unsaved_spots
from pokertui.core.inspector.catalogue import entries
from pokertui.core.inspector.links import Link
from pokertui.core.postflop.spotfile.source import is_spot_file
from pokertui.core.preferences import THEMES
from pokertui.core.preflop.opening import is_table
from pokertui.core.system.samples import sample_spots
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.keys import hints
from pokertui.screens.base.page import Page
from pokertui.screens.inspector.inspector import Inspector
from pokertui.screens.text.words import action_name


async def command_palette(page: Page) -> Menu:
    async def set_theme(name: str) -> None:
        page.shell.prefer("theme", name)

    found = [hint for hint in hints(page, page.shell.preferences.keys) if hint.action and hint.action != "app.palette"]
    choices = [Choice(hint.meaning, partial(page.app.run_action, hint.action or ""), hint.brief_keys) for hint in found]
    if isinstance(page, Inspector):
        actions = enumerate(page.study.view.actions)
        choices += [Choice(f"Play: {action_name(action)}", partial(page.action_pick, at)) for at, action in actions]
        choices += page.view_choices("View: ")
    choices += [Choice(f"Theme: {name}", partial(set_theme, name)) for name in THEMES]
    choices += [each._replace(name=f"Open: {each.name}") for each in await _solutions_and_samples(page)]
    return Menu("Commands", choices)


async def open_menu(page: Page) -> Menu:
    typed = partial(file_choices, (".solution", ".json", ".toml", ".txt", ".preflop", ".zip"), partial(_open, page))
    here = [
        each
        for each in typed("")
        if each.callback and not each.name.endswith((".json", ".txt", ".zip", "pyproject.toml"))
    ]
    return Menu("Open", [*await _solutions_and_samples(page), *here], hint="Type to search, or a path", typed=typed)


async def _solutions_and_samples(page: Page) -> list[Choice]:
    solved = [
        Choice(each.name, partial(_open, page, each.path), f"solution, {each.saved:%d %b %H:%M}")
        for each in await asyncio.to_thread(entries, page.shell.recent)
    ]
    unsaved = [Choice(path.stem, partial(_open, page, path), "unsaved spot") for path in unsaved_spots()]
    return (
        unsaved
        + solved
        + [Choice(name, partial(_open, page, path), "sample spot") for name, path in sample_spots().items()]
    )


async def _open(page: Page, path: Path) -> None:
    if is_table(str(path)):
        await page.shell.open_table(path)
    elif is_spot_file(path):
        from pokertui.core.editor.draft import Draft

        await page.shell.edit(Draft.of_file(path))
    else:
        await page.shell.inspect(Link(str(path)))
