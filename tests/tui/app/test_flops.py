import csv
from pathlib import Path

import pytest

from pokertui.core.cards import card_names
from tests.program import pokertui_json
from tests.seat import seated

TINY = Path(__file__).parents[2] / "spots" / "flop-tiny.toml"


async def test_a_report_is_sorted_grouped_exported_inspected_and_trained_on(tmp_path):
    (tmp_path / "flops.txt").write_text("AsKd2c\nQh7h6h\nTsTd9s\nAh8d3c:2\n")
    found = pokertui_json("report", TINY, "--flops", tmp_path / "flops.txt", "--out", tmp_path / "out")
    bets = {each["board"].replace(" ", ""): 100 * each["frequencies"]["check"]["bet:50"] for each in found["flops"]}
    async with seated(tmp_path / "out") as seat:
        await seat.until("average")
        await seat.press("1", "right", "right")
        assert "OOP check › IP to act" in seat.text
        assert [row.name for row in seat.app.screen.rows.items] == sorted(bets, key=bets.get, reverse=True)
        mean, here = found["average"], pokertui_json("report", tmp_path / "out", "--line", "check")["average"]
        wanted = [100 * mean["frequencies"]["check"]["bet:50"], here["ev"][1], 100 * here["equity"][1]]
        assert seat.figures("list", "average")[1:4] == pytest.approx(wanted, abs=0.051)

        await seat.press("left", "left", "v")
        assert [row.name for row in seat.app.screen.rows.items] == ["A-high", "Q-high", "T-high"]
        await seat.press("enter")
        await seat.answer("x", tmp_path / "a.csv")
        with (tmp_path / "a.csv").open() as table:
            assert [row["board"] for row in csv.DictReader(table)] == ["AsKd2c", "Ah8d3c"]

        await seat.press("down", "enter")
        assert (card_names(seat.app.study.spot.board), str(seat.app.study.line)) == ("Ah 8d 3c", "check")
        await seat.press("F", "t")
        boards = set()
        while len(boards) < 2:
            await seat.until(lambda: seat.app.screen.deal)
            boards.add((card_names(seat.app.screen.deal.board), str(seat.app.screen.deal.line)))
            await seat.press("1", "space")
        assert boards == {("As Kd 2c", "check"), ("Ah 8d 3c", "check")}


async def test_a_report_is_started_from_the_editor_and_fills_as_it_goes():
    async with seated(TINY, size=(80, 24)) as seat:
        await seat.press("F")
        await seat.until("A flop report is one spot")
        await seat.press("E")
        await seat.answer("%", "4")
        await seat.until("4 to solve, in about")
        await seat.press("y")
        await seat.until("4 flops, a subset")
        assert len(seat.app.screen.rows.items) == 4
        await seat.press("S", "home")
        assert "4/4 flops" in seat.text
        await seat.press("enter")
        assert seat.app.current_mode == "flops"
