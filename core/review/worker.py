"""The process that imports or grades for the app, so that neither slows its keys."""

import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from pokertui.core.history.importing.importer import Tally, import_hands
from pokertui.core.history.store.hands import Scope
from pokertui.core.processes.subprocess_task import run_in_subprocess, serve
from pokertui.core.review.grader import grade_hands


class _Import(msgspec.Struct, tag=True):
    path: bytes
    hero: str


class _Grade(msgspec.Struct, tag=True):
    scope: Scope


async def import_in_subprocess(path: Path, hero: str, tell: Callable[[Tally], None]) -> None:
    """The last tally has the skips."""
    await run_in_subprocess(__name__, [], _Import(os.fsencode(path), hero), Tally, tell)


async def grade_in_subprocess(scope: Scope, tell: Callable[[tuple[int, int]], None]) -> None:
    await run_in_subprocess(__name__, [], _Grade(scope), tuple[int, int], tell)


def _work(order: _Import | _Grade, say: Callable[[object], None]) -> None:
    if isinstance(order, _Grade):
        os.nice(5)
        grade_hands(order.scope, lambda *counts: say(counts))
    else:
        paths = [Path(os.fsdecode(order.path))]
        say(import_hands(paths, order.hero, lambda tally: say(msgspec.structs.replace(tally, skipped=[]))))


if __name__ == "__main__":
    serve(_Import | _Grade, _work)
