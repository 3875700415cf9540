"""The process that imports, grades or solves a hand for the app, so that neither slows its keys."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from pokertui.core.history.importing.importer import Tally, import_hands, update_hands
from pokertui.core.history.store.hands import outdated_hands
from pokertui.core.history.store.scope import Scope
from pokertui.core.processes.subprocess_task import run_in_subprocess, serve
from pokertui.core.review.grader import grade_hands


class _Import(msgspec.Struct, tag=True):
    path: str
    hero: str


class _Grade(msgspec.Struct, tag=True):
    scope: Scope


class _Update(msgspec.Struct, tag=True):
    scope: Scope


class _Solve(msgspec.Struct, tag=True):
    scope: Scope
    hand: int
    threads: int | None
    move: int | None = None  # whose street is to be saved. Without one, the hand is graded


async def update_in_subprocess(scope: Scope, tell: Callable[[Tally], None]) -> None:
    """Read again the stored hands that older readers read. No process is started if there are none."""

    def is_due() -> bool:
        if not scope.store.is_writable:  # a copy in memory takes the changes, so it has to be this process's
            update_hands(scope.store)
        with scope.store.opened() as database:
            return bool(outdated_hands(database))

    if await asyncio.to_thread(is_due):
        await run_in_subprocess(__name__, [], _Update(scope), Tally, tell)


async def import_in_subprocess(path: Path, hero: str, tell: Callable[[Tally], None]) -> None:
    """The last tally has the skips."""
    await run_in_subprocess(__name__, [], _Import(str(path), hero), Tally, tell)


async def grade_in_subprocess(scope: Scope, tell: Callable[[tuple[int, int]], None]) -> None:
    if scope.store.is_writable:
        await run_in_subprocess(__name__, [], _Grade(scope), tuple[int, int], tell)
    else:  # the grades are kept in this process's memory
        await asyncio.to_thread(grade_hands, scope)


async def solve_hand_in_subprocess(scope: Scope, hand: int, threads: int) -> None:
    """No threads means every core."""
    await run_in_subprocess(__name__, [], _Solve(scope, hand, threads or None), None, lambda _: None)


async def street_in_subprocess(scope: Scope, hand: int, move: int, threads: int) -> tuple[str, str]:
    """The solution's file, and the line to the move."""
    found: list[tuple[str, str]] = []
    await run_in_subprocess(__name__, [], _Solve(scope, hand, threads or None, move), tuple[str, str], found.append)
    return found[0]


def _work(order: _Import | _Grade | _Update | _Solve, say: Callable[[object], None]) -> None:
    if isinstance(order, _Solve):
        from pokertui.core.review.one_hand import save_street, solve_hand  # the engines, which the app does without

        if order.move is None:
            solve_hand(order.scope, order.hand, order.threads)
        else:
            path, line = save_street(order.scope, order.hand, order.move, order.threads)
            say((str(path), line))
    elif isinstance(order, _Grade):
        os.nice(5)
        grade_hands(order.scope, lambda *counts: say(counts))
    elif isinstance(order, _Update):
        update_hands(order.scope.store, lambda tally: say(Tally(share=tally.share)))
    else:
        paths = [Path(order.path)]
        say(import_hands(paths, order.hero, lambda tally: say(msgspec.structs.replace(tally, skipped=[]))))


if __name__ == "__main__":
    serve(_Import | _Grade | _Update | _Solve, _work)
