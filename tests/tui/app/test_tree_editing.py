"""Editing a tree in the editor's tree view, and from the inspector."""

import pytest

from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.spotfile.templates import saved_templates
from tests.games import small, solved
from tests.seat import seated


@pytest.fixture
def file(tmp_path):
    save_solution(solved(small(max_iterations=400)), tmp_path / "a.solution")
    return tmp_path / "a.solution"


def drafted(seat):
    return spot_from(seat.app.screen.draft.document.values)


async def test_the_tree_view_adds_removes_and_undoes(file):
    async with seated(file, (80, 24)) as seat:
        await seat.press("e", "g")
        await seat.answer("+", "50")
        assert "which is there already" in seat.words
        await seat.press("backspace", "backspace", "2", "0", "enter")
        await seat.until("Bet 20% (2)")
        await seat.press("down", "down", "-")
        assert "2 edits" in seat.words
        await seat.press("home", "down", "-", "u", "escape")
        assert [(edit.words, edit.remove) for edit in drafted(seat).edits] == [((), ()), (("check",), ("bet:50",))]


async def test_templates_and_rakes_are_taken_and_saved_in_the_editor(file):
    async with seated(file) as seat:
        await seat.press("e")
        await seat.go_to_field("Rake %")
        await seat.answer("a", "live")
        await seat.go_to_field("Turn bet")
        await seat.answer("a", "4-bet-quick")
        spot = drafted(seat)
        assert (spot.rake.percent, [*map(str, spot.sizings[0, 4, "bet"])]) == (10, ["40%"])
        assert (0, 5, "donk") not in spot.sizings
        await seat.answer("a", "save")
        await seat.press(*"mine", "enter")
        assert saved_templates("trees")["mine"]["sizings"]["turn"]["bet"] == "40%"


async def test_a_pot_brings_a_tree_that_suits_it(file):
    async with seated(file) as seat:
        await seat.press("e", "a")
        await seat.until("Presets")
        await seat.press(*"3-bet", "enter")
        await seat.until(lambda: type(seat.app.screen).__name__ == "Editor" and drafted(seat).pot != 1000)
        assert [*map(str, drafted(seat).sizings[1, 4, "barrel"])] == ["33%", "66%"]


async def test_removing_an_action_solves_again_and_shows_its_cost_at_the_root(file):
    async with seated(file, line="check") as seat:
        await seat.answer("-", "bet")
        await seat.until("Root EV")
        page = seat.app.screen
        assert [edit.remove for edit in page.other.spot.edits] == [("bet:50",)]
        change = page.other.solution.measurement.ev[1] - page.study.solution.measurement.ev[1]
        assert change < 0
        assert f"IP {change:+.3f}" in seat.words


async def test_pruning_says_what_it_saves_and_a_node_becomes_a_spot(file):
    async with seated(file, line="check,bet,call,3c,check") as seat:
        await seat.answer("X", "20")
        assert "the storage goes from" in seat.words
        await seat.press("escape", "N")
        await seat.until(lambda: type(seat.app.screen).__name__ == "Editor")
        spot = drafted(seat)
        assert (len(spot.board), spot.pot, spot.stack, spot.table.line) == (5, 2000, 2500, "check")
