"""What pages and dialogs share: a screen that opens with one layout and one paint, where Textual would do two."""

from typing import Any

from textual import events
from textual.geometry import Size
from textual.screen import Screen

from pokertui.screens.base.shell import Shell, shell_of
from pokertui.screens.text.palette import Palette


class Layer(Screen[Any], inherit_bindings=False):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    _styled_in: Palette | None = None
    _fitted_to: tuple[int, int] | None = None

    @property
    def shell(self) -> Shell:
        return shell_of(self)

    @property
    def colours(self) -> Palette:
        return self.shell.colours

    async def begin(self) -> None:
        """It has its widgets."""

    def resized(self, width: int, height: int) -> None:
        """The terminal has this size, which is new to this screen."""

    def resumed(self) -> None:
        """It is in view again, or for the first time."""

    async def on_mount(self) -> None:
        self._follow(*self.app.size)
        await self.begin()

    def on_resize(self, event: events.Resize) -> None:
        if event.size == self._fitted_to == self.size:
            event.stop().prevent_default()
        self._follow(*event.size)

    def _screen_resized(self, size: Size) -> None:
        """Textual paints a section's screen on the way back to it, before it says that the terminal has changed."""
        if self._fitted_to:
            self._follow(*size)
        super()._screen_resized(size)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles, self._styled_in = self._styled_in not in (None, self.colours), self.colours
        self._follow(*self.app.size)
        self.resumed()
        if not self.size:
            self.call_next(setattr, self, "_repaint_required", False)  # the first layout paints it all

    async def action_close(self) -> None:
        await self.app.pop_screen()

    def _follow(self, width: int, height: int) -> None:
        if self._fitted_to != (width, height):
            self._fitted_to = width, height
            self.resized(width, height)
