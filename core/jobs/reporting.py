"""A job that is a flop report: it solves what the folder lacks."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from pokertui.core.jobs.cluster import solve_on
from pokertui.core.jobs.job import Count, Order
from pokertui.core.postflop.solving.destination import lock_destination
from pokertui.core.reports.plan import PLAN_FILE, check_same
from pokertui.core.reports.results import Result, Results, keep_result, solution_path
from pokertui.core.system.files import atomic_write, write_errors_at

_SPREAD = 0.6180339887  # the golden ratio, so that at any moment the flops that are done are of every kind


def work_through(
    order: Order,
    give_way: Callable[[], bool],
    should_stop: Callable[[], bool],
    note: Callable[[str], None],
    tell: Callable[[Count], None],
) -> bool:
    """Whether it got to the end. `give_way` returns once it is this job's turn, or False if it is to stop."""
    assert order.out
    folder = Path(order.out)
    with lock_destination(folder / PLAN_FILE):
        results = Results(folder)
        check_same(folder, results.plan, order.spot, order.settings.storage)
        with write_errors_at(folder):
            (folder / "flops").mkdir(exist_ok=True)  # a copy of the report may have lost it while it was empty
        results.drop_damaged()
        plan, missing = results.plan, results.missing
        boards = [missing[at] for at in sorted(range(len(missing)), key=lambda at: at * _SPREAD % 1)]
        count, left, working = Count(len(results.flops), len(plan.flops)), len(boards), 0.0
        del results
        tell(count)
        since = time.monotonic()

        def here() -> Iterator[Result]:
            nonlocal since
            from pokertui.core.postflop.solving.session import prepare_kernels
            from pokertui.core.reports.solving import solve_flop

            prepare_kernels(plan.storage, note)
            for board in boards:
                if not give_way():
                    return
                since = time.monotonic()
                if result := solve_flop(plan, board, order.threads, solution_path(folder, board), should_stop):
                    yield result

        def there() -> Iterator[Result]:
            assert order.cluster
            for result, solution in solve_on(order.cluster, plan, boards, order.threads, should_stop, note):
                if solution:
                    with atomic_write(solution_path(folder, result.board)) as draft:
                        draft.write_bytes(solution)
                yield result

        for result in there() if order.cluster else here():
            keep_result(folder, result)
            working, since, left = working + time.monotonic() - since, time.monotonic(), left - 1
            solved, failed = count.solved + (not result.error), count.failed + bool(result.error)
            tell(count := Count(solved, count.total, failed, working, left * working / (len(boards) - left)))
        return not left
