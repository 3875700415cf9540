"""Asking where an export should go, and writing it."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.files import check_writable, typed_path, working_folder
from pokertui.core.units import bytes_text
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.layer import Layer


async def export_file(
    page: Layer,
    title: str,
    advice: str,
    name: str,
    save: Callable[[Path], str | None],
    suffixes: tuple[str, ...] = (".csv",),
) -> None:
    """The first suffix is offered. `save` runs in a thread, and may give a remark for the user."""

    def read(text: str) -> Path:
        if (path := typed_path(text)).suffix.lower() not in suffixes:
            raise PokerError(f"End the name in {' or '.join(suffixes)}.")
        check_writable(path)
        return path

    async def write(path: Path) -> None:
        def tell(remark: str | None) -> None:
            page.notify(f"Wrote {path} ({bytes_text(path.stat().st_size)}). {remark or ''}".strip())

        await Wait(f"Writing {path.name}").run(page.app, asyncio.to_thread(save, path), tell)

    async def write_or_ask(path: Path) -> None:
        question = Confirm("The file exists", f"Replace {path}?", partial(write, path))
        await (page.app.push_screen(question) if path.exists() else write(path))

    await page.app.push_screen(
        Prompt(title, f"{advice} It goes in {working_folder()}.", read, write_or_ask, name + suffixes[0])
    )
