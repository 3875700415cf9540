"""The range lab, and categories in the inspector."""

import pytest

from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.ranges import parse_range
from tests.program import pokertui, pokertui_json
from tests.seat import seated


async def set_up(seat, first, second, board):
    await seat.press("R")
    await seat.paste(first)
    await seat.press("p")
    await seat.answer("/", second)
    await seat.press("p", "B")
    await seat.answer("/", board)
    await seat.press("enter")


async def choose(seat, rows, name):
    for _ in range(25):
        if seat.app.screen.query_one(rows).current == name:
            return
        await seat.press("down")
    raise AssertionError(f"{name} is not listed")


async def test_the_ladder_and_the_equity_are_the_commands_and_follow_the_painting():
    equity = pokertui_json("equity", "AA-JJ,87-4s,AK-Ts,KQ-J", "22+", "--board", "4s5s7c")["equity"]
    async with seated() as seat:
        await set_up(seat, "AA-JJ,87-4s,AK-Ts,KQ-J", "22+", "4s 5s 7c")
        await seat.until(f"{equity[0]:.2%}")
        assert seat.figures("ladder", "overpair")[:2] == [28.2, 24]
        await choose(seat, "#ladder", "straight")
        assert [tile.label for tile in seat.app.screen.query_one("#grid").tiles if tile.bands and tile.bands[0][0]] == [
            "86s"
        ]
        await seat.press("tab", "space")  # the aces are erased
        assert seat.figures("ladder", "overpair")[:2] == [22.8, 18]


async def test_kept_categories_go_on_to_the_next_card_and_through_a_restart():
    async with seated() as seat:
        await set_up(seat, "AA,KQs,AhJh,65s", "TT", "Kh 7h 2c")
        await choose(seat, "#ladder", "top_pair")
        await seat.press("space")
        await choose(seat, "#ladder", "flush_draw")
        await seat.press("space", "r")
        assert "flop 14, keeps 5 (36%)" in seat.text  # three KQs, AhJh and 6h5h
        await seat.until("worst")
        worst = pokertui_json("equity", "KQs,AhJh,6h5h", "TT", "--board", "Kh 7h 2c Tc")["equity"][0]
        assert f"T♣{worst:7.1%}" in "".join(seat.pane("cards"))
        await seat.answer("/", "Qh")
        await seat.press("q")
    async with seated() as seat:
        assert (seat.figures("ladder", "flush")[1], seat.figures("ladder", "two pair")[1]) == (2, 3)
        await seat.press("backspace")
        assert "keeps 5" in seat.text


async def test_a_range_that_the_cards_empty_says_so_and_a_bad_paste_changes_nothing():
    async with seated() as seat:
        await set_up(seat, "AA", "KK", "As Ah 2c")
        await seat.paste("AKs:50")
        assert "Did you mean AKs:50%" in seat.messages
        await seat.answer("K", "Ad")
        assert "left empty by the board" in " ".join(" ".join(seat.pane("ladder")).split())


async def test_a_saved_range_is_offered_in_the_spot_editor_and_can_be_removed(home, tmp_path):
    async with seated() as seat:
        await set_up(seat, "QQ+,AKs:0.5", "KK", "Ks 7d 2c")
        await seat.answer("w", 'My "nits" [v1.2]')
        await seat.press("E", "down")
        await seat.answer("a", "nits")
        await seat.answer("W", "mine")
        assert read_spot(tmp_path / "mine.toml").ranges[0] == parse_range("QQ+,AKs:0.5")
        await seat.press("R", "X")
        await seat.answer("w", 'my "NITS" [v1.2]')
        await seat.press("y")
    assert "nits" not in (home / "ranges.toml").read_text()


async def test_a_categorys_strategy_is_that_of_its_combos_and_filters_the_grid():
    pokertui("solve", "river-polar", "--out", "a.solution")
    async with seated("a.solution") as seat:
        await seat.press("C")
        assert seat.figures("list", "set") == [27.3]
        await choose(seat, "#list", "ace_high")
        assert seat.figures("detail", "2 Bet 10 (100%)")[0] == pytest.approx(100 * 3 / 16, abs=0.3)
        await seat.press("enter")
        assert [tile.label for tile in seat.app.screen.query_one("#grid").tiles if tile.bands] == ["A5s", "A4s"]
        assert seat.figures("side", "2 Bet 10 (100%)")[0] == pytest.approx(100 * 3 / 16, abs=0.3)
        await seat.press("escape")
        assert seat.figures("side", "2 Bet 10 (100%)")[0] == pytest.approx(100 * 4.5 / 11, abs=0.3)


async def test_a_category_chooses_the_hands_of_a_lock():
    pokertui("solve", "river-polar", "--out", "a.solution")
    async with seated("a.solution") as seat:
        await seat.press("L")
        await seat.answer("C", "ace high")
        await seat.press("1", "enter", "s")
        await seat.until("open right")
    assert pokertui_json("show", "a-locked")["frequencies"] == pytest.approx([8 / 11, 3 / 11], abs=0.002)


async def test_one_key_sends_a_nodes_ranges_to_the_lab(flop):
    shown = pokertui_json("show", flop, "--line", "check,bet,call,Ah")
    async with seated(flop, line="check,bet,call,Ah") as seat:
        await seat.press("ctrl+r")
        await seat.until(f"OOP {shown['equity'][0]:.2%}")
        assert "Q♠ J♥ 2♥ A♥" in seat.text


async def test_undo_brings_back_all_that_a_node_replaced():
    async with seated() as seat:
        await set_up(seat, "AA,KQs", "TT", "Kh 7h 2c")
        await seat.press("down", "space")
        await seat.answer("K", "3d")
        before = seat.app.screen.lab.to_saved()
        await seat.press("I", "ctrl+r")
        assert "from turn-40bb › turn 455.5" in seat.text
        await seat.press("u")
        assert (seat.app.screen.lab.to_saved(), before.board) == (before, "Kh 7h 2c")


async def test_a_chosen_category_that_is_empty_here_can_still_be_dropped():
    pokertui("solve", "river-polar", "--out", "a.solution")
    async with seated("a.solution") as seat:
        await seat.press("C", "enter", "2", "C")
        assert "✓set" in seat.text
        await seat.press("space", "down", "enter")
        assert "only underpair" in seat.text
