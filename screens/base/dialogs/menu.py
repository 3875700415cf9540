"""A list to choose from, which typing narrows."""

import re
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.fuzzy import Matcher

from pokertui.screens.base.dialogs.dialog import Dialog
from pokertui.screens.base.shell import Callback
from pokertui.screens.text.words import fitted, spread
from pokertui.screens.widgets.field import Field
from pokertui.screens.widgets.rows import Rows


class Choice(NamedTuple):
    name: str
    callback: Callback | None  # done once the menu has closed. None types the name instead
    remark: str = ""


class Menu(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,ctrl+p,shift+tab", "move(-1)"),
        Binding("down,ctrl+n,tab", "move(1)"),
        Binding("pageup", "move(-1, True)"),
        Binding("pagedown", "move(1, True)"),
    ]

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        *,
        start: int = 0,
        hint: str = "Type to search",
        typed: Callable[[str], Sequence[Choice]] | None = None,
    ) -> None:
        """`typed` makes more choices out of the text itself, such as the files that it begins."""
        super().__init__(title, "↑↓ move  enter choose  esc close")
        self._choices, self._typed = choices, typed
        self._field = Field("", self._narrow, hint)
        self._list = Rows(self._row, empty=lambda width: [Text(" Nothing matches.")], id="choices")
        self._list.items, self._list.index = choices, start
        self._list.styles.height = 14 if typed else max(min(len(choices), 14), 1)

    def body(self) -> ComposeResult:
        yield self._field
        yield self._list

    async def begin(self) -> None:
        self.set_focus(self._field)

    def action_move(self, by: int, pages: bool = False) -> None:
        self._list.move(by, pages)

    async def action_select(self) -> None:
        if (choice := self._list.current) and choice.callback:
            await self.action_close()
            await choice.callback()
        elif choice:
            self._field.value, self._field.cursor_position = choice.name, len(choice.name)

    def _row(self, choice: Choice, width: int) -> Text:
        room = min(len(choice.remark), max(width - len(choice.name) - 2, width // 3))
        return spread(choice.name, fitted(choice.remark, room, self.colours.faint), width)

    def _narrow(self, text: str) -> None:
        words, matcher = text.lower().split(), Matcher(text.strip()[:24])
        found = [each for each in self._choices if all(word in f"{each.name} {each.remark}".lower() for word in words)]
        found.sort(key=lambda each: _distance(words, each.name.lower()))
        made = self._typed(text.strip()) if self._typed and words else ()
        if not found and not made:
            found = [each for each in self._choices if matcher.match(each.name[:60])]
        self._list.index = 0
        self._list.fill([*found, *(each for each in made if not any(each[::2] == other[::2] for other in found))])


def _distance(words: list[str], name: str) -> tuple[bool, bool]:
    """A sort key: a name that begins with the words comes first, and then one that has them whole."""
    return not name.startswith(" ".join(words)), not set(words) <= set(re.findall(r"[\w%-]+", name))
