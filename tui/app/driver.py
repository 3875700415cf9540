"""Textual's terminal driver, for a slow line that may drop: it sends only news, and answers Escape at once."""

import codecs
import os
import select
import signal
from functools import cached_property

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from pokertui.tui.app.frames import Frames

_AFTER_A_KEY, _IDLE = 0.005, 0.1  # seconds between looks at the parser's clock


class PromptDriver(LinuxDriver):
    @cached_property
    def frames(self) -> Frames:
        return Frames()

    def write(self, data: str) -> None:
        if news := self.frames.news(data):
            super().write(news)

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:
            self._app.call_later(self._app._handle_exception, error)

    def run_input_thread(self) -> None:
        """Textual's own looks every 0.1 s, which is how long a lone Escape then takes."""
        parser, decode = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace").decode
        alert = 0
        while not self.exit_event.is_set():
            alert, text = max(alert - 1, 0), ""
            if select.select([self.fileno], [], [], _AFTER_A_KEY if alert else _IDLE)[0]:
                if not (data := self._read()):
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                alert, text = 12, decode(data)
            for event in [*(parser.feed(text) if text else ()), *parser.tick()]:
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
