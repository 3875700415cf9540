"""The flop model: its samples, its regression, the job that makes it, and the check of it."""

import json
from unittest.mock import Mock

import numpy as np
import pytest
from distributed import LocalCluster

from pokertui.core.cards import disjoint, parse_cards
from pokertui.core.equity.edges import showdown_edge
from pokertui.core.preflop.fitting import making, samples_job, thinning
from pokertui.core.preflop.fitting.checking import check_flops
from pokertui.core.preflop.fitting.features import OnFlop
from pokertui.core.preflop.fitting.pots import varied
from pokertui.core.preflop.fitting.regression import averaged, hand_inputs, rows_of
from pokertui.core.preflop.fitting.samples import Pot, Sample, solve_sample
from pokertui.core.preflop.model.flops import GAIN, PotKind, model_path, tables_for
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF, cell_shares
from pokertui.core.suits import symmetry_of
from tests.preflop import COMBOS, solved_table
from tests.program import pokertui

FLOP = parse_cards("Ks 8s 7d")


def shares(text):
    return cell_shares(parse_range(text).weights)


def test_equities_on_a_flop_are_those_of_the_exact_count():
    known = OnFlop(FLOP)
    first, second = known.live[::17], known.live[5::23]
    apart, lead = known.matchups(first, second)
    assert lead == pytest.approx(showdown_edge(FLOP, first, second) * disjoint(first, second) / 2, abs=1e-6)
    assert np.array_equal(apart, disjoint(first, second))


def test_the_tables_are_the_mean_of_the_fit_over_each_pair_of_hands():
    inputs = hand_inputs([(FLOP, 3)])
    coefficients = np.random.default_rng(0).normal(size=(1, inputs.shape[2] - 1, 3))
    with np.errstate(invalid="ignore"):
        table = averaged(coefficients, inputs)[0, GAIN, CELL_NAMES.index("AQs"), CELL_NAMES.index("99")]
    weights = np.array([parse_range(text).without(FLOP).weights for text in ("AQs", "99")], np.float32)
    rows = rows_of(Sample(FLOP, weights, weights, weights, weights))
    for player in (0, 1):
        assert (rows.inputs @ coefficients[0, :, GAIN])[rows.hands // 169 == player].mean() == pytest.approx(
            table, abs=1e-3
        )


def test_a_sample_shares_out_the_pot_and_both_players_stake_alike():
    pot = Pot("", (shares("TT+,AK").tolist(), shares("99-77,AQs,KQs").tolist()), 0.8, 2, 0)
    sample = solve_sample(pot, (1, 2))
    oop, ip = (np.flatnonzero(each > 0) for each in sample.weights)
    pairs = np.outer(sample.weights[0, oop], sample.weights[1, ip]) * disjoint(oop, ip)
    means = [
        (each[0, oop] @ pairs.sum(axis=1) / pairs.sum(), each[1, ip] @ pairs.sum(axis=0) / pairs.sum())
        for each in sample[2:]
    ]
    assert sum(means[0]) == pytest.approx(1, abs=1e-3)
    assert means[2][0] == pytest.approx(means[2][1], abs=0.02)
    assert 0.1 < means[1][0] + means[2][0] <= 1
    assert (sample.weights[0, CELL_NAMES.index("AA") == CELL_OF] > 0.3).any()


def test_a_thinned_range_is_the_whole_one_on_average_and_keeps_its_suit_twins(monkeypatch):
    known = OnFlop(FLOP)
    monkeypatch.setattr(thinning, "OnFlop", lambda flop: known)
    ranges = np.array([parse_range(text).without(FLOP).weights for text in ("70%", "22+:0.3,A2s+,K9o+:0.6,54s")])
    starts = [Mock(random=Mock(return_value=start)) for start in (np.arange(1000) + 0.5) / 1000]
    draws = np.array([thinning.thinned(ranges, FLOP, start) for start in starts])
    chances = (draws > 0).mean(axis=0)
    assert chances.sum(axis=1) == pytest.approx(thinning.COMBOS, abs=1)
    assert all(symmetry_of(FLOP, draw) == symmetry_of(FLOP, ()) for draw in draws[::50])
    for kept, chance, whole in zip(draws.swapaxes(0, 1), chances, ranges, strict=True):
        # Up to each draw's scale, a combo that is kept has its weight over its chance of being kept.
        scales = np.ma.masked_equal(kept[:, whole > 0], 0) * chance[whole > 0] / whole[whole > 0]
        assert chance[whole > 0].min() > 0.05
        assert (scales.max(axis=1) / scales.min(axis=1)).max() < 1 + 2 / (0.05 * len(starts))


def test_a_varied_pot_has_other_ranges_of_about_the_same_width():
    pot = Pot("name", (shares("40%").tolist(), shares("TT-22,AJs-A2s,KQo").tolist()), 5, 1, 0)
    found = np.array([varied(pot, np.random.default_rng(seed)).ranges for seed in range(100)])
    assert (found.min(), found.max(axis=2).min(), found.max()) == (0, 1, 1)
    assert np.median(found @ COMBOS / (np.array(pot.ranges) @ COMBOS)) == pytest.approx(1, abs=0.25)
    assert 0.3 < (found[:, 1, CELL_NAMES.index("AA")] > 0).mean() < 0.9  # the caller often gains traps


def test_the_model_that_ships_knows_what_any_player_does():
    ranges = COMBOS * np.array([shares("45%"), shares("45%")])
    gain = tables_for(PotKind(17, 1), ranges)[GAIN] @ ranges[1] / ranges[1].sum()
    by_name = dict(zip(CELL_NAMES, gain, strict=True))
    assert gain @ ranges[0] / ranges[0].sum() < -0.02  # position is worth something
    assert by_name["AA"] > by_name["76s"] > by_name["K5o"]
    assert not tables_for(PotKind(0, 1), ranges).any()
    record = json.loads(model_path().with_suffix(".json").read_text())
    assert all(each["combo_error"] < 0.6 * each["combo_error_of_equity"] for each in record["unseen"].values())


NARROW = [
    {"line": "", "ranges": {"raise": "88+,AJs+,AQo+,KQs"}},
    {"line": "raise", "ranges": {"call": "JJ-55,ATs+,KJs+,QJs,JTs,AQo"}},
]


def test_a_check_finds_the_model_near_real_flops_with_rake():
    solution = solved_table(stacks=[8, 8], rake={"percent": 10}, locks=NARROW, tree={"allin_threshold": 60})
    (check,) = check_flops(solution, 4)
    assert (check.name, check.pot, check.flops, check.positions) == ("BTN v BB, single-raised", 4, 4, ("BB", "BTN"))
    assert 4 - 1.6 < sum(check.model) < 4 - 0.4  # the rake is a tenth of a pot of 4 to 16
    assert np.abs(check.error).max() < 0.1 * check.pot
    assert min(check.sampling_error) > 0
    call = solution.tree.find("raise,call")
    assert check.model[0] - 1 == pytest.approx(solution.evs[call] @ solution.chances(call, 1), abs=0.02)


@pytest.mark.slow
def test_the_job_resumes_on_a_cluster_and_its_record_reports_unseen_pots(tmp_path, monkeypatch):
    keys = [{"stacks": [depth] * 2, "locks": NARROW, "tree": {"allin_threshold": 70}} for depth in range(4, 9)]
    monkeypatch.setattr(samples_job, "TABLES", [(each, (0, 1, 0, 0)) for each in keys])
    monkeypatch.setattr(
        making, "flop_classes", lambda: {FLOP: 4, parse_cards("Ah 5d 2c"): 24, parse_cards("Qh Jh 3h"): 4}
    )
    pokertui("flop-model", tmp_path, "--flops", 1)
    written = {path: path.stat().st_mtime_ns for path in (tmp_path / "1").iterdir()}
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        record = json.loads(
            pokertui("flop-model", tmp_path, "--flops", 2, "--scheduler", cluster.scheduler_address).stdout
        )
    assert {path: path.stat().st_mtime_ns for path in written} == written
    assert (record["pots"], record["flops"], record["unseen"]["single-raised"]["flops"]) == (15, 30, 30)
    assert record["unseen"]["all"]["combo_error"] < record["unseen"]["all"]["combo_error_of_equity"]
    with np.load(tmp_path / "flop-model.npz") as made, np.load(model_path()) as shipped:
        assert made["terms"].shape == shipped["terms"].shape
        assert np.isfinite(made["terms"]).all()
