"""One pass of the review over whatever is waiting: every decision before the flop, and then the biggest pots."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from pokertui.core.errors import PokerError
from pokertui.core.history.store.columns import make_columns
from pokertui.core.history.store.scope import Scope
from pokertui.core.processes.cluster import Cluster, Stalled, map_on_cluster
from pokertui.core.processes.pool import parallel_map
from pokertui.core.review.decision_store import decision_columns, drop_stale, graded_moves, save_grades
from pokertui.core.review.grades import FAILED, Grade, Played
from pokertui.core.review.solving.before_flop import Matched
from pokertui.core.review.solving.played_hand import StoredHand
from pokertui.core.review.solving.shared_tables import SharedTable
from pokertui.core.review.solving.tasks import Plan, TableTask, Task, carry_out, failed, plan_hand
from pokertui.core.review.stored_hands import HandReader, waiting_after_flop, waiting_before_flop

T = TypeVar("T")
_FIRST_BATCH, _BATCH, _POSTFLOP_BATCH, _PLANNED_TOGETHER = 500, 10_000, 400, 250  # hands
_SAVE_EVERY = 0.5  # seconds
_USUAL_SECONDS = 4.0  # for a hand after the flop, until some have been timed


class Progress(NamedTuple):
    """In decisions."""

    done: int
    total: int
    failed: int
    seconds: float
    seconds_left: float | None


def is_due(scope: Scope, *, is_preflop_only: bool) -> bool:
    """Whether any decision is waiting. Those that failed are tried again."""
    drop_stale(scope, retries=True)
    return bool(waiting_before_flop(scope) or (not is_preflop_only and waiting_after_flop(scope, 0)))


class Reviewer:
    """`should_stop` ends a solve at once. `should_pause` is asked between solves, and ends the pass if it says so."""

    def __init__(
        self,
        scope: Scope,
        *,
        is_preflop_only: bool = False,
        threads: int | None = None,
        cluster: Cluster | None = None,
        should_stop: Callable[[], bool] = lambda: False,
        should_pause: Callable[[], bool] = lambda: False,
        tell: Callable[[Progress], None] = lambda progress: None,
        note: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._scope, self._is_preflop_only, self._threads, self._cluster = scope, is_preflop_only, threads, cluster
        self._should_stop, self._should_pause, self._tell, self._note = should_stop, should_pause, tell, note
        self._done, self._left, self._seconds = [0, 0], [0, 0], [0.0, 0.0]  # before the flop, and after it
        self._failed, self._hands_per_decision, self._first_new = 0, 1.0, 0

    def run(self) -> bool:
        """Whether it got to the end. Another pass goes on from there, and takes newly imported hands first."""
        scope, self._reader = self._scope, HandReader(self._scope)
        drop_stale(scope, retries=not self._first_new)
        with scope.store.opened() as database:
            (next_id,) = database.execute("SELECT coalesce(max(id), 0) + 1 FROM hands").fetchone()
        self._first_new = self._first_new or next_id
        before = waiting_before_flop(scope)
        after = [] if self._is_preflop_only else waiting_after_flop(scope, self._first_new)
        self._left = [sum(count for _, count in each) for each in (before, after)]
        self._hands_per_decision = len(after) / max(self._left[1], 1)
        self._report()
        is_done = self._keep(self._before_flop(dict(before)), 0) and self._keep(self._after_flop(dict(after)), 1)
        make_columns(scope.store, decision_columns())
        return is_done

    def _before_flop(self, waiting: dict[int, int]) -> Iterator[list[Grade]]:
        """The first batch is small, so that findings come soon."""
        hands = list(waiting)
        for batch in (hands[:_FIRST_BATCH], *_batches(hands[_FIRST_BATCH:], _BATCH)):
            plans, tables = self._plans(batch, waiting, 0), defaultdict[SharedTable, list[Matched]](list)
            yield [
                grade
                for plan in plans
                for grade in plan.ungraded
                if not (grade.played.street and plan.is_heads_up_flop)
            ]
            for each in (each for plan in plans for each in plan.matched):
                tables[each.match.table].append(each)
            by_size = sorted(tables.items(), key=lambda each: -len(each[1]))
            yield from self._carried_out([TableTask(table, tuple(matched)) for table, matched in by_size])
            yield from self._carried_out([plan.own for plan in plans if plan.own], are_small=True)

    def _after_flop(self, waiting: dict[int, int]) -> Iterator[list[Grade]]:
        for batch in _batches(list(waiting), _POSTFLOP_BATCH):
            plans = self._plans(batch, waiting, 1)
            yield [grade for plan in plans for grade in plan.ungraded if grade.played.street]
            yield from self._carried_out([plan.postflop for plan in plans if plan.postflop])

    def _plans(self, hands: Sequence[int], waiting: dict[int, int], street: int) -> list[Plan]:
        """Without the decisions that have a grade already."""
        with self._scope.store.opened() as database:
            done = graded_moves(database, hands)
        read, plans = self._reader.read(hands), []
        planned = parallel_map(_planned, _batches(read, _PLANNED_TOGETHER), self._threads)
        for stored, plan in zip(read, chain.from_iterable(planned), strict=True):
            if isinstance(plan, str):
                moves = range(1000 * street, 1000 * street + waiting[stored.id])  # their real places are not known
                unknown = [Played(stored.id, move, street, 0, "", "", -1, stored.hero) for move in moves]
                plan = Plan(failed(unknown, plan), [], None, None, is_heads_up_flop=bool(street))
            plans.append(plan.without(done))
        return plans

    def _carried_out(self, tasks: Sequence[Task], *, are_small: bool = False) -> Iterator[list[Grade]]:
        """Small solves are mostly Python, so each gets a process. A large one gets every thread."""
        if self._cluster and tasks:
            work = partial(carry_out, threads=self._threads)
            for news in map_on_cluster(self._cluster, work, tasks, self._should_stop):
                if isinstance(news, Stalled):
                    self._note(news.reason)
                else:
                    died = "every worker that tried it died. It may need more memory."
                    yield failed(news.item.decisions, died) if news.result is None else news.result
        elif are_small:
            yield from parallel_map(partial(carry_out, threads=1), tasks, self._threads)
        else:
            yield from (carry_out(task, self._threads, self._should_stop) for task in tasks)

    def _keep(self, results: Iterable[list[Grade]], phase: int) -> bool:
        unsaved, saved = list[Grade](), time.monotonic()

        def save() -> None:
            nonlocal saved
            if unsaved:
                save_grades(self._scope.store, unsaved)
            self._done[phase] += len(unsaved)
            self._left[phase] = max(self._left[phase] - len(unsaved), 0)
            self._failed += sum(each.reason == FAILED for each in unsaved)
            self._seconds[phase] += time.monotonic() - saved
            saved = time.monotonic()
            unsaved.clear()
            self._report()

        try:
            for grades in results:
                unsaved += grades
                if time.monotonic() > saved + _SAVE_EVERY or len(grades) > 10:
                    save()
                if self._should_stop() or (not unsaved and self._should_pause()):
                    return False
        finally:
            save()
        return not self._should_stop()

    def _report(self) -> None:
        (before, after), left = self._done, None
        if before or after or not self._left[0]:
            each_after = self._seconds[1] / after if after > 5 else _USUAL_SECONDS * self._hands_per_decision
            left = self._left[0] * self._seconds[0] / max(before, 1) + self._left[1] * each_after
        self._tell(Progress(before + after, before + after + sum(self._left), self._failed, sum(self._seconds), left))


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _planned(hands: Sequence[StoredHand]) -> list[Plan | str]:
    """Each hand's plan, or why it cannot be read."""
    found: list[Plan | str] = []
    for stored in hands:
        try:
            found.append(plan_hand(stored) if stored.text else "its stored text is damaged.")
        except PokerError as error:
            found.append(str(error))
    return found
