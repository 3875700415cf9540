"""What the inspector and its pages show, against `show --json`."""

import csv
import shlex

import numpy as np
import pytest

from pokertui.core.cards import parse_combo
from pokertui.core.inspector.links import VIEWS
from pokertui.core.ranges import parse_range
from tests.program import pokertui, pokertui_json
from tests.seat import seated


def rounded(expected, digits):
    return pytest.approx(expected, abs=0.5001 * 10**-digits)


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
@pytest.mark.parametrize("line", ["", "check,bet", "check,check,Ah", "bet,call,7d,check,check,Ks,bet"])
async def test_the_figures_are_those_of_show(flop, line, size):
    shown = pokertui_json("show", flop, "--line", line)
    async with seated(flop, size) as seat:
        await seat.answer("G", line or "root")
        for number, share in enumerate(shown["frequencies"], 1):
            row = next(each for each in seat.pane("side") if each.startswith(f"{number} "))
            assert f" {share:.1%}" in row
        for name, ev, equity in zip(("OOP", "IP"), shown["ev"], shown["equity"], strict=True):
            found = seat.figures("players", name)
            assert (found[1], found[2]) == (rounded(ev, 2), rounded(100 * equity, 1))
            assert found[3] == rounded(100 * ev / (equity * shown["pot"]), 1)
        assert f"{shown['exploitability']['pct_of_pot']:.3g}% [measured]" in seat.text


async def test_each_combo_has_the_figures_of_show(flop):
    combo = pokertui_json("show", flop, "--line", "check,bet")["combos"]["AhKh"]
    async with seated(flop, line="check,bet") as seat:
        await seat.answer("/", "AKs")
        await seat.press("enter")
        weight, equity, ev, *actions = seat.figures("list", "A♥K♥")
        assert [weight, ev, *actions[1:4:2]] == rounded([combo["weight"], combo["ev"], *combo["action_evs"]], 2)
        assert equity == rounded(100 * combo["equity"], 1)
        assert actions[:4:2] == rounded([100 * share for share in combo["strategy"]], 0)


async def test_the_range_is_ranked_by_blocker_effect():
    async with seated(line="check,bet:33", file="turn-40bb") as seat:
        await seat.press("ctrl+k")
        assert "by BTN fold v raise 60%" in seat.text
        scores = [float(row.strip(" ▐").split()[-3]) for row in seat.pane("list")[2:]]
        assert scores == sorted(scores, reverse=True)
        assert scores[0] > scores[-1] > 0


async def test_runouts_show_each_cards_ev_against_the_mean(flop):
    cards = pokertui_json("show", flop, "--line", "check,check")["runouts"]
    mean = np.mean([card["ev"][0] for card in cards.values()])
    async with seated(flop, (200, 60)) as seat:
        await seat.press("1", "1", "p")
        await seat.until("more")
        assert "for OOP's range" in seat.text
        best = max(cards, key=lambda name: cards[name]["ev"][0])
        face = best[0] + dict(zip("shdc", "♠♥♦♣", strict=True))[best[1]]
        assert seat.figures("ranking", face)[:2] == rounded([cards[best]["ev"][0], cards[best]["ev"][0] - mean], 2)
        assert float(seat.pane("deck")[1].split()[0]) == rounded(cards["As"]["ev"][0] - mean, 2)


async def test_stepping_between_runouts_keeps_the_rest_of_the_line(flop):
    async with seated(flop, line="check,check,Kc,bet") as seat:
        await seat.press("]")
        assert "Q♥ › OOP bet" in seat.text  # the queen of spades is on the board
        await seat.press("[", "[")
        assert "K♦ › OOP bet" in seat.text
        await seat.answer("G", "check,check,Kc,bet,call,3d,check")
        await seat.press("r", "tab", "left", "enter")
        assert str(seat.app.study.line) == "check,check,Ac,bet:75,call,3d,check"


async def test_the_tree_leads_to_any_node(flop):
    shown = pokertui_json("show", flop, "--line", "check")
    async with seated(flop) as seat:
        await seat.press("g", "down", "down", "down")
        assert f"{shown['frequencies'][1]:.1%}" in next(row for row in seat.pane("list") if row.startswith("▸"))
        await seat.press("right", "right", "down", "enter")
        assert str(seat.app.study.line) == "check,bet:50,call"


@pytest.mark.parametrize("tool", ["Pio", "Flopzilla"])
async def test_a_copied_range_reads_back_as_the_hands_that_take_the_action(flop, tool):
    combos = pokertui_json("show", flop, "--line", "check,bet")["combos"]
    expected = np.zeros(1326)
    for name, combo in combos.items():
        expected[parse_combo(name)] = combo["weight"] * combo["strategy"][1]
    async with seated(flop, line="check,bet") as seat:
        await seat.answer("y", f"call {tool}")
        assert parse_range(seat.app.clipboard).weights == rounded(expected, 3)
        assert parse_range("\n".join(seat.pane("text")).split("Weights")[0]) == parse_range(seat.app.clipboard)


async def test_an_export_is_the_commands_and_asks_before_it_overwrites(flop, tmp_path):
    pokertui("export", flop, "--line", "check", "--out", "command.csv")
    (out := tmp_path / "app.csv").write_text("mine")
    async with seated(flop, line="check") as seat:
        await seat.answer("x", "app.csv")
        assert out.read_text() == "mine"
        await seat.press("y")
    assert out.read_text() == (tmp_path / "command.csv").read_text()
    assert next(csv.reader(out.read_text().splitlines()))[0] == "combo"


@pytest.mark.parametrize("view", VIEWS)
async def test_a_link_and_a_restart_both_return_to_the_view(flop, view):
    async with seated(flop, line="check,check,Ah,check", combo="KhKd", view=view) as seat:
        await seat.until(lambda: "working out" not in seat.text)
        await seat.press("Y")
        _, _, file, *flags = shlex.split(seat.app.clipboard)
        await seat.press("escape")
        before = seat.text.partition("\n")[2]
        await seat.press("q")
    named = {flag.removeprefix("--"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    assert named["view"] == view
    for again in (seated(), seated(file, **named)):
        async with again as seat:
            await seat.until(before)


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--line", "check,raise"], "Legal: check, bet:50"), (["--combo", "AhAh"], "--combo"), ([], "needs a terminal")],
)
def test_a_bad_link_is_refused_before_the_app_starts(flop, flags, message):
    assert message in pokertui("open", flop, *flags, status=2).stderr


async def test_the_mouse_picks_hands_and_actions(flop):
    async with seated(flop, (80, 24)) as seat:
        await seat.pilot.click("#grid", (1 + 4 * 1, 1 + 1))
        await seat.pilot.click("#side", (4, 1))
        await seat.until("IP to act")
        assert seat.app.study.hand_name == "KK"
