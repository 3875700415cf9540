"""A job that is a flop report: it solves what the folder lacks."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pokertui.core.jobs.job import Count, Order
from pokertui.core.postflop.solving.destination import lock_destination
from pokertui.core.processes.cluster import Stalled, map_on_cluster
from pokertui.core.reports.plan import PLAN_FILE, check_same
from pokertui.core.reports.results import Result, Results, save_result, solution_path
from pokertui.core.reports.survey.files import SURVEY_SUFFIX
from pokertui.core.system.files import atomic_write, write_errors_at

_SPREAD = 0.6180339887  # the golden ratio, so that at any moment the flops that are done are of every kind


def solve_missing_flops(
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
        solved_before = set(results.unsurveyed() if order.fills_in else ())  # their solutions and results stay
        plan, missing = results.plan, [*results.missing, *sorted(solved_before)]
        boards = [missing[at] for at in sorted(range(len(missing)), key=lambda at: at * _SPREAD % 1)]
        count, left, working = Count(len(results.flops) - len(solved_before), len(plan.flops)), len(boards), 0.0
        del results
        tell(count)
        since = time.monotonic()

        def here() -> Iterator[Result]:
            nonlocal since
            from pokertui.core.postflop.solving.session import prepare_kernels
            from pokertui.core.reports.solving import solve_flop

            prepare_kernels(plan.storage, note, with_quotas=plan.any_spot().has_quotas)
            for board in boards:
                if not give_way():
                    return
                since = time.monotonic()
                out = solution_path(folder, board)
                if result := solve_flop(
                    plan, board, order.threads, out, should_stop, only_survey=board in solved_before
                ):
                    yield result

        def there() -> Iterator[Result]:
            nonlocal since
            from pokertui.core.reports.solving import solve_for_cluster

            assert order.cluster
            solve = partial(solve_for_cluster, msgspec.json.encode(replace(plan, flops={})), order.threads)
            for news in map_on_cluster(order.cluster, solve, boards, should_stop):
                if isinstance(news, Stalled):
                    tell(replace(count, seconds_left=None))
                    note(news.reason)
                    since = math.inf  # the wait says nothing of how long a flop takes
                elif news.result is None:
                    yield Result(news.item, error="every worker that tried it died. It may need more memory.")
                else:
                    (result, solution, surveyed), out = news.result, solution_path(folder, news.item)
                    if solution and news.item not in solved_before:
                        with atomic_write(out) as draft:
                            draft.write_bytes(solution)
                    if surveyed:
                        with atomic_write(out.with_suffix(SURVEY_SUFFIX), durable=False) as draft:
                            draft.write_bytes(surveyed)
                    yield msgspec.json.decode(result, type=Result)

        for result in there() if order.cluster else here():
            if result.board not in solved_before:
                save_result(folder, result)
            elif result.error:
                note(f"{result.board} could not be filled in: {result.error}")
            usual = working / max(len(boards) - left, 1)
            working += usual if since == math.inf else time.monotonic() - since
            since, left = time.monotonic(), left - 1
            solved, failed = count.solved + (not result.error), count.failed + bool(result.error)
            tell(count := Count(solved, count.total, failed, working, left * working / (len(boards) - left)))
        return not left
