"""The installed program on a real pseudo-terminal, with a terminal emulator reading what it draws."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte

from tests.program import PROGRAM


class Terminal:
    def __init__(self, *words, size=(120, 40), env=None, program=(PROGRAM,)):
        self.ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        usual = {
            key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLORTERM", "LINES", "COLUMNS")
        }
        self.screen, self.received, self._shown = pyte.Screen(*size), b"", 0
        self._stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            [*program, *map(str, words)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=usual | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, keys):
        os.write(self.ours, keys.encode())

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.ours, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self, seconds):
        """What arrives first, if anything does in this time."""
        try:
            data = os.read(self.ours, 1 << 16) if select.select([self.ours], [], [], seconds)[0] else b""
        except OSError:
            data = b""
        self.received += data
        return data

    @property
    def text(self):
        self._stream.feed(self.received[self._shown :])
        self._shown = len(self.received)
        return "\n".join(self.screen.display)

    def until(self, wanted):
        """The limit only ends a hang: it is no measure of speed."""
        deadline = time.monotonic() + 120
        while wanted not in self.text:
            assert self.read(0.05) or (time.monotonic() < deadline and self.process.poll() is None), self.text
        while self.read(0.05):
            pass

    def hang_up(self):
        if self.ours is not None:
            os.close(self.ours)
            self.ours = None
