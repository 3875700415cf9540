"""A box over the page. Its keys are fixed, so that no setting can leave someone trapped in it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from pokertui.core.errors import printable
from pokertui.screens.palette import Palette
from pokertui.screens.shell import shell_of


class Dialog(ModalScreen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,ctrl+c", "close"), Binding("enter", "select")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.box = Vertical(id="box")
        self.box.border_title, self.box.border_subtitle = Content(printable(title)), Content(keys)

    @property
    def colours(self) -> Palette:
        return shell_of(self).colours

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.body()

    async def action_close(self) -> None:
        await self.app.pop_screen()

    async def action_select(self) -> None:
        await self.action_close()
