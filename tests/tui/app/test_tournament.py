import csv
from pathlib import Path

import pytest

from tests.played import played
from tests.program import pokertui, pokertui_json
from tests.seat import seated
from tests.tui.app.test_training import set_table, solved_chart, width


async def fill(seat, **texts):
    for key, text in texts.items():
        for _ in range(20):
            if seat.app.screen.entry.key != key:
                await seat.press("tab")
        await seat.answer("enter", text)
    await seat.until(lambda: not any(each.is_running for each in seat.app.workers if each.node is seat.app.screen))


async def test_a_table_from_a_lobby_gives_the_commands_figures_and_goes_on_to_push_fold():
    flags = (
        "--stacks",
        "12500,8200,30100",
        "--blinds",
        "400/800",
        "--payouts",
        "900,500,200,200",
        "--bounties",
        "50,25,75",
    )
    flags += "--other-players", 4, "--other-chips", 70_000
    wanted = pokertui_json("icm", *flags)
    async with seated() as seat:
        await seat.press("$", "X")
        await seat.paste("Place\tPrize\n1st\t$900\n2nd\t$500\n3rd-4th\t$200\n")
        await fill(seat, stacks="12,500, 8.2k, 30,100", bounties="50, 25", other_players="4", other_chips="70k")
        assert "Bounties: 2 given for 3 seats" in seat.words
        await fill(seat, bounties="50, 25, 75")
        await seat.press("s")
        assert "Add the blinds" in seat.messages
        await fill(seat, blinds="400/800")
        premiums = [100 * each for each in wanted["risk_premiums"][2][:2]]
        row = [
            wanted["bounties_bb"][2],
            wanted["equity"][2],
            100 * wanted["equity"][2] / wanted["prize_pool"],
            *premiums,
        ]
        assert seat.figures("standings", "BB")[-5:] == pytest.approx(row, abs=0.06)
        await solved_chart(seat, "s")
        assert width(seat) == pytest.approx(100 * pokertui_json("pushfold", *flags)["nodes"][0]["width"], abs=0.06)
        await seat.press("q")
    async with seated() as seat:
        await seat.press("$")
        assert "12,500, 8.2k, 30,100" in seat.text


async def test_a_saved_structure_is_taken_by_name_and_attached_to_many_tournaments():
    hands = [played(at, [8] * 3, 0, "f", "AhAd", tournament=at, buy_in=f"${at}+$1") for at in (5, 6, 50)]
    Path("hands.txt").write_text("".join(hands))
    pokertui("import", "hands.txt")
    async with seated(size=(80, 24)) as seat:
        await seat.press("$", "X")
        await fill(seat, payouts="70, 30")
        await seat.answer("W", "Home game")
        await seat.press("X")
        await fill(seat, stacks="50, 30, 20")
        await seat.answer("a", "home")
        await seat.until("45.18")
        await seat.press("!")
        await seat.answer("/", "$5")
        await seat.press("*", "enter", "enter")
        assert "2 tournaments will be graded again" in seat.messages
        await seat.press("*", "delete", "enter")
        assert "The payouts of 2 will be lost" in seat.words
    assert pokertui("payouts").stdout.count("ICM Home game throughout") == 2
    assert {each["payoff_unit"]: each["mistakes"] for each in pokertui_json("leaks")["findings"]} == {
        "cste": 2,
        "chips": 1,
    }


async def test_the_push_fold_page_takes_chips_only_with_blinds():
    async with seated() as seat:
        await seat.press("A")
        await set_table(seat, "Stacks", "4,000, 4,000")
        assert "are chips, and not big blinds" in seat.words
        await seat.press("escape")
        await set_table(seat, "Blinds", "200/400")
        await set_table(seat, "Stacks", "4,000, 4k")
        assert width(seat) == pytest.approx(58.3, abs=0.5)


async def test_a_looser_player_is_shown_beside_the_equilibrium_and_gains_turn_into_money():
    async with seated() as seat:
        await seat.press("A")
        await set_table(seat, "Players", "3")
        await set_table(seat, "Payouts", "600, 300")
        free, equity = width(seat), seat.figures("seats", "BTN")[-1]
        await seat.answer("m", "1.5")
        assert "Write 150%, or 1.5%" in seat.words
        await seat.press("escape")
        await seat.answer("m", "150")
        await solved_chart(seat)
        assert seat.figures("seats", "width") == pytest.approx([free, 1.5 * free], abs=0.15)
        was, now = seat.figures("seats", "equity")
        assert (was, seat.figures("seats", "change")) == (equity, pytest.approx([now - was], abs=0.011))
        assert now < was
        await seat.press("V")
        gain = seat.app.screen.chart.advice[0, ()].gain[0]
        assert seat.figures("seats", "That is") == pytest.approx([gain * 900 / 30], abs=0.06)
        await seat.press("V")
        assert seat.figures("seats", "That is") == pytest.approx([gain * 100 / 30], abs=0.06)


async def test_the_sheet_follows_the_cursor_takes_an_edge_and_is_exported():
    async with seated() as seat:
        await seat.press("A")
        await set_table(seat, "Players", "2")
        await seat.press("C")
        assert seat.figures("sheet", "10") == pytest.approx([58.3], abs=0.5)
        await seat.press("]")
        assert ("BB v SB, 10 bb" in seat.text, seat.figures("sheet", "10")) == (True, pytest.approx([37.4], abs=0.5))
        await seat.answer("m", "0.5")
        gains = pokertui_json("pushfold", "--stacks", "10,10")["nodes"][1]["gain"]
        combos = sum({"s": 4, "o": 12}.get(hand[-1], 6) for hand, gain in gains.items() if gain >= 0.5)
        assert seat.figures("sheet", "10") == pytest.approx([100 * combos / 1326], abs=0.05)
        await seat.press("x", "down", "enter", "enter")
    rows = list(csv.DictReader(Path("largest-stacks.csv").read_text().splitlines()))
    printed = pokertui_json("charts", "--players", 2, "--by-hand", "--min-edge", 0.5)["rows"]
    assert [int(row["largest_stack_bb"]) for row in rows] == [row["largest_stack_bb"] for row in printed]
