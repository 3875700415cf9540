"""Files as each version of the formats wrote them. They are never regenerated: a new version gets a new folder."""

import json
import shutil
from pathlib import Path

import pytest

from pokertui.core.cards import parse_cards
from pokertui.core.categories.filters import parse_filter
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.spotfile.comparing import carrying_on
from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.saved import saved_ranges
from tests.oracle import Oracle
from tests.program import pokertui, pokertui_json
from tests.seat import seated

FIRST = Path(__file__).parent / "1"


def test_a_version_1_solution_still_holds_the_strategy_that_was_measured():
    def is_locked(state, dealt, hand):
        return (state.street, state.player, state.put) == (4, 1, (0, 0)) and hand[0] >> 2 == 9

    with open_solution(FIRST / "whole.solution") as solution:
        assert solution.spot == carrying_on(solution.spot, read_spot(FIRST / "spot.toml"))
        ev, gain = Oracle(solution.spot, is_locked).measure(solution, Line())
        assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*ev, *gain), abs=1e-4)


def test_version_1_json_still_shows_the_same():
    small, whole = (pokertui_json("show", FIRST / name, "--line", "check") for name in ("small.json", "whole.solution"))
    assert small == whole


def test_a_version_1_state_still_resumes(tmp_path):
    shutil.copy(FIRST / "stopped.solution.state", tmp_path)
    found = pokertui_json("solve", "--resume", tmp_path / "stopped.solution", "--max-iterations", 5000)
    assert found["ev"]["pot_share"][0] == pytest.approx(45 / 11, abs=0.002)


@pytest.mark.parametrize("flag", ["--resume", "--out"])
def test_the_command_that_left_a_version_1_state_carries_it_on(data, flag):
    shutil.copy(next((data / "home" / "solutions").glob("*.state")), data / "killed.solution.state")
    result = pokertui("solve", "bubble.toml", flag, "killed.solution")
    assert "Resuming at iteration 98" in result.stderr


def test_a_version_1_job_is_still_listed(home):
    shutil.copytree(FIRST / "job", home / "jobs" / "1")
    assert [(job["name"], job["state"]) for job in pokertui_json("jobs")] == [("river-polar", "done")]


async def test_the_app_returns_to_version_1_settings_and_work(home):
    shutil.copytree(FIRST / "home", home)
    async with seated() as seat:
        assert (seat.app.troubles, seat.app.preferences.theme, seat.app.preferences.threads) == ([], "light", 4)
        assert seat.figures("form", "Pot") == [7]
        await seat.press("I", "f5")
        assert "BB to act" in seat.text
        assert str(seat.app.study.line) == "check,bet:33"
        assert seat.app.study.overlay == "ev"
        assert [lock.line for lock in seat.app.pending.added_locks()] == ["check,bet:33"]
        await seat.press("R")
        assert "Js 7h 4h   dead 2c" in seat.text.translate(str.maketrans("♠♥♣", "shc"))
        assert seat.app.screen.lab.chosen == parse_filter("set")
        assert parse_range(saved_ranges()["my sets"]) == parse_range("77,44").without(parse_cards("7h 4h"))


async def test_version_1_training_is_still_there(home):
    shutil.copytree(FIRST / "home", home)
    async with seated() as seat:
        await seat.press("A")
        await seat.until("HJ v UTG")
        assert seat.app.screen.setup.table.stacks == (11,) * 6
        await seat.press("T", "!")
        assert seat.app.screen_stack[0].filters.players == 7
        assert [each.hand for each in seat.app.screen.rows.items] == ["8s8h", "7c4d", "9h2d", "9h4h"]


def test_version_1_hands_keep_their_texts_and_payouts(home):
    shutil.copytree(FIRST / "home", home)
    before = pokertui_json("hands"), pokertui_json("leaks")
    assert [(each["site"], each["hero_net"]) for each in before[0]] == [("pokerstars", 1.8), ("ggpoker", 500)]
    assert (before[1]["not_graded"]["flat_call"], before[1]["counts"]["vpip"]) == (1, 2)  # the release graded it
    assert "ICM 50,30,20" in pokertui("payouts").stdout
    assert pokertui_json("import", "--again")["duplicates"] == 2
    assert pokertui_json("hands") == before[0]


def test_a_version_1_report_still_opens():
    found = pokertui_json("report", FIRST / "report")
    shown = pokertui_json("show", FIRST / "report" / "flops" / "AsKd2c.solution")
    assert (found["missing"], found["flops"][0]["weight"]) == (1, 3)
    assert found["average"]["ev"] == pytest.approx(shown["ev"], abs=1e-3)


def test_a_version_1_report_keeps_its_figures_and_its_failed_flop(data):
    found = pokertui_json("report", "tiny")
    assert [(each["board"], each["weight"]) for each in found["flops"]] == [("Ks 7d 2c", 3), ("9h 8h 5h", 1)]
    assert [each["board"] for each in found["failed"]] == ["AhAdAc"]
    for each in found["flops"]:
        shown = pokertui_json("show", f"tiny/flops/{each['board'].replace(' ', '')}.solution")
        assert each["ev"] == pytest.approx(shown["ev"], abs=1e-3)


def test_a_version_1_report_is_filled_in_and_keeps_its_figures(data):
    before = pokertui_json("report", "tiny")
    assert pokertui_json("report", "tiny", "--line", "check,check,*")["unsurveyed"] == 2
    pokertui("report", "tiny", "--fill", status=1)  # one of its flops cannot be dealt
    assert pokertui_json("report", "tiny") == before
    turns = pokertui_json("report", "tiny", "--line", "check,check,*")["average"]
    flop = before["average"]
    assert turns["reach"] == pytest.approx(flop["reach"]["check"] * flop["frequencies"]["check"]["check"], abs=0.01)


def test_the_command_that_began_a_version_1_report_completes_it(data):
    before = json.loads((data / "tiny" / "report.json").read_text())["spot"]
    (data / "flops.txt").write_text("Ks7d2c:3\nQs8d3c\n")
    found = pokertui_json("report", "tiny.toml", "--flops", "flops.txt", "--out", "tiny")
    assert [each["board"] for each in found["flops"]] == ["Ks 7d 2c", "Qs 8d 3c"]
    assert json.loads((data / "tiny" / "report.json").read_text())["spot"] == before


def test_version_1_jobs_that_were_left_in_the_queue_resume(data):
    assert [job["state"] for job in pokertui_json("jobs")] == ["done", "dead", "dead"]
    for number in (2, 3):
        pokertui("jobs", "resume", number)
        assert pokertui_json("jobs", "watch", number)["state"] == "done"
    assert pokertui_json("show", "river-polar")["ev"][0] == pytest.approx(45 / 11, abs=0.01)
    assert len(pokertui_json("report", "queued")["flops"]) == 2


def test_a_version_1_tournament_solve_in_16_bits_goes_on_from_its_state(data):
    before = pokertui_json("show", "bubble")
    result = pokertui("solve", "--resume", "bubble", "--target-exploitability", 0.2, "--json")
    assert "Resuming at iteration 98" in result.stderr
    after = json.loads(result.stdout)
    assert after["payoff_unit"] == before["payoff_unit"] == "cste"
    assert after["exploitability"]["pct_of_pot"] <= 0.2 < before["exploitability"]["pct_of_pot"]


def test_a_version_1_store_of_every_site_prints_what_it_did(data):
    printed = json.loads((data / "printed.json").read_text())
    hands = pokertui_json("hands")
    for hand, released in zip(hands, printed["hands"], strict=True):
        keys = released.keys() - {"hand_id"} if hand["site"] == "phh" else released  # see the changelog
        assert {key: hand[key] for key in keys} == {key: released[key] for key in keys}
    for model in ("nash", "chen"):
        leaks = pokertui_json("leaks", "--model", model)
        # Nine of them are one flat call, which the release took for an all-in.
        assert (leaks["not_graded"]["flat_call"], leaks["graded"] + sum(leaks["not_graded"].values())) == (9, 12)
        unchanged = printed[model].keys() - {"graded", "not_graded", "heat_map", "months"}
        if model == "nash":  # it now removes folded cards, which moves the costs and leaves the findings
            unchanged -= {"findings", "ev_lost_bb", "ev_lost_cste_bb"}
            for new, old in zip(leaks["findings"], printed[model]["findings"], strict=True):
                assert new == old | {"ev_lost_bb": pytest.approx(old["ev_lost_bb"], abs=0.15)}
        assert {key: leaks[key] for key in unchanged} == {key: printed[model][key] for key in unchanged}
    payouts = pokertui("payouts").stdout
    assert "ICM 30,20,14,10,8,6,4,3,2,1.5 throughout" in payouts
    assert "ICM 50,30,20 from hand TM501" in payouts


async def test_the_app_returns_to_a_version_1_report_and_drill(data):
    async with seated() as seat:
        await seat.press("F")
        await seat.until("monotone")
        assert "OOP check › IP to act" in seat.text
        assert "unpaired" in seat.text
        await seat.press("T")
        await seat.until("BB v BTN")
        await seat.press("O")
        assert "BB 10-15bb loose call, ICM" in seat.text
        await seat.press("right", "right", "right")
        for shown in ("close only", "players 9", "8-15", "0.125 each", "50, 30, 20", "position BTN", "kind shoving"):
            assert shown in seat.words
        await seat.press("right")
        for shown in ("solution tiny", "line check", "rainbow", "seat IP", "street this node", "AKs", "the whole hand"):
            assert shown in seat.words
        await seat.press("escape", "!")
        assert [(each.hand, each.grade) for each in seat.app.screen.rows.items] == [("KcTc", "Blunder")]
        assert seat.app.troubles == []
