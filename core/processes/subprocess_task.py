"""Work in a process of its own, which ends when its caller does. It takes an order and reports, in lines of JSON."""

import asyncio
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from pokertui.core.errors import PokerError, printable
from pokertui.core.system.jsontext import from_json, to_json


async def run_in_subprocess(
    module: str, words: Sequence[str], order: object, kind: Any, tell: Callable[[Any], None]
) -> None:
    """`kind` is the type of its reports. Cancelling this ends the process."""
    with tempfile.TemporaryFile() as log:
        command, pipe = [sys.executable, "-P", "-m", module, *words], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log)

        def send() -> None:
            assert process.stdin
            with suppress(OSError, ValueError):  # it has died, and its log says why
                process.stdin.write(to_json(order) + b"\n")
                process.stdin.flush()

        assert process.stdout
        try:
            await asyncio.to_thread(send)
            while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                tell(from_json(line, kind))
            await asyncio.to_thread(process.wait)
        finally:
            process.kill()
            with suppress(OSError), process:  # it closes the pipes, and waits
                pass
        if process.returncode:
            log.seek(0)
            raise PokerError(
                log.read().decode(errors="replace").strip().rpartition("\n")[2] or "its process was killed."
            )


def serve(kind: Any, work: Callable[[Any, Callable[[object], None]], None]) -> None:
    """The other process's side. `work` is given the order, of this type, and a way to report."""

    def say(news: object) -> None:
        sys.stdout.buffer.write(to_json(news) + b"\n")
        sys.stdout.buffer.flush()

    def leave_with_caller() -> None:
        os.read(0, 1)
        os._exit(1)

    order = from_json(sys.stdin.buffer.readline(), kind)
    threading.Thread(target=leave_with_caller, daemon=True).start()
    try:
        work(order, say)
    except PokerError as error:
        sys.exit(printable(str(error)))
