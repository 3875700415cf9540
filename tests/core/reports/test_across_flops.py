"""A report's later streets and breakdowns, against sums over every board of whole solutions."""

import csv
from collections import defaultdict

import numpy as np
import pytest

from pokertui.core.cards import card_name
from pokertui.core.categories.card_groups import groups_of
from pokertui.core.categories.ladder import EVERY_CATEGORY, categories_on
from pokertui.core.postflop.spotfile.source import spot_text
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.reports.across_flops import AcrossFlops
from pokertui.core.reports.browsing import OpenReport
from pokertui.core.reports.plan import plan_of, write_plan
from pokertui.core.reports.results import save_result, solution_path
from pokertui.core.reports.solving import solve_flop
from tests.games import BUBBLE, at, solved
from tests.program import pokertui, pokertui_json

SIZES = {"flop": {"bet": "50"}, "turn": {"bet": "50", "raise": "a"}, "river": {"bet": "75"}}
SPOT = {"oop_range": "QQ,AKs,T9s:0.5,76s", "ip_range": "JJ,AQs,AKs:0.7,98s", "starting_pot": 6, "effective_stack": 20}
SPOT |= {"sizings": {"oop": SIZES, "ip": SIZES}, "max_iterations": 12, "target_exploitability": 0}
BOARDS = {"Qh8h6c": 3, "Js9s2s": 1}


def made(folder, threads=2, **keys):
    (listed := folder.with_suffix(".txt")).write_text(
        "".join(f"{board}:{weight}\n" for board, weight in BOARDS.items())
    )
    write_plan(folder, plan := plan_of(SPOT | keys, {}, str, str(listed), folder.name, "f32"))
    for board in BOARDS:
        save_result(folder, solve_flop(plan, board, threads, solution_path(folder, board)))
    return plan


def views(solution, line):
    """On every runout that the line's stars allow, each with its chance for a pair of hands that it misses."""
    if "*" not in line:
        return [(at(solution, line), 1)]
    start = at(solution, line.partition("*")[0])
    cards = [card_name(card) for card in range(52) if card not in start.board]
    return [
        (view, chance / (len(cards) - 4))
        for card in cards
        for view, chance in views(solution, line.replace("*", card, 1))
    ]


def sums_by_group(plan, line, player):
    """[chance, EV, equity, and each action's frequency if it is to act], weighted by that chance."""
    sums = defaultdict(float)
    for board, weight in BOARDS.items():
        for view, chance in views(solved(plan.spot_on(board)), line):
            hands, combos = view.ranges[player], view.spot.combos[player]
            figures = [np.ones(len(combos)), hands.ev, hands.equity, *(view.strategy if view.player == player else ())]
            parts = np.nan_to_num(figures) * hands.weight * view.reach[1 - player].max() * chance * weight
            masks = {
                ("category", name): mask[combos] for name, mask in categories_on(view.board, EVERY_CATEGORY).items()
            }
            masks |= {("hand", CELL_NAMES[cell]): CELL_OF[combos] == cell for cell in set(CELL_OF[combos])}
            wholes = [("all", ""), ("", board)]
            wholes += [("card", name) for name in groups_of(view.board[:-1], view.board[-1]) if len(view.board) > 3]
            for key, mask in (masks | dict.fromkeys(wholes, slice(None))).items():
                sums[key] += parts[:, mask].sum(axis=1)
    return sums


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("bet", {}),
        ("check,bet,call,*,check", {"rake": {"percent": 5, "cap": 1}}),
        ("check,check,*,bet", {"tournament": BUBBLE}),
        ("bet,call,*,check,check,*,bet", {}),
    ],
)
def test_every_row_is_the_sum_over_every_board(tmp_path, line, keys):
    plan, report = made(tmp_path / "out", **keys), OpenReport(tmp_path / "out")
    across = AcrossFlops(report, report.follow(line))
    for player in (0, 1) if line.count("*") < 2 else (across.actor,):
        sums = sums_by_group(plan, line, player)
        groupings = ["", "category", *["hand"] * (player == across.actor), *["card"] * ("*" in line)]
        rows = {(by, name): row for by in groupings for name, row in across.rows(by, player).items()}
        whole = sums["all", ""][0]
        assert {key for key, each in sums.items() if key[0] in groupings and each[0] > 1e-4 * whole} <= rows.keys()
        for key, row in (rows | {("all", ""): across.average}).items():
            chance, *figures = sums[key]
            if key[0] not in ("", "all"):
                assert row.summary.share == pytest.approx(chance / whole, abs=1e-3), key
            if chance > 1e-3 * whole:
                found = [row.summary.ev[player], row.summary.equity[player], *row.summary.frequencies.values()]
                assert found[: len(figures)] == pytest.approx(np.array(figures) / chance, abs=2e-3, rel=2e-3), key
        assert across.average.reach == pytest.approx(whole / sums_by_group(plan, "", player)["all", ""][0], rel=1e-3)


def test_a_survey_is_the_same_on_any_number_of_threads(tmp_path):
    made(tmp_path / "one", 1), made(tmp_path / "three", 3)
    assert len({(tmp_path / name / "flops" / "Qh8h6c.survey").read_bytes() for name in ("one", "three")}) == 1


def test_a_lost_or_damaged_survey_is_filled_in_and_nothing_else_is_touched(tmp_path):
    made(out := tmp_path / "out")
    words = "report", out, "--line", "check,check,*"
    before, flops = pokertui_json(*words), out / "flops"
    stamps = {path: path.stat().st_mtime_ns for path in flops.iterdir() if path.suffix != ".survey"}
    (flops / "Qh8h6c.survey").unlink()
    (flops / "Js9s2s.survey").write_bytes((flops / "Js9s2s.survey").read_bytes()[:-5])
    assert "--fill" in pokertui(*words).stderr
    on_the_flop = pokertui_json("report", out, "--line", "check")["rows"]["Qh8h6c"]
    assert (on_the_flop["ev"], sum(on_the_flop["frequencies"].values())) == ([None, None], pytest.approx(1))
    assert "2 to solve" in pokertui("report", out, "--fill").stderr
    assert pokertui_json(*words) == before
    assert {path: path.stat().st_mtime_ns for path in stamps} == stamps


def test_two_reports_are_compared_and_filtered(tmp_path):
    made(first := tmp_path / "one"), made(second := tmp_path / "nit", profiles={"oop": {"flop": {"fold_to_bet": 0.9}}})
    alone = [pokertui_json("report", each, "--texture", "two-tone,rainbow") for each in (first, second)]
    both = pokertui_json(
        "report", first, "--texture", "two-tone,rainbow", "--compare", second, "--csv", tmp_path / "a.csv"
    )
    change = [after - before for before, after in zip(*(each["average"]["ev"] for each in alone), strict=True)]
    assert (list(both["rows"]), both["average"]["ev_change"]) == (["Qh8h6c"], pytest.approx(change))
    with (tmp_path / "a.csv").open() as table:
        assert [float(row["ip_ev_change"]) for row in csv.DictReader(table)] == pytest.approx([change[1]] * 2)
    for line, cause in [("check,check,Ah", "Write * for each"), ("check,*", "IP is to act"), ("check,check", "add *")]:
        assert cause in pokertui("report", first, "--line", line, status=2).stderr


def test_a_report_takes_a_profile_and_locks_that_fit_any_flop(tmp_path):
    locks = [{"line": "check", "overall": {"bet": 0.3}}, {"line": "", "categories": "set", "freqs": {"check": 1}}]
    keys = {"locks": locks, "board": "Ks7d2c", "max_iterations": 2000, "target_exploitability": 1}
    (spot := tmp_path / "spot.toml").write_text(spot_text(SPOT | keys | {"sizings": {"flop": {"bet": "50"}}}))
    (tmp_path / "flops.txt").write_text("Qh8h6c")
    found = pokertui_json(
        "report", spot, "--flops", tmp_path / "flops.txt", "--out", tmp_path / "out", "--profile", "oop=nit"
    )
    assert found["flops"][0]["converged"]
    assert found["average"]["frequencies"]["check"]["bet:50"] == pytest.approx(0.3, abs=0.002)
    assert found["average"]["frequencies"]["check,bet:50"]["fold"] == pytest.approx(0.62, abs=0.01)
    assert pokertui_json("report", tmp_path / "out", "--by", "category")["rows"]["set"]["frequencies"]["check"] == 1
