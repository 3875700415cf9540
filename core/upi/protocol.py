"""The conversation: one command on each line, and each answer written whole and in order."""

import inspect
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from importlib.metadata import version
from pathlib import Path
from typing import TextIO

from pokertui.core.errors import PokerError, errors_at, nearest, printable, quoted
from pokertui.core.inputs.textfile import read_text
from pokertui.core.upi.background import BackgroundSolve, error_line
from pokertui.core.upi.commands import Commands

PROTOCOL_VERSION = "3.0.0"  # clients choose their commands by it
MAX_LINE = 2_000_000  # characters
_MAX_SCRIPTS = 10  # that load one another
_WITHOUT_EFFECT = ("is_ready", "set_isomorphism", "set_recalc_accuracy", "set_always_recalc", "set_info_freq")
_WAITING = ("stop", "wait_for_solver", "load_script", "load_script_silent")  # the solver must go on meanwhile

Handler = Callable[..., Iterable[str] | None]


class Conversation:
    def __init__(self, out: TextIO) -> None:
        self._out, self._writing, self._end = out, threading.RLock(), list[str]()
        self._scripts, self._is_over = 0, False
        self._solve = BackgroundSolve(lambda line: self._write([line]), self._report)
        methods = inspect.getmembers(Commands, inspect.isfunction)
        commands = Commands(self._solve)
        self._handlers: dict[str, Handler] = {name: getattr(commands, name) for name, _ in methods if name[0] != "_"}
        self._handlers |= dict.fromkeys(_WITHOUT_EFFECT, lambda *words: None)
        self._handlers |= {
            "set_end_string": self._set_end_string,
            "reset_end_string": self._end.clear,
            "show_version": lambda: [PROTOCOL_VERSION],
            "echo": lambda *words: [" ".join(words)],
            "load_script": lambda file: self._load_script(file, is_silent=False),
            "load_script_silent": lambda file: self._load_script(file, is_silent=True),
            "stop": self._solve.stop,
            "wait_for_solver": self._solve.wait,
            "exit": self._exit,
        }

    def serve(self, source: TextIO) -> None:
        """Until `exit`, or until either stream is closed. A solve that is under way is then stopped."""
        self._write(
            [f"pokertui {version('pokertui')}", f"It speaks UPI {PROTOCOL_VERSION}.", "Give one command on each line."]
        )
        try:
            while not self._is_over and (line := source.readline(MAX_LINE + 1)):
                if len(line) > MAX_LINE:
                    while line and not line.endswith("\n"):
                        line = source.readline(MAX_LINE)
                    self._write([f"ERROR: a line may have up to {MAX_LINE:,} characters.", *self._end])
                    continue
                try:
                    self._obey(line, lambda answer: self._write([*answer, *self._end]))
                except Exception as error:
                    self._write([error_line(error), *self._end])
        finally:
            self._solve.stop()

    def _obey(self, line: str, answer: Callable[[Iterable[str]], None]) -> None:
        if not (line := line.strip("\ufeff \t\r\n")) or line.startswith("#"):
            return
        if "\0" in line:
            raise PokerError("this line has a NUL character, so it is not text.")
        name, *words = (quoted_word or word for quoted_word, word in re.findall(r'"([^"]*)"|(\S+)', line))
        if not (handler := self._handlers.get(name := name.lower())):
            raise PokerError(f"{quoted(name)} is not a command. {nearest(name, self._handlers)}")
        self._solve.settle()
        # The answer to `go` must be out before its solver says a word.
        order = self._writing if name == "go" else nullcontext() if name in _WAITING else self._solve.turn()
        with errors_at(name), order:
            _check_arguments(handler, words)
            result = handler(*words)
            answer([f"{name} ok!"] if result is None else result)

    def _load_script(self, file: str, *, is_silent: bool) -> None:
        """Its first failure ends it. Only its last answer has the end string, since a client waits for one."""
        if self._scripts >= _MAX_SCRIPTS:
            raise PokerError(f"scripts load one another more than {_MAX_SCRIPTS} deep.")
        with errors_at(file):
            lines = read_text(Path(file)).split("\n")
        self._scripts += 1
        try:
            for number, line in enumerate(lines, 1):
                with errors_at(f"{file}, line {number}"):
                    self._obey(line, lambda answer: None if is_silent else self._write(answer))
                if self._is_over:
                    return
        finally:
            self._scripts -= 1

    def _set_end_string(self, text: str) -> None:
        self._end[:] = [text]

    def _exit(self) -> None:
        self._is_over = True

    def _report(self, lines: list[str]) -> None:
        self._write(lines if self._scripts else [*lines, *self._end])

    def _write(self, lines: Iterable[str]) -> None:
        text = "".join(f"{printable(line)}\n" for line in lines)
        with self._writing:
            try:
                self._out.write(text)
                self._out.flush()
            except OSError:
                self._is_over = True
                self._solve.ask_to_stop()


def _check_arguments(handler: Handler, words: list[str]) -> None:
    with suppress(TypeError):
        inspect.signature(handler).bind(*words)
        return
    parts = []
    for each in inspect.signature(handler).parameters.values():
        name = each.name.upper() + ("…" if each.kind == each.VAR_POSITIONAL else "")
        parts.append(name if each.default is each.empty else f"[{name}]")
    raise PokerError(f"it takes {' '.join(parts) or 'no arguments'}, and was given {len(words):,}.")
