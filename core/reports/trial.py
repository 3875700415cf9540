"""A short trial of one flop on this machine, from which a whole report is estimated."""

import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from pokertui.core.cards import parse_cards
from pokertui.core.postflop.engine.footprint import footprint_of
from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.game.spot import FLOP, Spot
from pokertui.core.postflop.solving.session import Session
from pokertui.core.processes.subprocess_task import serve
from pokertui.core.reports.estimate import Estimate, kind_of, spot_of
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.survey.surveying import prepare_survey, survey
from pokertui.core.system.machine import available_memory

TRIAL_SECONDS = 4.0
_BLOCK = 4096  # that the disk gives to even the smallest file
_SURVEYED = 1500  # bytes that a decision usually takes in a survey


def estimate(plan: Plan, boards: list[str], threads: int, say: Callable[[str], None]) -> Estimate:
    """The time, disk and memory for these flops, from a trial of the most common kind among them.

    The time for each other kind is scaled by the storage that its solve needs.
    """
    if not boards:
        return Estimate(0, 0, 0, 0)
    kinds = Counter(kind_of(parse_cards(board)) for board in boards)
    spots = {kind: spot_of(plan, kind) for kind in kinds}
    sizes = {kind: footprint_of(spot, threads, plan.storage) for kind, spot in spots.items()}
    usual, memory = kinds.most_common(1)[0][0], max(each.peak_bytes for each in sizes.values())
    if sizes[usual].peak_bytes > available_memory():
        decisions = sum(sum(each.choices) for each in sizes[usual].census.streets.values())
        file = 4 * _BLOCK + sizes[usual].storage_by_street[FLOP] // 2 + _SURVEYED * decisions
        return Estimate(len(boards), None, len(boards) * file, memory)
    solving, fixed, file = _trial(spots[usual], plan, threads, say)
    work = sum(count * sizes[kind].storage_bytes for kind, count in kinds.items()) / (sizes[usual].storage_bytes or 1)
    return Estimate(len(boards), work * solving + len(boards) * fixed, len(boards) * (file + _BLOCK), memory)


def _trial(spot: Spot, plan: Plan, threads: int, say: Callable[[str], None]) -> tuple[float, float, int]:
    """For a whole solve of this flop: the seconds spent iterating, the seconds for the rest, and its file's bytes."""
    prepare_survey()
    session, steps = Session(spot, threads, plan.storage).start(say), list[Progress]()
    session.run(steps.append, should_stop=lambda: len(steps) > 1 and session.seconds > TRIAL_SECONDS)
    with tempfile.TemporaryDirectory(prefix="pokertui-") as folder:
        session.save(out := Path(folder) / "trial.solution", FLOP)
        size = out.stat().st_size + len(survey(session.solver, threads)) + _BLOCK
    (first, *_), last, total = steps, steps[-1], session.seconds
    each = (last.seconds - first.seconds) / max(last.iterations - 1, 1)  # the first also touches all the memory
    # With under ten iterations there is no forecast, so it goes by what is usual for this target.
    usual = min(60 / max(spot.target_exploitability, 1e-9) ** 0.5, spot.max_iterations)
    iterations = last.iterations if session.finished else max(last.expected_iterations or usual, last.iterations)
    return each * iterations, total - each * last.iterations, size


if __name__ == "__main__":
    serve(tuple[Plan, int], lambda order, say: say(estimate(order[0], list(order[0].flops), order[1], say)))
