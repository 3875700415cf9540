"""What every full page has: the navigation bar, the footer, and a notice when the terminal is too small."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, ClassVar, cast

from rich.text import Text
from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding
from textual.worker import WorkType

from pokertui.core.errors import PokerError
from pokertui.core.pushfold.model import next_model
from pokertui.core.table.actions import FOLD, kind_of
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.keys import hints, shown_key
from pokertui.screens.base.layer import Layer
from pokertui.screens.base.shell import Callback
from pokertui.screens.base.top_bar import top_bar
from pokertui.screens.text.words import clickable, joined, spread
from pokertui.screens.widgets.boxes import Down
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows

SMALLEST = 80, 24


class Page(Layer):
    BLANK = True
    HELP: ClassVar[str] = ""  # what the page shows, at the top of its help

    rows: Rows[Any] | None = None  # the list that the scrolling keys move

    def key(self, name: str) -> str:
        """The key that an id has now, for a sentence."""
        return shown_key(name, self.shell.preferences.keys)

    @property
    def help_text(self) -> str:
        return self.HELP

    def body(self) -> ComposeResult:
        """The widgets between the navigation bar and the footer."""
        raise NotImplementedError

    def fit(self, width: int, height: int) -> None:
        """Fit the panes to the room between the bars."""

    def resumed(self) -> None:
        self.redraw()

    def update(self) -> None:
        """Give the panes what they show."""

    @property
    def unsaved(self) -> str:
        """What would be lost if the page were closed now, as in "the painted range". Empty if nothing would be."""
        return ""

    async def action_close(self) -> None:
        await self.after_asking([self], super().action_close)

    async def after_asking(self, closing: Iterable[object], callback: Callback) -> None:
        """Do something that closes these screens. It asks first if one holds unsaved work."""
        lost = " and ".join(each.unsaved for each in closing if isinstance(each, Page) and each.unsaved)
        await (
            self.app.push_screen(Confirm("Not finished", f"Leave, and lose {lost}?", callback)) if lost else callback()
        )

    def keep(self) -> None:
        """Save what a restart returns to."""

    def paste(self, text: str) -> None:
        """Text has been pasted while no field is open."""

    def jobs_changed(self) -> None:
        self.query_one("#nav", Pane).redraw()

    def grades_changed(self) -> None:
        """More of the imported hands have been graded."""

    def in_background(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """It replaces the page's earlier work, which may not even have started."""
        self.run_worker(cast(WorkType[None], work), exclusive=True)

    def redraw(self) -> None:
        self.update()
        for pane in self.query(Pane):
            pane.redraw()

    def compose(self) -> ComposeResult:
        yield Pane(self._nav, id="nav").add_class("bar", update=False)
        with Down(id="body"):
            yield from self.body()
        yield Pane(self._small, id="small")
        yield Pane(self._footer, id="footer", depends_on=self._keys_state).add_class("bar", update=False)

    def action_scroll_by(self, by: int, pages: bool = False) -> None:
        if self.rows:
            self.rows.move(by, pages)

    @property
    def choices(self) -> Sequence[str]:
        """The names or the verbs of the actions that the number keys take here."""
        return ()

    async def action_act(self, kind: int) -> None:
        """Takes the first action of this kind. Bets are in order of size."""
        if kind in (kinds := list(map(kind_of, self.choices))) or not kinds:
            await self.app.run_action(f"screen.pick({kinds.index(kind) if kinds else 0})")
        elif kind == FOLD:
            raise PokerError(f"There is no bet to fold to. {self.key('call')} checks.")
        else:
            raise PokerError(f"The choices here are: {', '.join(dict.fromkeys(self.choices)).lower()}.")

    def action_model(self) -> None:
        self.shell.prefer("model", next_model(self.shell.preferences.model).name)

    def resized(self, width: int, height: int) -> None:
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "-small")
        self.fit(max(width, SMALLEST[0]), max(height, SMALLEST[1]) - 2)
        self.redraw()

    def _small(self, width: int, height: int) -> Lines:
        size = "{}x{}".format
        lines = ["The terminal is too small", f"It is {size(*self.app.size)}, and needs {size(*SMALLEST)}"]
        return [*[Text()] * (height // 2 - 1), *(Text(line.center(width)) for line in lines)]

    def _nav(self, width: int, height: int) -> Lines:
        yield top_bar(self.shell, self.app.current_mode, width)

    def _keys_state(self) -> object:
        actions = (parse(each.action)[1:] for each in self.BINDINGS if isinstance(each, Binding))
        return self.shell.preferences, self.focused, [self.check_action(*action) for action in actions]

    def _footer(self, width: int, height: int) -> Lines:
        own, shared = list[Text](), list[Text]()
        for hint in hints(self, self.shell.preferences.keys):
            if hint.label:
                text = Text.assemble((hint.brief_keys, f"bold {self.colours.accent}"), f" {hint.label}")
                (shared if hint.is_global else own).append(clickable(text, hint.action) if hint.action else text)
        always = joined(shared if width >= 140 else shared[:1], width)
        yield spread(Text.assemble(" ", joined(own, width - always.cell_len - 4)), Text.assemble(always, " "), width)
