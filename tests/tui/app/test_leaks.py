from pathlib import Path

from pokertui.core.history.importing.importer import import_hands
from tests.played import played
from tests.program import pokertui, pokertui_json
from tests.seat import seated

CASH = Path(__file__).parents[2] / "core" / "history" / "cash.txt"
NAMES = ["[red]a[/]", "Hero", "\x1b[2J", "[@click=app.quit]"]


def history(folder):
    hands = [played(at, [8] * 4, 1, "ff", "AhKh", names=NAMES) for at in range(3)]
    (folder / "a.txt").write_text("".join([*hands, played(4, [8] * 4, 3, "faf" + "a", "7h2d", days=40), "junk"]))
    return folder / "a.txt"


async def test_from_an_import_to_a_replay_and_a_drill(tmp_path):
    (folder := tmp_path / "in").mkdir()
    history(folder)
    (folder / "b.txt").write_text("Tournament summary")
    async with seated() as seat:
        await seat.press("H")
        await seat.until("No hands yet")
        await seat.answer("J", folder)
        await seat.until("Skipped in/b.txt: a tournament summary")
        await seat.press("escape")
        await seat.until("7 Push/fold")
        await seat.press("7")
        await seat.until("4 spots graded")
        top = pokertui_json("leaks")["findings"][0]
        assert seat.figures("findings", "BTN 5-10bb missed shove") == [round(top["ev_lost_bb"], 2), 3, 3]
        assert [line[:7] for line in seat.pane("trend")[:2]] == ["2024-01", "2024-02"]

        await seat.press("enter")
        await seat.until("3 hands")
        await seat.press("enter")
        await seat.until(f"Blunder: fold, {top['ev_lost_bb'] / 3:.2f} bb lost")
        assert all(words in seat.text for words in ("BTN first in · shoves", "[red]a[/]", "?[2J"))
        await seat.press("end", "]")
        assert "2 of 3" in seat.text

        await seat.press("escape", "escape", "t")
        await seat.until("Shove")
        assert ("BTN 5-10bb missed shove" in seat.text, seat.app.screen.deal.chart.table.stacks) == (
            True,
            (8,) * 4,
        )
        await seat.press(str(2 - seat.app.screen.deal.decision.best))
        assert "From your leak" in seat.words
        await seat.press("i")
        await seat.until("BTN first in · shoves")
        assert not seat.messages


async def test_payouts_filters_and_the_model_change_the_findings(tmp_path):
    import_hands([history(tmp_path)])
    async with seated(size=(80, 24)) as seat:
        await seat.press("H", "7")
        await seat.until("4 spots graded")
        await seat.press("!")
        await seat.until("4 hands")
        await seat.press("$", "enter", *"50,30,20", "enter")
        await seat.until("ICM")
        await seat.press("7")
        await seat.until("loose call, ICM")
        await seat.press("O", "enter", *"2024-02", "enter")
        await seat.until("1 hand, 1 spot graded")
        await seat.press("O", *"No f", "enter", "M")
        await seat.until("3 spots graded, 3 mistakes")
        assert "chen: not solver output" in seat.text


async def test_drills_grade_new_hands_first(tmp_path):
    import_hands([history(tmp_path)])
    async with seated() as seat:
        await seat.press("T", *["tab"] * 4)
        await seat.until(lambda: seat.app.screen.deal and seat.app.screen.filters.trainer == "leaks")
        assert seat.app.screen._dealer._drills._costs


async def test_demo_hands_say_so_and_leave_no_trace():
    async with seated(size=(80, 24)) as seat:
        await seat.press("H", "space")
        await seat.until("DEMO 480 hands")
        await seat.press("3")
        await seat.until("VPIP")
        await seat.press("escape", "space")
        await seat.until("No hands yet")


async def test_a_played_flop_opens_in_the_editor_and_its_solution_on_its_line(tmp_path):
    import_hands([CASH])
    async with seated() as seat:
        await seat.press("H")
        await seat.until("1 hand")
        assert "7 Push/fold" not in seat.text
        await seat.press("!")
        await seat.until("EV lost")
        await seat.press("enter", "e")
        assert (seat.figures("form", "Pot"), seat.figures("form", "Stack")) == ([5.5], [77.5])
        draft = seat.app.screen.draft
        draft.change({("oop_range",): "KK,77", ("ip_range",): "7h2d,AA"})
        draft.save(tmp_path / "spot.toml")
    pokertui("solve", tmp_path / "spot.toml", "--max-iterations", 10, "--out", tmp_path / "a.solution")
    async with seated(tmp_path / "a.solution") as seat:
        assert (str(seat.app.study.line), seat.app.study.hand_name) == (
            "check,bet:36.4,raise:52.6,call,Th,bet:51.3",
            "7h2d",
        )
