"""How much each iteration keeps of the ones before it."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.postflop.game.spot import Schedule

PAGE = 1024  # iterations
OPTIMISTIC_ITERATIONS = 1000  # after which the regrets need the bits that held their forecasts
OPTIMISM_BY_STREET = (0, 0.4, 1)  # shares of it. On the flop, any at all costs iterations


def discount_pages(schedule: Schedule) -> Iterator[Floats]:
    """`Training.factors` for each page of iterations in turn. No row depends on where a solve was resumed."""
    log_total = -np.inf  # of the weights so far: iteration t has t ** gamma in the average
    for start in count(0, PAGE):
        done = np.arange(start, start + PAGE)
        positive, negative = (
            (done > 0) / (1 + np.maximum(done, 1.0) ** -float(exponent)) for exponent in (schedule.alpha, schedule.beta)
        )
        # Forgetting all negative regret before each update is the same as clipping it after the one before.
        if schedule.regret_floor:
            negative = np.zeros(PAGE)
        log_weights = schedule.gamma * np.log(done + 1)
        log_totals = np.logaddexp.accumulate(np.append(log_total, log_weights))[1:]
        # Multiples of the golden ratio cover the range more evenly than random numbers.
        dither = (done * 40503 + 32768) % 65536 / 65536
        newest, blend, log_total = np.exp(log_weights - log_totals), np.full(PAGE, schedule.blend), log_totals[-1]
        is_optimistic = [(each >= 0) & (each < OPTIMISTIC_ITERATIONS) for each in (done, done - 1)]
        optimism = [schedule.optimism * share * each for share in OPTIMISM_BY_STREET for each in is_optimistic]
        yield np.column_stack([positive, negative, newest, done == 0, blend, dither, *optimism]).astype(np.float32)
