"""The study questions, asked in the app. The commands give the expected figures."""

import csv

import pytest

from pokertui.core.history.importing.importer import import_hands
from pokertui.core.postflop.spotfile.profiles import profile_named
from tests.core.reports.test_across_flops import made
from tests.dealer import dealt
from tests.program import pokertui, pokertui_json
from tests.seat import seated


def percents(*shares):
    return pytest.approx([100 * share for share in shares], abs=0.051)


def names(seat):
    return [row.name for row in seat.app.screen.rows.items if hasattr(row, "name")]


async def go_to(seat, name, rows=None):
    for _ in range(45):
        if (rows or seat.app.screen.rows).current == name:
            return
        await seat.press("down")
    raise AssertionError(f"{name} is not listed")


async def test_the_runout_report_is_played_sorted_exported_and_left_for_a_card(tmp_path):
    found = pokertui_json("runouts", "turn-40bb", "--line", "check,check,*,check", "--sort", "bet")
    async with seated("turn-40bb", line="check,check") as seat:
        await seat.press("%")
        await seat.until("average")
        await seat.press("1")
        await seat.until("average")
        assert seat.figures("list", "average")[:2] == percents(*found["average"]["frequencies"].values())
        await seat.press("right", "right")
        assert names(seat)[len(found["groups"]) :] == list(found["cards"])
        await seat.answer("x", tmp_path / "a.csv")
        with (tmp_path / "a.csv").open() as table:
            assert len(list(csv.DictReader(table))) == 48 + len(found["groups"]) + 1
        await seat.press("end", "enter")
        assert str(seat.app.study.line) == f"check,check,{list(found['cards'])[-1]},check"


async def test_the_make_up_of_each_action_and_the_suit_filter():
    words = "categories", "turn-40bb", "--line", "check,bet:33"
    found, spades = pokertui_json(*words), pokertui_json(*words, "--suits", "any_spade")
    async with seated("turn-40bb", line="check,bet:33", size=(80, 24)) as seat:
        await seat.press("C", "tab")
        assert seat.figures("list", "whole range")[:3] == percents(*found["frequencies"].values())
        await seat.press("tab")
        assert seat.figures("list", "top pair")[-4:-2] == percents(
            *(each["top_pair"] for each in list(found["make_up"].values())[1:])
        )
        await seat.answer("O", "any spade")
        assert seat.figures("list", "how often taken")[:3] == percents(*spades["frequencies"].values())
        await seat.press("escape")
        assert "only any spade" in seat.text
        assert "--suits any_spade" in seat.app.screen.link().command


async def test_a_frequency_is_locked_and_the_comparison_leads_with_the_root(tmp_path):
    before = pokertui_json("solve", "river-polar", "--out", tmp_path / "polar.solution")
    async with seated(tmp_path / "polar.solution", line="bet:100") as seat:
        await seat.press("L")
        await seat.answer("%", "fold 70, raise 0")
        assert "fold 70%, raise 0%" in seat.text
        await seat.press("s")
        await seat.until("Root EV")
        # 3 nuts win 13 and 8 bluffs win 4, of 11 hands.
        gain = (3 * 13 + 8 * 4) / 11 - before["ev"]["pot_share"][0]
        assert seat.figures("cost", "Root EV: SB")[:2] == pytest.approx([gain, -gain], abs=0.03)
        assert not seat.app.study.line.steps
        await seat.press("L")
        assert "kept to fold 70%" in seat.text


async def test_a_category_is_locked_on_every_runout():
    async with seated("turn-40bb", line="check,check,2c") as seat:
        await seat.press("L")
        await seat.answer("C", "top pair")
        await seat.press("*", "1", "enter")
        assert seat.app.pending.added == [{"line": "check,check,*", "categories": "top_pair", "freqs": [1, 0]}]
        assert "Top pair: check 100%" in seat.text


async def test_a_profile_is_built_from_the_pool_changed_saved_and_used(tmp_path):
    script = "f f f 2.5 f c / x 2 c / x 6 f"
    (tmp_path / "a.txt").write_text("".join(dealt(at, [100] * 6, 3, script) for at in range(30)))
    import_hands([tmp_path / "a.txt"])
    pokertui("solve", "river-polar", "--out", tmp_path / "polar.solution")
    async with seated(tmp_path / "polar.solution") as seat:
        await seat.press("H", "5")
        await seat.until("The pool")
        await seat.press("L")
        await seat.until("100% of 30")
        await go_to(seat, "fold_to_bet")
        await seat.press("left")
        await seat.answer("enter", "80")
        await seat.answer("w", "folders")
        assert profile_named("folders").tendencies[5, "fold_to_bet"] == 0.8
        await seat.press("I")
        await seat.answer("a", "BB as folders")
        await seat.press("s")
        await seat.until("Root EV")
        assert seat.app.screen.other.spot.profiles[1].name == "folders"
        assert seat.figures("cost", "Root EV: SB")[0] > 1


async def test_a_report_goes_on_to_the_turn_breaks_down_compares_and_fills_in(tmp_path):
    made(out := tmp_path / "one"), made(tmp_path / "two", raise_cap=0)
    found = pokertui_json("report", out, "--line", "check,check,*", "--by", "category")
    both = pokertui_json("report", out, "--compare", tmp_path / "two")["average"]
    for path in out.glob("flops/*.survey"):
        path.unlink()
    async with seated(out) as seat:
        await seat.until("average")
        await seat.press("1", "1")
        assert "any turn" in seat.text
        assert "kept no such figures" in seat.text
        await seat.press("s")
        await seat.until(lambda: len(names(seat)) == 2)
        await seat.answer("V", "category")
        assert names(seat) == list(found["rows"])
        row = found["rows"]["overpair"]
        assert seat.figures("list", "overpair")[:3] == percents(row["share"], *row["frequencies"].values())
        await seat.press("backspace", "backspace", "v", "v")
        await seat.answer("|", tmp_path / "two")
        await seat.until("B is two")
        assert seat.figures("list", "average")[2:5] == pytest.approx(
            [both["ev"][0], both["other"]["ev"][0], both["ev_change"][0]], abs=6e-4
        )


async def test_the_lab_counts_all_flops_filters_and_colours():
    found = pokertui_json("hits", "AK,77", "--texture", "two-tone", "--keep", "set,top_pair:75%")
    async with seated() as seat:
        await seat.press("R")
        await seat.paste("AK,77")
        await seat.press("p", "X", "p", "backspace", "backspace", "backspace")
        await seat.answer("O", "two-tone")
        await seat.until(f"{found['equity']:.2%}")
        assert seat.figures("ladder", "set")[:1] == percents(found["made"]["set"])
        await seat.answer("m", "set, top pair")
        await go_to(seat, "top_pair", seat.app.screen.query_one("#ladder"))
        await seat.press("-")
        assert f"flop keeps {found['kept']:.1%}" in seat.text

        await seat.press("B")
        await seat.answer("/", "Kh 7h 2c")
        await seat.press("enter")
        await seat.answer("D", "AhKd")
        assert "keeps 11.2" in seat.text  # 3 sets, and three quarters of 11 top pairs
        await seat.press("2", "up", "1")
        assert "value 3  bluff 8.2" in seat.text
        await seat.press("q")
    async with seated() as seat:
        assert "value 3  bluff 8.2" in seat.text
