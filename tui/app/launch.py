"""Starting the app. Textual is imported only once there is a terminal for it."""

import gc
import os
import sys
import threading
from dataclasses import replace

from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import Link
from pokertui.tui.console.output import tell

_FIRST_SCREEN_SECONDS = 0.5  # for which the app has the cores to itself


def has_terminal() -> bool:
    """Whether standard input and standard error are both a terminal that can show the app."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)) and os.environ.get("TERM") != "dumb"


def run_app(link: Link | None, trainer: str | None = None, page: str = "") -> None:
    gc.set_threshold(100_000)  # drawing makes many short-lived objects, and looking through them delays a key
    from pokertui.core.inspector.opening import opening_for

    opening = replace(opening_for(link), trainer=trainer, page=page, is_asked_for=bool(link or page))
    if not has_terminal():
        raise PokerError("the app needs a terminal. Over SSH, use `ssh -t`. In a script, use `pokertui show`.")
    os.environ.setdefault("TEXTUAL_FPS", "120")  # a key waits for the next frame, and idle frames send nothing
    os.environ.setdefault("ESCDELAY", "15")  # milliseconds to wait for the rest of an escape sequence
    from pokertui.tui.app.workbench import Workbench

    (later := threading.Timer(_FIRST_SCREEN_SECONDS, _precompile)).daemon = True
    later.start()
    app = Workbench(opening)
    app.run()
    if app.failure:
        raise app.failure
    if active := app.jobs.active:
        tell(f"Job {active[0].job.id} is still solving. Run pokertui again to watch it, or: pokertui jobs")
    sys.exit(app.return_code)


def _precompile() -> None:
    from pokertui.core.precompiling import start_precompiling

    start_precompiling()
