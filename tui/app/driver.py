"""Textual's terminal driver, for a slow line that may drop: it sends only news, and answers Escape at once."""

import codecs
import os
import select
import signal
import termios
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import IO, Any, cast

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from pokertui.tui.app.frames import Frames

_AFTER_A_KEY, _IDLE = 0.005, 0.1  # seconds between looks at the parser's clock


class _Output:
    """The terminal, for Textual's writer thread. That thread must never die, since the app would wait on its queue."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self.has_failed = file, False

    def write(self, text: str) -> None:
        self._attempt(lambda: self._file.write(text))

    def flush(self) -> None:
        self._attempt(self._file.flush)

    def fileno(self) -> int:
        return self._file.fileno()

    def fail(self) -> None:
        """It ends the app as a lost connection does. What is written from now on is dropped."""
        if not self.has_failed:
            self.has_failed = True
            os.kill(os.getpid(), signal.SIGHUP)

    def _attempt(self, writing: Callable[[], object]) -> None:
        try:
            if not self.has_failed:
                writing()
        except Exception:
            self.fail()


class PromptDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._output = _Output(cast(IO[str], self._file))
        self._file = cast(Any, self._output)

    def restore_modes(self) -> None:
        """Echo and line editing come back, if there is still a terminal. It writes nothing."""
        if self.attrs_before is not None:
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)

    @cached_property
    def frames(self) -> Frames:
        return Frames()

    def write(self, data: str) -> None:
        if self._writer_thread and not self._writer_thread.is_alive():
            self._output.fail()
        elif news := self.frames.news(data):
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
