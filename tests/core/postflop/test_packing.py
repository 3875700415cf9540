"""Sixteen-bit storage."""

import numpy as np
import pytest
from numba import njit

from pokertui.core.compiler.lanes import fill, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.discounts import discount_pages
from pokertui.core.postflop.engine.footprint import check_fits, footprint_of
from pokertui.core.postflop.engine.kernels.packing import add_to_average, load_average, load_regret, store_regret
from pokertui.core.postflop.engine.kernels.tables import DITHER
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.spot import Schedule
from pokertui.core.postflop.solving.pacing import stall_reason
from pokertui.core.postflop.solving.session import prepare_kernels
from pokertui.tui.console.output import with_flags
from tests.games import BUBBLE, KNOWN, known, small, solved
from tests.oracle import Oracle


@pytest.fixture(autouse=True, scope="module")
def _kernels():
    prepare_kernels("i16", lambda text: None)


@njit
def round_trip(values, dither):
    packed, result = np.zeros(len(values), np.int16), np.zeros_like(values)
    for at in range(0, len(values), WIDTH):
        store_regret(packed, at, load(values, at), fill(dither))
        store(result, at, load_regret(packed, at))
    return result


@njit
def approach(average, targets, pull, dither):
    """Each cut goes a share of the way to its target. Gives where they then stand."""
    result = np.zeros_like(targets)
    for at in range(0, len(average), WIDTH):
        add_to_average(average, at, fill(pull) * (load(targets, at) - load_average(average, at)), fill(dither))
        store(result, at, load_average(average, at))
    return result


DITHERS = next(discount_pages(Schedule()))[:, DITHER]


def test_regrets_come_back_within_one_step_and_right_on_average():
    random, offset, top = np.random.default_rng(0), 2**-12, 2**20
    values = (0.99 * top * 2 ** -random.uniform(0, 45, 4000)).astype(np.float32)
    values *= random.choice([-1, 1], 4000)
    values[:8] = 0
    errors = np.array([round_trip(values, dither) - values for dither in DITHERS[:500]])
    steps = errors / ((np.abs(values) + offset) * 2.0**-10)
    assert not errors[:, :8].any()
    assert np.abs(steps).max() <= 1
    assert np.abs(steps.mean(axis=0)).max() < 0.01
    assert round_trip(np.full(WIDTH, 1e30, np.float32), DITHERS.max()) == pytest.approx([top] * WIDTH, rel=2.0**-10)


@pytest.mark.parametrize(("dtype", "within"), [(np.uint16, 5 / 65535), (np.int32, 2e-6)])
def test_the_average_follows_moves_smaller_than_its_last_bit_and_stays_from_0_to_1(dtype, within):
    start, end = np.random.default_rng(0).random((2, 10 * WIDTH), np.float32)
    start[:4], end[:4], average = [0, 1, 0, 1], [0, 1, 1, 0], np.zeros(10 * WIDTH, dtype)
    approach(average, start, 1, 0.5)
    for dither in DITHERS:
        reached = approach(average, end, 1e-5, dither)
    assert reached == pytest.approx(end + (start - end) * (1 - 1e-5) ** len(DITHERS), abs=within)
    for dither in (0, DITHERS.max()):
        assert approach(average, end, 1, dither)[:4] == pytest.approx([0, 1, 1, 0], abs=within)


def test_it_takes_half_the_storage_and_gives_the_same_bits_on_any_threads():
    one, eight = (Solver(known("flop-small"), threads, "i16") for threads in (1, 8))
    for solver in (one, eight) * 8:
        solver.iterate()
    assert [each.tobytes() for each in one.arrays] == [each.tobytes() for each in eight.arrays]
    assert sum(each.nbytes for each in one.arrays) == footprint_of(one.game.spot, 1, "i16").storage_bytes
    assert sum(each.nbytes for each in one.arrays) == footprint_of(one.game.spot, 1).storage_bytes / 2


def test_its_exploitability_is_that_of_the_strategy_it_stores():
    solution = solved(small(), storage="i16")
    ev, gain = Oracle(solution.spot).measure(solution, Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*ev, *gain), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "target"), [("turn-wide", 0.05), pytest.param("flop-3bet", 0.2, marks=pytest.mark.slow)]
)
def test_it_needs_few_more_iterations_and_finds_the_same_evs(name, target):
    spot = known(name, target_exploitability=target, optimism=0)  # the schedule that both storages can follow
    full, half = (solved(spot, storage=each).measurement for each in ("f32", "i16"))
    assert half.percent_of_pot <= target
    assert half.iterations <= 1.2 * full.iterations
    assert half.pot_share == pytest.approx(KNOWN[name]["pot_share"], abs=KNOWN[name]["within"] / 100 * half.pot)


def test_a_run_that_meets_its_floor_says_why():
    solution = solved(known("river-wide", target_exploitability=1e-4, max_iterations=30_000), storage="i16")
    assert "16-bit" in stall_reason(solution.spot, "i16", solution.header.measurements)


@pytest.mark.parametrize(
    ("keys", "level", "cause"),
    [({}, 1e-4, "32-bit"), ({"tournament": BUBBLE}, 0.5, "general-sum"), ({}, 0.5, "schedule")],
)
def test_other_stalls_have_other_causes(keys, level, cause):
    def curve(*percents):
        return [Measurement(500 * 2**at, (0, 0), (each, 0), 100, (50, 50)) for at, each in enumerate(percents)]

    spot = known("river-polar", target_exploitability=0, **keys)
    assert cause in stall_reason(spot, "f32", curve(level, level))
    assert stall_reason(spot, "f32", curve(2 * level, level)) is None


def test_the_refusal_offers_16_bits_only_when_they_would_fit():
    spot = known("flop-single-raised")
    with pytest.raises(PokerError, match="i16 storage it would fit") as refusal:
        check_fits(spot, footprint_of(spot, 2), 3 * 10**9)
    assert "--storage i16 it would fit" in with_flags(refusal.value.message)
    with pytest.raises(PokerError, match=r"available\. 16 bits need 2\.\d+ GB\. To trim it"):
        check_fits(spot, footprint_of(spot, 2), 10**9)
