"""Settings: the theme, the symbols, the threads, and every key."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.inputs.values import whole
from pokertui.core.preferences import GLYPHS, THEMES, settings_path
from pokertui.core.pushfold.model import MODELS
from pokertui.core.system.machine import available_cores
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import KEYS, key, key_names, keymap, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.text.words import fitted
from pokertui.screens.widgets.grids.overlay import scale
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows

_CHOICES = {"theme": THEMES, "glyphs": GLYPHS, "model": tuple(MODELS)}
_DESCRIPTIONS = {
    "theme": "auto suits the terminal. NO_COLOR wins",
    "glyphs": "ascii, for a font with no blocks or suits",
    "threads": "for the solves that the app starts",
    "model": "push/fold: solved, or the Chen study chart",
}


class SettingsPage(Page):
    HELP = "Changes apply at once, and are saved in the settings file, which you may also edit."
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "change", "Change this setting"),
        key("left", "", "The previous or the next choice", "shift(-1)"),
        key("right", "", "The previous or the next choice", "shift(1)"),
        key("delete", "default", "Go back to the default"),
        key("close", "close"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = self._list = Rows[str](self._row, id="list", title="")
        self._list.items = [Caption("General"), *_DESCRIPTIONS, Caption("Keys"), *(f"keys.{name}" for name in KEYS)]
        self._list.index = 1

    def body(self) -> ComposeResult:
        yield self._list
        yield Pane(self._sample_lines, id="sample", title="This theme")

    def update(self) -> None:
        self._list.caption("Settings", str(settings_path()))

    def _value(self, setting: str) -> str:
        preferences, name = self.shell.preferences, setting.removeprefix("keys.")
        return (
            str(getattr(preferences, name)) if setting in _DESCRIPTIONS else preferences.keys.get(name, KEYS[name][0])
        )

    def _row(self, setting: str, width: int) -> Text:
        name, value = setting.removeprefix("keys."), self._value(setting)
        value = f"every core ({available_cores()})" if (setting, value) == ("threads", "0") else value
        shown = Text(f"{value} *" if name in self.shell.preferences.keys else value, self.colours.accent)
        return Text.assemble(
            f"{name:13}", fitted(shown, 18), (_DESCRIPTIONS.get(setting) or KEYS[name][1], self.colours.faint)
        )

    def _sample_lines(self, width: int, height: int) -> Lines:
        colours = self.colours
        fills = [
            ("fold", colours.fold, "·"),
            ("call", colours.passive, "░"),
            ("bet", colours.bets[2], "▒"),
            ("larger", colours.bets[4], "█"),
        ]
        keys = (
            Text.assemble(("  ", f"on {fill}") if colours.coloured else texture * 2, f" {name}  ")
            for name, fill, texture in fills
        )
        yield Text.assemble(
            " ", colours.cards([51, 46, 41, 36]), "   ", *keys, scale(colours, "bad", "good", colours.ramp)
        )

    def action_shift(self, by: int) -> None:
        if choices := _CHOICES.get(setting := self._list.current or ""):
            self.shell.prefer(setting, choices[(choices.index(self._value(setting)) + by) % len(choices)])

    def action_delete(self) -> None:
        self.shell.prefer(self._list.current or "", None)

    async def action_select(self) -> None:
        setting = self._list.current or ""
        name, save = setting.removeprefix("keys."), partial(self.shell.prefer, setting)

        def read_keys(text: str) -> str:
            keymap({**self.shell.preferences.keys, name: key_names(text)})
            return key_names(text)

        if setting in _CHOICES:
            self.action_shift(1)
        elif setting == "threads":
            await self.app.push_screen(
                Prompt("Threads", "0 is every core.", whole(0, 4096), save, self._value(setting))
            )
        else:
            advice = "One or more keys, with spaces between: a character, or a name such as ctrl+n, f5 or space."
            await self.app.push_screen(Prompt(f"Keys for {name}", advice, read_keys, save, self._value(setting)))
