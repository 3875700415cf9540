"""A line to type in."""

from collections.abc import Callable

from textual.widgets import Input

from pokertui.core.errors import printable
from pokertui.core.inputs.amounts import list_on_one_line


class Field(Input):
    def __init__(self, value: str = "", changed: Callable[[str], None] = lambda text: None, hint: str = "") -> None:
        self._changed: Callable[[str], None] = lambda text: None
        # The focus arrives after keys that were typed ahead, and selecting those would lose them.
        super().__init__(_one_line(value), hint, compact=True, select_on_focus=False)
        self._changed = changed
        self.holds_amounts = False  # so that pasted rows stay apart
        self.cursor_blink = False  # it would keep an idle connection busy

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter, Ctrl-C and the keys that go up and down belong to the page or the dialog."""
        return action not in ("submit", "copy") and not action.startswith(("scroll_", "page_"))

    def watch_value(self, value: str) -> None:
        self._changed(value)

    def put(self, text: str) -> None:
        """Typed or pasted. It replaces what is selected."""
        is_list = self.holds_amounts and len(text.splitlines()) > 1
        self.replace(_one_line(list_on_one_line(text) if is_list else text), *self.selection)

    def offer(self, value: str) -> None:
        """Selected, so that typing replaces it and an arrow keeps it."""
        self.value = _one_line(value)
        self.select_all()


def _one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()))
