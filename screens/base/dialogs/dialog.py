"""A box over the page. Its keys are fixed, so that no setting can leave someone trapped in it."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip

from pokertui.core.errors import printable
from pokertui.screens.base.layer import Layer


class Dialog(Layer, ModalScreen[Any], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,ctrl+c", "close"), Binding("enter", "select")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.box = Vertical(id="box")
        self.box.border_title, self.box.border_subtitle = Content(printable(title)), Content(keys)

    def body(self) -> ComposeResult:
        """The widgets inside the box."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.body()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Around the box is the screen beneath, as it is. Textual would tint every letter of it."""
        stack = self.app.screen_stack
        beneath = stack[stack.index(self) - 1]._compositor.render_strips() if self in stack else []
        beneath += [Strip.blank(0)] * (crop.bottom - len(beneath))  # it has not followed a resize yet
        return [strip.crop_extend(crop.x, crop.right, None) for strip in beneath[crop.y : crop.bottom]]

    async def action_select(self) -> None:
        await self.action_close()
