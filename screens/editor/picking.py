"""What the editor opens over its form: the pickers, the presets, and saving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pokertui.core.editor.draft import Draft
from pokertui.core.editor.fields import Field
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.system.files import check_writable, typed_path, working_folder
from pokertui.core.tournament.saved import known_tournaments
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.board import BoardPicker
from pokertui.screens.pickers.painter import Painter
from pokertui.screens.pickers.presets import choose_preset
from pokertui.screens.pickers.range_menu import saved_choices
from pokertui.screens.text.icm import description_text

PICKERS = ("board", "range")


async def pick(page: Page, draft: Draft, field: Field, changed: Callable[[], None]) -> None:
    async def put(text: str) -> None:
        draft.set_text(field, text)
        changed()

    if field.choices:
        now = draft.text_of(field) or field.default
        await put(field.choices[(field.choices.index(now) + 1) % len(field.choices) if now in field.choices else 0])
    elif field.kind == "board":
        await page.app.push_screen(BoardPicker(draft.board, put))
    elif field.kind == "range":
        with errors_at("Put this range right, or empty it, before painting it"):
            hands = parse_range(draft.text_of(field))
        await page.app.push_screen(Painter(field.label, hands, draft.board, put))
    else:
        known = known_tournaments()
        choices = [
            Choice(name, partial(put, name), description_text(each))
            for name, each in known.items()
            if "payouts" in each
        ]
        await page.app.push_screen(Menu("Payouts", choices))


async def choose_pot(page: Page, draft: Draft, field: Field, changed: Callable[[], None]) -> None:
    """On a range's field there are single ranges too, with the saved ones first."""

    async def put(hands: Range) -> None:
        draft.set_text(field, format_range(hands))
        changed()

    async def take(pot: dict[str, Any]) -> None:
        draft.take_pot(pot)
        changed()

    is_range = field.kind == "range"
    await choose_preset(page, saved_choices(page, put) if is_range else [], put if is_range else None, take)


async def save_draft(page: Page, draft: Draft, changed: Callable[[], None], *, ask: bool) -> None:
    def read(text: str) -> Path:
        if (path := typed_path(text)).suffix.lower() in (".solution", ".json", ".state", ".csv"):
            raise PokerError(f"A spot is not a {path.suffix} file. End the name in .toml.")
        path = path if path.suffix.lower() == ".toml" or not path.name else path.with_name(f"{path.name}.toml")
        check_writable(path)
        return path

    async def write(path: Path) -> None:
        draft.save(path)
        changed()
        page.notify(f"Saved {path}")

    async def write_or_ask(path: Path) -> None:
        why = "has changed since it was opened" if path == draft.path else "exists"
        question = Confirm("Replace the file?", f"{path} {why}. Replace it?", partial(write, path))
        await (page.app.push_screen(question) if draft.would_overwrite(path) else write(path))

    if draft.path and not ask:
        await write_or_ask(draft.path)
    else:
        name = str(draft.path or f"{draft.name}.toml")
        await page.app.push_screen(
            Prompt("Save the spot", f"A name alone goes in {working_folder()}.", read, write_or_ask, name)
        )
