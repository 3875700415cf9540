"""Text to read, and questions that take a yes or a no."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from pokertui.core.errors import printable
from pokertui.screens.base.dialogs.dialog import Dialog
from pokertui.screens.base.shell import Callback
from pokertui.screens.text.words import wrapped
from pokertui.screens.widgets.pane import Lines, Pane


class Notice(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "move(-15)"),
        Binding("pagedown,space", "move(15)"),
        Binding("q,question_mark", "close"),
    ]

    def __init__(
        self, title: str, text: str | Callable[[int], Iterable[Text]], keys: str = "esc close", width: int = 80
    ) -> None:
        """A function is given the width."""
        super().__init__(title, keys)
        self._text, self._keys, self._width = text, keys, width
        self._pane, self._lines, self._top, self._room = Pane(self._draw, id="text"), list[Text](), 0, 1

    def body(self) -> ComposeResult:
        yield self._pane

    def resized(self, width: int, height: int) -> None:
        self.box.styles.width = width = min(self._width, width)
        inner = width - self.box.styles.gutter.width
        self._lines = wrapped(self._text, inner) if isinstance(self._text, str) else list(self._text(inner))
        self._pane.styles.height = self._room = max(min(len(self._lines), height - 2), 1)
        self.box.border_subtitle = f"↑↓ more  {self._keys}" if len(self._lines) > self._room else self._keys
        self.action_move(0)

    def action_move(self, by: int) -> None:
        self._top = max(min(self._top + by, len(self._lines) - self._room), 0)
        self._pane.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    def _draw(self, width: int, height: int) -> Lines:
        return self._lines[self._top :]


class Confirm(Notice):
    """Enter says yes only where nothing can be lost by it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "agree"), Binding("n,N", "close")]

    def __init__(self, title: str, question: str, callback: Callback, *, harmless: bool = False) -> None:
        super().__init__(title, question, "enter or y yes  n no" if harmless else "y yes  n no", 68)
        self._yes_callback, self._harmless = callback, harmless

    async def action_agree(self) -> None:
        await self.action_close()
        await self._yes_callback()

    async def action_select(self) -> None:
        if self._harmless:
            await self.action_agree()


async def offer_copy(
    app: App[Any], title: str, text: str, fold: Callable[[str, int], list[str]], remark: str = ""
) -> None:
    """It is shown too, with no frame beside it, since not every terminal has a clipboard.

    `fold` breaks it into lines of a width, in a way that keeps its meaning.
    """
    app.copy_to_clipboard(printable(text))

    def lines(width: int) -> Iterable[Text]:
        yield from map(Text, fold(text, width))
        yield Text()
        advice = "Sent to the clipboard, if your terminal allows that. If not, hold Shift and select it."
        yield from wrapped(f"{remark} {advice}".strip(), width, "dim")

    await app.push_screen(Notice(title, lines, width=9999).add_class("-bare"))
