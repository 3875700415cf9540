"""A job that reviews played hands, and may go on watching a folder for new ones."""

import time
from collections.abc import Callable
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.history.importing.importer import import_hands, update_hands
from pokertui.core.jobs.job import Count, Order, ReviewOrder
from pokertui.core.review.reviewing import Reviewer

WATCH_SECONDS = 3.0  # between looks at the folder, or ten times as long as a look takes


class _Watcher:
    def __init__(self, review: ReviewOrder, note: Callable[[str], None]) -> None:
        self._review, self._note, self._due, self._trouble = review, note, 0.0, ""

    def finds_hands(self) -> bool:
        """It imports them. A folder that has gone is waited for."""
        if not self._review.folder or time.monotonic() < self._due:
            return False
        started, written, trouble = time.monotonic(), 0, ""
        try:
            tally = import_hands([Path(self._review.folder)], self._review.hero)
            written = tally.imported + tally.completed + tally.summaries
        except PokerError as error:
            if (trouble := str(error)) != self._trouble:
                self._note(trouble)
        self._trouble, took = trouble, time.monotonic() - started
        self._due = time.monotonic() + (WATCH_SECONDS if written else max(WATCH_SECONDS, 10 * took))
        return bool(written)


def review_hands(
    order: Order,
    take_turn: Callable[[], bool],
    is_outranked: Callable[[], bool],
    rest: Callable[[], None],
    should_stop: Callable[[], bool],
    note: Callable[[str], None],
    tell: Callable[[Count], None],
) -> bool:
    """Whether it got to the end, which one that watches never does.

    `take_turn` returns once it is this job's turn, or False if it is to stop. `rest` gives the turn up.
    """
    assert order.review
    watcher, scope = _Watcher(order.review, note), order.review.scope
    reviewer = Reviewer(
        scope,
        is_preflop_only=order.review.is_preflop_only,
        threads=order.threads,
        cluster=order.cluster,
        should_stop=should_stop,
        should_pause=lambda: is_outranked() or watcher.finds_hands(),
        tell=lambda found: tell(Count(found.done - found.failed, *found[1:], "decisions")),
        note=note,
    )
    update_hands(scope.store)
    watcher.finds_hands()
    while take_turn():
        if not reviewer.run():
            continue
        if not order.review.folder:
            return True
        rest()
        while not (should_stop() or watcher.finds_hands()):
            time.sleep(0.2)
    return False
