import re

import pytest

from pokertui.core.pushfold.table import Table
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.training import answers
from pokertui.core.training.filters import Filters
from tests.seat import seated


async def solved_chart(seat, *keys):
    await seat.press(*keys)
    await seat.until(lambda: "olving…" not in seat.text)


async def set_table(seat, field, text):
    await seat.press("e", *field, "enter", *text, "enter")
    await solved_chart(seat)


async def dealt(seat, *keys):
    await seat.press(*keys)
    await seat.until(lambda: seat.app.screen.deal)
    return seat.app.screen.deal


def width(seat):
    return float(re.search(r"(?:shoves|calls) ([\d.]+)%", seat.text)[1])


async def test_set_up_a_table_step_round_it_and_change_the_stack():
    async with seated(size=(80, 24)) as seat:
        await seat.press("A")
        await set_table(seat, "Players", "2")
        assert width(seat) == pytest.approx(58.3, abs=0.5)
        await solved_chart(seat, "2")
        assert "SB all-in › BB to act" in seat.text
        assert width(seat) == pytest.approx(37.4, abs=0.5)
        await solved_chart(seat, *"-----")
        assert width(seat) == pytest.approx(62.1, abs=0.5)
        await set_table(seat, "Stacks", "10, 0")
        assert "BB's stack is 0" in seat.words
        await seat.press("escape", "q")
    async with seated() as seat:
        await seat.until("BB v SB · calls 62")


async def test_a_locked_range_gets_its_best_response():
    async with seated() as seat:
        await seat.press("A")
        await set_table(seat, "Players", "2")
        await seat.press("2", "L")
        await seat.paste("QQ+")
        await solved_chart(seat, "enter", "backspace")
        assert (width(seat), "[1 lock]" in seat.text) == (100, True)
        await solved_chart(seat, "X")
        assert width(seat) < 60


@pytest.mark.parametrize("model", ["nash", "chen"])
async def test_the_grid_and_the_trainer_give_one_answer(model):
    Filters(trainer="pushfold", players=3, stacks=(9, 10)).keep()
    async with seated() as seat:
        seat.app.prefer("model", model)
        for _ in range(6):
            deal = await dealt(seat, "T", "space")
            await seat.press("2")
            share, reason = (
                seat.figures("side", deal.decision.actions[1])[1],
                deal.chart.reason(deal.situation, deal.hand),
            )
            assert reason in " ".join(" ".join(seat.pane("side")).split())
            assert f"{model}:" in seat.text
            await solved_chart(seat, "i")
            assert f"{model}:" in seat.text
            assert seat.figures("seats", CELL_NAMES[deal.hand]) == [share]
            assert reason in " ".join(" ".join(seat.pane("seats")).split())


async def test_an_answer_is_scored_saved_and_reviewed():
    Filters(trainer="pushfold", table=Table((10, 10)), position="SB").keep()
    async with seated(size=(80, 24)) as seat:
        losses = []
        while max(losses, default=0) < 0.3 or len(losses) < 3:
            gain = (await dealt(seat, "T", "space")).decision.evs[1]
            await seat.press("1" if gain > 0 else "2")
            losses.append(abs(gain))
            assert answers.progress("pushfold")[0][-1] == len(losses)
            assert ("AKs" in seat.pane("grid")[0], "32o" in seat.pane("grid")[12]) == (True, True)
        assert f"lost {sum(losses):.2f} bb" in seat.text
        await seat.press("!")
        assert seat.figures("list", "Blunder")[0] == round(max(losses), 2)
        await solved_chart(seat, "enter")
        assert f"{max(losses):.2f} bb against folding" in " ".join(" ".join(seat.pane("seats")).split())


async def test_an_impossible_filter_says_so_and_can_be_changed():
    Filters(trainer="pushfold", players=2, position="BB", kind="shoving").keep()
    async with seated() as seat:
        await seat.press("T")
        await seat.until("No decision fits")
        assert (await dealt(seat, "O", "end", "right", "escape")).situation == (1, (0,))


async def test_training_from_the_inspector_starts_at_its_node_and_plays_the_hand_out():
    Filters(plays_on=True).keep()
    async with seated() as seat:
        deal = await dealt(seat, "1", "t")
        assert (str(deal.line), deal.hero) == ("check", 1)
        assert all(words in seat.words for words in ("combos", "40 bb deep", "VPIP/PFR", "BB checks"))
        await seat.press("1", "i")
        assert "BTN to act" in seat.text
        await seat.press("T", "space")
        while not re.search("You (fold|win|lose|split)|opponent folds", seat.words):
            await seat.press("c", "space")
        assert answers.progress("postflop")[0][-1] == len(seat.app.screen.verdicts)


async def test_a_spot_that_is_set_up_in_place_is_trained_once_it_is_solved():
    async with seated() as seat:
        await dealt(seat, "T", "tab", "tab")
        await seat.answer("a", "Set up")
        await seat.fill("Board", "Ks 7d 2c 9h 3s")
        await seat.press("s")
        await seat.until(lambda: getattr(seat.app.screen, "deal", None) and len(seat.app.screen.deal.board) == 5)
        assert seat.app.screen.deal.decision.spot.endswith(", Ks7d2c9h3s-BTN-v-BB")


@pytest.mark.parametrize("trainer", ["preflop", "pushfold", "postflop"])
async def test_a_mistake_from_any_trainer_is_replayed_until_it_is_put_right(trainer):
    Filters(trainer=trainer, players=3).keep()
    async with seated(size=(80, 24)) as seat:
        while not answers.unfixed():
            missed = (await dealt(seat, "T", "space")).decision
            await seat.press(str(missed.evs.index(min(missed.evs)) + 1))
            assert " bb deep" in seat.text
        again = (await dealt(seat, "!", "t")).decision
        assert (again.spot, again.evs) == (missed.spot, pytest.approx(missed.evs))
        await seat.press(str(again.best + 1), "space")
        await seat.until("no mistakes to replay")


async def test_letters_answer_by_the_kind_of_action():
    Filters(format="heads_up", depths=(100, 100), situation="v open").keep()
    async with seated() as seat:
        for key in "fcb":
            await dealt(seat, "T", "space")
            await seat.press(key)
        chosen = [each.decision.actions[each.chosen].split()[0] for each in seat.app.screen.verdicts]
        assert chosen == ["Fold", "Call", "Raise"]
        await seat.press("!")
        assert sum(each.answers for each in answers.groups("position")) == 3
        assert "By position" in seat.text


async def test_a_whole_hand_is_played_from_before_the_flop_to_its_end():
    Filters(trainer="hand", format="heads_up", depths=(15, 15), position="BB", situation="v limp").keep()
    async with seated() as seat:
        await dealt(seat, "T")
        while not re.search("You (win|lose|split)", seat.words):
            await dealt(seat, "c", "space")
        streets = [each.decision.setting.street for each in seat.app.screen.verdicts]
        assert (streets[0], len(seat.app.screen.deal.cards(0))) == ("preflop", 2)
        assert "flop" in streets
