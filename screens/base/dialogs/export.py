"""Asking where a CSV file should go, and writing it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.files import check_writable, typed_path, working_folder
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.layer import Layer


async def export_csv(
    page: Layer, title: str, advice: str, name: str, save: Callable[[Path], None], instead: str = ""
) -> None:
    """`instead` is advice for someone who asks for another format."""

    def read(text: str) -> Path:
        if (path := typed_path(text)).suffix.lower() != ".csv":
            raise PokerError(f"End the name in .csv.{instead}")
        check_writable(path)
        return path

    async def write(path: Path) -> None:
        save(path)
        page.notify(f"Wrote {path}")

    async def write_or_ask(path: Path) -> None:
        question = Confirm("The file exists", f"Replace {path}?", partial(write, path))
        await (page.app.push_screen(question) if path.exists() else write(path))

    await page.app.push_screen(
        Prompt(title, f"{advice} It goes in {working_folder()}.", read, write_or_ask, f"{name}.csv")
    )
