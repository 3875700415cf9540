"""Whole pieces of study, by keys alone, with real solves."""

import os
import signal

import pytest

from pokertui.core.postflop.solution.library import library_files
from pokertui.core.postflop.solving.checkpoint import state_path
from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.units import bytes_text
from tests.games import SPOTS, endless
from tests.program import pokertui, pokertui_json
from tests.seat import seated


async def test_edit_solve_inspect_lock_solve_again_and_compare():
    async with seated("river-polar.toml") as seat:
        await seat.fill("Pot", 20)
        await seat.press("s")
        await seat.until("solved: n opens it")
        await seat.press("n")
        # A pot-sized bet: all 3 sets and 1.5 of the 8 bluffs bet, and the caller takes half of them on.
        assert "pot 20" in seat.text
        assert seat.figures("side", "2 All-in 20")[0] == pytest.approx(100 * 4.5 / 11, abs=0.3)
        assert seat.figures("players", "SB")[1] == pytest.approx(20 * 4.5 / 11, abs=0.02)
        await seat.press("2")
        assert seat.figures("side", "1 Fold")[0] == pytest.approx(50, abs=0.5)

        await seat.press("L", "tab", "1", "enter")
        assert "1 lock pending" in seat.text
        await seat.press("s")
        await seat.until(lambda: getattr(seat.app.screen, "other", None))
        await seat.press("L")
        assert seat.figures("table1", "1 Fold")[:2] == pytest.approx([100, 50], abs=0.5)
        await seat.press("home")
        assert seat.figures("table0", "SB EV")[0] == pytest.approx(20 * 4.5 / 11, abs=0.02)
        assert seat.figures("table1", "SB EV")[:2] == pytest.approx([20, 20 * 6.5 / 11], abs=0.02)
        await seat.press("enter", "2")
        assert "[locked]" in seat.text
    assert len(library_files()) == 2
    assert pokertui_json("show", "river-polar-locked", "--line", "allin")["frequencies"] == [1, 0]


async def test_a_solve_goes_on_after_quitting_and_can_be_stopped_resumed_and_inspected(tmp_path):
    async with seated(endless(tmp_path)) as seat:
        await seat.press("s")
        await seat.until("a second")
        await seat.press("q")
    async with seated() as seat:
        await seat.until("memory")
        assert "solving" in seat.text
        await seat.press("z")
        await seat.until("stopped: n opens it")
        first = pokertui_json("jobs")[0]["iterations"]
        assert f"{first:,}" in seat.text
        await seat.press("s")
        await seat.until(lambda: pokertui_json("jobs")[0]["iterations"] > first)
        await seat.press("z")
        await seat.until("stopped: n opens it")
        await seat.press("enter")
        assert "[not converged]" in seat.text


async def test_a_killed_worker_is_shown_as_dead(tmp_path):
    async with seated(endless(tmp_path)) as seat:
        await seat.press("s")
        await seat.until("a second")
        os.kill(pokertui_json("jobs")[0]["pid"], signal.SIGKILL)
        await seat.until("The solve is dead")
        assert "solving" not in seat.text
        await seat.press("delete")
        await seat.until("Nothing is solving")


async def test_a_finished_solve_continues_to_a_tighter_target_and_can_be_deleted():
    pokertui("solve", SPOTS / "turn-small.toml")
    async with seated() as seat:
        await seat.press("S")
        await seat.until("turn-small")
        await seat.press("home")
        await seat.answer("s", 5)
        assert "Give a lower target" in seat.words
        await seat.press("backspace", *"0.05", "enter")
        await seat.until("solved: n opens it")
        assert pokertui_json("show", "turn-small")["exploitability"]["pct_of_pot"] <= 0.05
        await seat.until("0.05% of the pot")
        (saved,) = library_files()
        assert bytes_text(saved.stat().st_size + state_path(saved).stat().st_size) in seat.words
        await seat.press("X", "y")
        assert not state_path(saved).exists()
        await seat.press("delete", "enter")
        assert len(library_files()) == 1
        await seat.press("y")
        assert library_files() == []


async def test_a_tournament_solve_offers_its_chip_twin_and_the_bubble_factors(tmp_path):
    (tmp_path / "t.toml").write_text("payouts = [50, 30, 20]\nstacks = [20, 32, 45, 12]\nseats = [0, 1]")
    found = pokertui_json("solve", "river-polar", "--tournament", "t.toml", "--out", "icm.solution")
    factors = pokertui_json("icm", "--stacks", "25,37,45,12", "--payouts", "50,30,20")["bubble_factors"]
    assert found["payoff_unit"] == "cste"
    async with seated("icm.solution") as seat:
        await seat.press("|")
        assert "Solve its chip twin" in seat.text
        await seat.press("enter")
        await seat.until("open right")
        assert seat.figures("table1", "SB EV")[0] == pytest.approx(45 / 11, abs=0.01)
        assert seat.figures("extra", "SB") == pytest.approx([20, 5, 25, *factors[0][1:]], abs=0.005)
        await seat.press("escape", "|")
        assert "Solve its chip twin" not in seat.text
        assert "its chip twin" in seat.text
        await seat.press("escape", "M")
        await seat.until("open right")
        assert (seat.figures("table1", "SB EV")[0], len(library_files())) == (pytest.approx(45 / 11, abs=0.01), 1)


async def test_a_small_save_is_solved_again_on_request_and_labelled():
    pokertui("solve", SPOTS / "turn-small.toml", "--keep", "turn", "--out", "a.solution")
    shown = pokertui_json("show", "a.solution", "--line", "check,check,Ah", "--resolve")
    async with seated("a.solution") as seat:
        await seat.press("1", "1")
        assert "not in this small save" in seat.text
        await seat.answer("/", "Ah")
        assert "Solve that river again" in seat.words
        await seat.press("enter")
        await seat.until("[re-solved]")
        assert seat.figures("side", "1 Check")[0] == pytest.approx(100 * shown["frequencies"][0], abs=0.06)
        assert f"{shown['exploitability']['pct_of_pot']:.3g}% [measured]" in seat.text


async def test_pending_locks_survive_a_restart_and_are_refused_once_the_spot_has_changed():
    pokertui("solve", "river-polar", "--out", "a.solution")
    async with seated("a.solution") as seat:
        await seat.press("L", "enter", "q")
    async with seated() as seat:
        assert "1 lock pending" in seat.text
        pokertui("solve", "river-polar", "--pot", 12, "--out", "a.solution")
        await seat.press("#", "s")
        assert "differs in starting_pot" in seat.messages
        await seat.press("q")
    async with seated() as seat:
        await seat.press("L")
        assert "made on another spot" in seat.messages
        await seat.press("#", "s")
        assert "made on another spot" in seat.messages
        await seat.press("X", "y", "escape", "L")
        assert "Lock SB's strategy" in seat.text
    assert pokertui_json("jobs") == []


async def test_a_lock_can_cover_some_hands_on_every_runout_and_be_taken_off_again(tmp_path):
    pokertui("solve", SPOTS / "turn-small.toml", "--out", "a.solution")
    async with seated("a.solution", line="check,check,3s") as seat:
        await seat.press("L", "tab", "space")
        await seat.answer("/", "55")
        await seat.answer("m", "20, 30, 60")
        assert "sum to 110" in seat.words
        await seat.press("backspace", "backspace", *"50", "enter", "*", "enter", "s")
        await seat.until("open right")
        shown = pokertui_json("show", "a-locked", "--line", "check,check,9d")
        assert len(shown["locked"]) == 6
        assert shown["combos"]["5s5h"]["strategy"] == pytest.approx([0.2, 0.3, 0.5], abs=1e-4)
        await seat.press("enter", "e", "W", *"locked", "enter")
        assert [lock.line for lock in read_spot(tmp_path / "locked.toml").locks] == ["check,check,*"]
        await seat.press("I", "#", "delete", "s")
        await seat.until("open right")
        assert pokertui_json("show", "a", "--line", "check,check,9d")["locked"] == []


async def test_a_pending_lock_for_every_runout_is_taken_up_again_on_any_card(flop):
    async with seated(flop, line="check,check,3s") as seat:
        await seat.press("L", "tab", "2", "*", "enter", "escape", "]", "L")
        assert seat.figures("side", "2 Bet 75%")[0] == 100
        await seat.press("enter")
        assert [lock.line for lock in seat.app.pending.added_locks()] == ["check,check,*"]


async def test_a_river_lock_on_a_small_save_gives_before_and_after():
    pokertui("solve", SPOTS / "turn-small.toml", "--keep", "turn", "--out", "a.solution")
    async with seated("a.solution", line="check,check,Ah") as seat:
        await seat.press("y")
        await seat.until("[re-solved]")
        await seat.press("L", "tab", "1", "enter", "s", "?")
        await seat.until(lambda: seat.app.jobs.newest_finished)
        await seat.press("escape")
        await seat.until(lambda: getattr(seat.app.screen, "other", None))
        await seat.press("L")
        assert seat.figures("table1", "1 Check")[0] == 100


async def test_continuing_never_takes_up_another_spots_state(tmp_path):
    pokertui("solve", SPOTS / "turn-small.toml", "--out", "a.solution")
    pokertui("solve", "river-polar", "--out", "b.solution")
    (tmp_path / "b.solution.state").replace(tmp_path / "a.solution.state")
    async with seated("a.solution") as seat:
        await seat.press("S")
        await seat.until("solved")
        await seat.press("home", "s", "enter")
        assert "another spot's solve" in seat.messages
    assert pokertui_json("jobs") == []
