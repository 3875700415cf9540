"""When a solve will reach its target, and so when it is worth measuring again."""

import math
from collections.abc import Sequence

from pokertui.core.postflop.measurement import Measurement
from pokertui.core.postflop.spot import Spot

_FIRST_REPORT = 10


def forecast(spot: Spot, measurements: Sequence[Measurement]) -> int | None:
    """The iteration at which the solve should end, if exploitability keeps falling as a power of the iterations."""
    if spot.target_exploitability == 0:
        return spot.max_iterations
    if not measurements:
        return None
    last = measurements[-1]
    if last.percent_of_pot <= spot.target_exploitability:
        return last.iterations
    power = 1.7  # usual for discounted CFR on these games
    for earlier in reversed(measurements):
        if earlier.iterations <= 0.6 * last.iterations and earlier.exploitability > 0:
            fall = math.log(earlier.exploitability / last.exploitability)
            power = min(max(fall / math.log(last.iterations / earlier.iterations), 1.0), 2.5)
            break
    stretch = min(last.percent_of_pot / spot.target_exploitability, 1e30) ** (1 / power)
    return min(math.ceil(last.iterations * stretch), spot.max_iterations)


def next_report(spot: Spot, measurements: Sequence[Measurement], every: int | None) -> int:
    """A report costs about an iteration, so by default they are far apart until the target is near.

    Only measured values decide, never the clock, so that a solve always stops at the same iteration.
    """
    done = measurements[-1].iterations if measurements else 0
    if every:
        due = (done // every + 1) * every
    elif not done:
        due = _FIRST_REPORT
    else:
        left = (forecast(spot, measurements) or 0) - done
        due = done + max(min(left if left < 15 else int(0.75 * left), done), 3, done // 40)
    return min(due, spot.max_iterations)
