"""Reading the curve of exploitability: when it will reach the target, when to measure again, whether it has stalled."""

import math
from collections.abc import Sequence
from statistics import median

from pokertui.core.errors import Message
from pokertui.core.postflop.game.measurement import LOCK_TOLERANCE, Measurement
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.storage import USE_F32, Storage

_FIRST_REPORT = 10
NEAR_TARGET = 1.3  # times the target. A warm-up ends here, so that a solve reaches its target on every river
_LAST_ITERATIONS = 4  # that come after a warm-up, at least
I16_FLOOR = 0.02  # percent of the pot: a tighter target may be out of reach. docs/performance.md has the measurements
_F32_FLOOR = 0.001


def forecast(spot: Spot, measurements: Sequence[Measurement]) -> int | None:
    """The iteration at which the solve should end, if exploitability keeps falling as a power of the iterations."""
    if spot.target_exploitability == 0:
        return spot.max_iterations
    if not measurements:
        return None
    last = measurements[-1]
    if last.percent_of_pot <= spot.target_exploitability:
        return min(math.ceil(last.iterations * max(last.lock_miss / LOCK_TOLERANCE, 1) ** 0.3), spot.max_iterations)
    power = 1.7  # usual for discounted CFR on these games
    for earlier in reversed(measurements):
        if earlier.iterations <= 0.6 * last.iterations and earlier.exploitability > 0:
            fall = math.log(earlier.exploitability / last.exploitability)
            power = min(max(fall / math.log(last.iterations / earlier.iterations), 1.0), 2.5)
            break
    if last.iterations <= spot.schedule.warm_up:
        power = max(power, 2.2)  # the curve flattens late in the warm-up, and makes up for it afterwards
    stretch = min(last.percent_of_pot / spot.target_exploitability, 1e30) ** (1 / power)
    return min(math.ceil(last.iterations * stretch), spot.max_iterations)


def next_report(spot: Spot, measurements: Sequence[Measurement], every: int | None, warm_up: int = 0) -> int:
    """The iteration to measure next. That costs about one, so they are far apart until the target is near.

    Only measured values decide, never the clock, so that a solve always stops at the same iteration. `warm_up` is the
    iteration at which that ends, or 0 if there is none.
    """
    done = measurements[-1].iterations if measurements else 0
    if every:
        due = (done // every + 1) * every
    elif not done:
        due = _FIRST_REPORT
    else:
        left = (forecast(spot, measurements) or 0) - done
        if done < warm_up and done + left < warm_up + _LAST_ITERATIONS:
            left -= _LAST_ITERATIONS
        least = _LAST_ITERATIONS if done == warm_up else 1 + done // 60
        due = done + max(min(left if left < 25 else int(0.9 * left), max(done, 30)), least)
    return min(due, spot.max_iterations)


def is_finished(spot: Spot, measurements: Sequence[Measurement], iterations: int, warm_up: int = 0) -> bool:
    """Whether this iteration is past the warm-up and was measured at the target, or is the last allowed."""
    last = measurements[-1] if measurements else None
    reached = last and last.iterations == iterations > warm_up and last.meets(spot.target_exploitability)
    return bool(reached) or iterations >= spot.max_iterations


def floor_warning(spot: Spot, storage: Storage) -> Message | None:
    if storage == "i16" and spot.target_exploitability < I16_FLOOR:
        cause = f"Rounding in 16-bit storage may put a target under {I16_FLOOR:g}% out of reach."
        return Message(cause, " Use ", USE_F32, ".")
    return None


def stall_reason(spot: Spot, storage: Storage, measurements: Sequence[Measurement]) -> Message | None:
    """A solve has stalled when it is above its target, and doubling its iterations has gained less than a fifth."""
    last = measurements[-1]
    early = [each.percent_of_pot for each in measurements if 2 * each.iterations <= last.iterations]
    # At a floor the curve is noisy, and one lucky dip is no gain.
    level = min(median(each.percent_of_pot for each in measurements[len(early) :]), last.percent_of_pot)
    if (
        last.iterations < 400
        or not early
        or level < 0.8 * min(early)
        or last.percent_of_pot <= spot.target_exploitability
    ):
        return None
    cause: str
    if storage == "i16" and level < 10 * I16_FLOOR:
        cause = Message("rounding in 16-bit storage sets a floor about here. Use ", USE_F32, ", or a looser target")
    elif level < _F32_FLOOR:
        cause = "this is about as fine as 32-bit arithmetic can resolve. Use a looser target"
    elif last.lock_miss > LOCK_TOLERANCE:
        cause = "an overall frequency is not being met. Check that the node's other locks leave room for it"
    elif not spot.zero_sum:
        cause = "with rake or ICM the game is general-sum, and CFR need not converge. Use a looser target"
    else:
        cause = "the likely cause is the schedule. Try the proven one: alpha = 1.5, beta = 0, gamma = 2, blend = 0"
    return Message(f"Stalled near {level:.2g}% of the pot: ", cause, ".")
