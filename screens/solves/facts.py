"""A job or a solution in words, and its curve of exploitability."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from pokertui.core.inspector.catalogue import Entry
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.spot import ONE_SIDED, RIVER, STREET_NAMES, WAGERS
from pokertui.core.units import bytes_text, duration_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.solve_report import stored_measure_name
from pokertui.screens.text.words import counted

if TYPE_CHECKING:
    from pokertui.screens.widgets.plots.plot import Plot

_MIN_PERCENT = 1e-6  # percent of the pot: a log scale has no zero


def job_facts(state: JobState) -> Iterator[tuple[str, str]]:
    """A label and a value for each fact about a job."""
    status, progress = state.status, state.status.progress
    if state.order and state.order.is_solve:
        yield from _accuracy(state.order.spot, status.measurements)
    if progress:
        yield "iterations", f"{progress.iterations:,}"
        yield "rate", f"{progress.iterations / max(progress.seconds, 1e-3):,.1f} a second"
        yield "time", duration_text(progress.seconds)
    if status.state == "running":
        left = timed.seconds_left if (timed := progress or status.count) else None
        if progress and progress.expected_iterations:
            yield "progress", f"about {min(progress.iterations / progress.expected_iterations, 0.99):.0%}"
        yield "time left", "not known yet" if not left else f"about {duration_text(left)}"
        yield "memory", bytes_text(state.memory)
    if state.order and not state.review:
        yield from _game(state.order.spot)


def entry_facts(entry: Entry) -> Iterator[tuple[str, str]]:
    """A label and a value for each fact about a saved solution."""
    if header := entry.header:
        yield from _accuracy(header.spot, header.measurements)
        yield "iterations", f"{header.measurements[-1].iterations:,}"
        yield "time", duration_text(header.seconds)
        yield from _game(header.spot)
        if header.kept < RIVER:
            yield "small save", f"to the {STREET_NAMES[header.kept]}"
    yield "solution", bytes_text(entry.size)
    if entry.state_size:
        yield "resume state", bytes_text(entry.state_size)


def _accuracy(spot: Mapping[str, Any], measurements: Sequence[Measurement]) -> Iterator[tuple[str, str]]:
    name = stored_measure_name(spot)
    yield name, f"{measurements[-1].percent_of_pot:.3g}% [measured]" if measurements else "not measured yet"
    yield "target", f"{spot['target_exploitability']:g}% of the pot"


def _game(spot: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield "pot, stack", f"{spot['starting_pot']:.12g}, {spot['effective_stack']:.12g}"
    special = ["ICM"] if "tournament" in spot else []
    if spot["locks"]:
        special.append(counted(len(spot["locks"]), "lock"))
    if spot.get("profiles"):
        special.append(counted(len(spot["profiles"]), "profile"))
    if special:
        yield "with", ", ".join(special)


def size_facts(spot: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """A label and the sizes for each street's bets and raises. Where the players' differ, OOP's come first."""
    for street, wager in product(STREET_NAMES.values(), WAGERS):
        oop, ip = (spot["sizings"].get(seat, {}).get(street, {}).get(wager, "-") or "none" for seat in ("oop", "ip"))
        if (oop, ip) != ("-", "-"):
            yield (
                f"{street} {wager}",
                (oop, ip)[ONE_SIDED.get(wager, 0)] if oop == ip or wager in ONE_SIDED else f"{oop} / {ip}",
            )
    if "lines" in spot:
        yield "tree", counted(len(spot["lines"]), "listed line")
    if "edits" in spot:
        yield "edits", counted(len(spot["edits"]), "node")


def plot_convergence(plot: "Plot", palette: Palette, measurements: Sequence[Measurement], target: float) -> None:
    """On a log scale, with the target as a dashed line. The axes move in steps, so that they seldom redraw."""
    from pokertui.screens.widgets.plots.plot import Curve

    across = [float(each.iterations) for each in measurements]
    up = [math.log10(max(each.percent_of_pot, _MIN_PERCENT)) for each in measurements]
    goal = [math.log10(max(target, _MIN_PERCENT))] if target > 0 else []
    top = math.ceil(max([*up, *goal, 1]) + 0.01)
    bottom = min(math.floor(min([*up, *goal, 1]) - 0.01), top - 2)
    step = next(
        each * 10**power for power in range(12) for each in (5, 10, 25) if 4 * each * 10**power >= max([*across, 1])
    )
    curves = [Curve([step * at / 15 for at in range(61)], goal * 61, palette.good, "-")] if goal else []
    curves.append(Curve(across, up, palette.accent, "*" if len(up) == 1 else ""))
    powers = range(bottom, top + 1, 1 + (top - bottom) // 8)
    labels = {float(power): f"{10.0**power:g}%" for power in (*powers, top)}
    plot.show(curves, {float(step * at): f"{step * at:,}" for at in range(5)}, labels)
