"""The app's footing: keys in strict order, errors as messages, the look, and a clean end when the line drops."""

import asyncio
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.worker import WorkerFailed

from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.core.preferences import Preferences, read_preferences, save_preference, settings_path
from pokertui.screens.base.keys import KEYS, bindable, key_names, keymap
from pokertui.screens.base.page import Page
from pokertui.screens.base.shell import Callback
from pokertui.screens.text.palette import DARK
from pokertui.screens.widgets.field import Field
from pokertui.tui.app.driver import PromptDriver
from pokertui.tui.app.theme import PlainGlyphs, palette_for, theme_for

_GRACE_SECONDS = 10  # from a signal to the end, however the app is stuck


def _exit_soon(number: int, frame: object) -> None:
    timer = threading.Timer(_GRACE_SECONDS, os._exit, [128 + number])
    timer.daemon = True
    timer.start()


class Soon(Message):
    def __init__(self, callback: Callback) -> None:
        super().__init__()
        self.callback = callback


class Terminal(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        self.colours, self._plain_glyphs = DARK, PlainGlyphs()
        super().__init__(PromptDriver, ansi_color=True)
        self.animation_level = "none"
        self.failure: BaseException | None = None
        self.troubles: list[str] = []  # to tell once there is a screen
        try:
            self._adopt(self._read_settings())
        except PokerError as error:
            self.troubles.append(f"{error}\nThe default settings apply for now.")
            self._adopt(Preferences())

    def keep_everything(self) -> None:
        """Save what a restart returns to."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual then restores the terminal. The failure is told after that, in place of its pages of locals."""
        if not self.failure:
            self.failure = error.error if isinstance(error, WorkerFailed) else error
            with suppress(Exception):  # whatever has failed may fail again
                self.keep_everything()
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        if not self.failure:
            super()._print_error_renderables()

    async def on_event(self, event: events.Event) -> None:
        """Each key is carried out before the next is looked at, so a burst from a slow line does what was meant."""
        if isinstance(event, events.Resize):
            self.action_repaint()
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self.app_focus = True
        if self._notifications:
            self.clear_notifications()
        with self.showing_errors():
            if isinstance(event, events.Key):
                await self._press(event)
            elif isinstance(self.screen.focused, Field):
                self.screen.focused.put(event.text)
            elif isinstance(self.screen, Page) and event.text.strip():
                self.screen.paste(event.text)

    async def _press(self, key: events.Key) -> None:
        if key.key == "ctrl+q":
            await self.run_action("quit")
        elif key.key.startswith("alt+") and key.is_printable and key.character:  # Escape, with a key hard behind it
            await self._press(events.Key("escape", None))
            await self._press(events.Key(bindable(key.character), key.character))
        elif isinstance(self.screen.focused, Field) and key.is_printable and key.character:
            self.screen.focused.put(key.character)
        elif active := self.screen.active_bindings.get(key.key):
            await self.run_action(active.binding.action, active.node)

    async def _broker_event(self, event_name: str, event: events.Event, default_namespace: DOMNode) -> bool:
        """A click waits its turn like a key. Done inside the widget, one that closed the page would wait for ever."""
        if not isinstance(event, events.MouseEvent) or not (action := event.style.meta.get(f"@{event_name}")):
            return False
        event.stop()
        self.soon(lambda: self.run_action(action))
        return True

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with self.showing_errors():
            return await super().run_action(*arguments, **options)
        return True

    def action_repaint(self) -> None:
        if isinstance(self._driver, PromptDriver):
            self._driver.frames.forget()
        for screen in self.screen_stack[-1:]:
            screen.refresh()

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual pauses to hide a change of section, which here needs no hiding."""

    def soon(self, callback: Callback) -> None:
        self.post_message(Soon(callback))

    async def on_soon(self, message: Soon) -> None:
        with self.showing_errors():
            await message.callback()

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except PokerError as error:
            self.notify(str(error), severity="error")

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """The next key clears it. An error stays until then."""
        super().notify(printable(message), severity=severity, timeout=1e6 if severity == "error" else 4, markup=False)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return filters if self.colours.blocks else [*filters, self._plain_glyphs]

    def prefer(self, key: str, value: object) -> None:
        if key.startswith("keys.") and value is None:
            keymap({name: keys for name, keys in self.preferences.keys.items() if f"keys.{name}" != key})
        save_preference(key, value)
        self._adopt(self._read_settings())
        self.refresh_css(animate=False)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw()

    def _read_settings(self) -> Preferences:
        preferences = read_preferences(KEYS, key_names)
        with errors_at(settings_path()):
            keymap(preferences.keys)
        return preferences

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.colours = palette_for(preferences, self.no_color, self.console.color_system)
        self.register_theme(theme := theme_for(self.colours))
        self.set_reactive(App.theme, theme.name)  # its watcher would parse every style sheet twice more
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.colours.paper == "default", "-plain", update=False)
        self.set_keymap(keymap(preferences.keys))

    def leave_on_signals(self) -> None:
        """After a hang-up there is no terminal to restore, and Textual's reader would spin on it."""

        def hang_up() -> None:
            try:
                self.keep_everything()
                if isinstance(self._driver, PromptDriver):
                    self._driver.restore_modes()
            finally:
                os._exit(128 + signal.SIGHUP)

        def terminate() -> None:
            self.keep_everything()
            self.exit(return_code=128 + signal.SIGTERM)

        if not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, hang_up)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminate)
            # Those run in the event loop, which may be waiting on a terminal that has stopped reading. This does not.
            for number in (signal.SIGHUP, signal.SIGTERM):
                signal.signal(number, _exit_soon)
