"""Work that may take a while. If it does, a box shows its progress, and Escape gives it up."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.content import Content
from textual.widgets import Static

from pokertui.core.errors import printable
from pokertui.screens.base.dialogs.dialog import Dialog
from pokertui.screens.base.shell import shell_of

T = TypeVar("T")
_BOX_DELAY = 0.3  # seconds. Quicker work shows no box, and keys typed ahead wait for it


class Wait(Dialog):
    def __init__(self, title: str, text: str = "Working…") -> None:
        super().__init__(title, "esc cancel")
        self._text = Static(Content(printable(text)))
        self._task_waited_for: asyncio.Task[Any] | None = None

    def body(self) -> ComposeResult:
        yield self._text

    def say(self, text: str) -> None:
        self._text.update(Content(printable(text)))

    async def run(
        self, app: App[Any], work: Coroutine[Any, Any, T], then: Callable[[T], Awaitable[object] | None]
    ) -> None:
        """Returns when `then` has had the result, or when the box is up."""
        self._task_waited_for = task = asyncio.create_task(work)

        async def finish() -> None:
            if task.cancelled():
                return
            if app.screen is self:
                await app.pop_screen()
            if inspect.isawaitable(callback := then(task.result())):
                await callback

        if (await asyncio.wait([task], timeout=_BOX_DELAY))[0]:
            await finish()
        else:
            await app.push_screen(self)
            task.add_done_callback(lambda _: shell_of(app).soon(finish))

    async def action_select(self) -> None:
        pass

    async def action_close(self) -> None:
        if self._task_waited_for and self._task_waited_for.cancel():
            await super().action_close()

    def on_unmount(self) -> None:
        if self._task_waited_for:
            self._task_waited_for.cancel()
