"""The preflop page, its presets elsewhere, and its trainer."""

import numpy as np
import pytest

from pokertui.core.cards import COMBO_CARDS
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.solution.library import at_hand, shipped_tables
from pokertui.core.preflop.solution.wording import situation_of
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.training import answers
from pokertui.core.training.filters import Filters
from pokertui.core.training.onto_flop import on_solved_flop
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDealer, tables_for
from pokertui.screens.base.keys import keymap, shown_key
from tests.seat import seated

SIX = "cash-6max-100bb"


def lab_ranges(seat):
    return list(map(parse_range, seat.app.page.lab.to_saved().ranges))


async def solved(seat):
    await seat.until(lambda: seat.app.page.solution and not seat.app.page._is_solving)
    await seat.press("f24")
    return seat.app.page.solution


async def test_seats_run_along_the_top_and_a_line_ends_in_the_editor():
    async with seated(SIX, (80, 24)) as seat:
        solution = await solved(seat)
        assert seat.pane("strip")[0].split()[::2] == ["UTG", "HJ", "CO", "BTN", "SB", "BB"]
        await seat.press("1", "1", "1", "2", "1", "3", "backspace")
        call = solution.tree.find("fold,fold,fold,raise:2.5,fold,call")
        assert seat.figures("side", "2")[0] == pytest.approx(100 * solution.frequencies[call], abs=0.05)
        await seat.answer("/", "KQo")
        assert seat.figures("side", "Call")[1] == pytest.approx(solution.evs[call, CELL_NAMES.index("KQo")], abs=0.005)
        assert "solved over a model of the flop" in seat.text
        await seat.press("2", "B")
        await seat.answer("/", "Ks7d2c")
        await seat.press("enter")
        spot = spot_from(seat.app.page.draft.document.values, is_typed=True)
    assert (spot.pot, spot.stack, spot.player_names, len(spot.board)) == (550, 9750, ("BB", "BTN"), 3)
    assert spot.ranges == (solution.range_at(call, 5), solution.range_at(call, 3))


async def test_a_line_leads_to_a_flop_report_and_to_the_lab():
    async with seated("heads-up-15bb", line="limp,check") as seat:
        solution = await solved(seat)
        await seat.press("%")
        assert "over which flops" in seat.text
        assert seat.app.page.draft.document.values["starting_pot"] == 2
        await seat.press("escape", "P", "ctrl+r")
        assert solution.range_at(solution.tree.find("call"), 0) in lab_ranges(seat)


async def test_a_changed_table_is_solved_again_and_is_there_after_a_restart():
    async with seated("heads-up-25bb", line="raise") as seat:
        await solved(seat)
        await seat.press("e", *"Rake", "enter", *"5", "enter")
        await seat.press("+")
        solution = await solved(seat)
        assert (solution.spot.table.stacks, solution.spot.rake.percent, solution.converged) == ((30, 30), 5, True)
        await seat.answer("g", "call, 7bb")
        assert (await solved(seat)).tree.labels(seat.app.page.node) == ["fold", "call", "raise:7"]
        await seat.press("u")
        assert (await solved(seat)).spot == solution.spot
        seat.app.keep_everything()
    async with seated() as seat:
        assert (await solved(seat)).spot == solution.spot
        assert "BB v open" in seat.text


async def test_a_painted_lock_changes_the_other_seat_and_shows_by_how_much():
    async with seated("heads-up-15bb", line="allin") as seat:
        free = await solved(seat)
        await seat.press("L", "enter", "X")
        await seat.answer("/", "AA")
        await seat.press("enter")
        await seat.until("[1 lock]")
        locked = await solved(seat)
        call = locked.tree.find("allin,call")
        assert locked.strategy[call] @ np.bincount(CELL_OF) == 6
        assert seat.figures("side", "SB")[-1] == pytest.approx(locked.summary.ev[0] - free.summary.ev[0], abs=1e-3)
        await seat.press("X")
        assert (await solved(seat)).spot == free.spot


async def test_a_solve_can_be_stopped_and_a_tree_that_is_too_large_says_what_to_cut():
    async with seated("cash-9max-100bb") as seat:
        await solved(seat)
        await seat.press("-", "z")
        assert "The solve was stopped" in seat.words
        await seat.press("e", *"sizes", "enter", *"Most", "enter", "9", "enter")
        await seat.until("the limit is")
        await seat.press("u", "u")
        assert (await solved(seat)).spot == shipped_tables()["cash-9max-100bb"]


async def test_a_range_is_copied_and_a_table_is_saved_and_opened(tmp_path):
    async with seated("spin-15bb") as seat:
        solution = await solved(seat)
        await seat.press("y", "enter")
        assert np.allclose(
            parse_range(seat.app.clipboard).weights, solution.strategy[solution.tree.find("allin")][CELL_OF]
        )
        await seat.press("escape")
        for name in ("mine.preflop", "mine.toml"):
            await seat.answer("w", name)
        await seat.press("a", *"cash", "enter")
        for name in ("mine.preflop", "mine.toml"):
            await seat.answer("o", name)
            assert (await solved(seat)).spot == solution.spot


async def test_presets_come_from_any_table_in_the_editor_and_the_lab():
    async with seated() as seat:
        await seat.press("E", "a", *"hu 33bb", "enter")
        await seat.until("BTN v BB, limped")
        await seat.press(*"single", "enter")
        values = seat.app.page.draft.document.values
        assert (values["starting_pot"], values["effective_stack"]) == (4.4, 30.8)
        await seat.press("R", "a", *"BTN in BTN v BB, single-raised, 6-max", "enter")
        solution = at_hand(shipped_tables()[SIX])
        assert solution.range_at(solution.tree.find("f,f,f,r,f,c"), 3) in lab_ranges(seat)


def test_a_released_setting_that_uses_the_pages_key_keeps_it():
    assert keymap({"view": "P"}) == {"view": "P", "preflop": "circumflex_accent"}
    assert (shown_key("preflop", {"view": "P"}), shown_key("preflop", {})) == ("^", "P")


def test_deals_fit_the_filters_and_the_line():
    filters = Filters(trainer="preflop", format="mtt", depths=(20, 40), position="BB", situation="v open")
    tables = tables_for(filters)
    dealer, random = PreflopDealer([at_hand(spot) for spot in tables], filters), np.random.default_rng(0)
    deals = [dealer.deal(random) for _ in range(40)]
    assert {deal.solution.spot.table.stacks[0] for deal in deals} == {20, 30, 40}
    for deal in deals:
        assert (deal.hero, situation_of(deal.solution.tree, deal.node)) == (7, "v open")
        assert len(set(COMBO_CARDS[list(deal.combos)].ravel())) == 16
        assert all(deal.solution.weights(deal.node, seat)[CELL_OF[combo]] > 0 for seat, combo in enumerate(deal.combos))
    assert tables_for(Filters(format="spin", depths=(50, 70)))[0].table.stacks == (60, 60, 60)


async def test_an_answer_is_graded_by_its_ev_and_opens_on_the_page():
    async with seated() as seat:
        await seat.app.train({"trainer": "preflop", "position": "UTG", "situation": "first in", "hand": "AA"})
        await seat.until("Raise 2.5")
        await seat.press("1")
        loss = at_hand(shipped_tables()[SIX]).evs[2, 0]
        assert f"Blunder: {loss:.2f} bb lost" in seat.text
        assert [each[:3] for each in answers.mistakes()] == [("preflop", "solver", "UTG first in, Cash 6-max, 100 bb")]
        await seat.press("!", "enter")
        assert ((await solved(seat)).spot.name, seat.app.page.hand) == ("Cash 6-max, 100 bb", 0)


async def test_a_hand_is_played_on_into_a_flop_that_is_solved_for_it_and_then_reused():
    others = ",".join(name for name in CELL_NAMES if name != "88")
    locks = [{"line": "", "ranges": {"raise": "AKs"}}, {"line": "raise", "hands": others, "freqs": {"fold": 1}}]
    table = {
        "stacks": [6, 6],
        "locks": locks,
        "nodes": [{"line": "raise", "sizes": "none"}],
        "tree": {"allin_threshold": 60},
    }
    async with seated() as seat:
        await seat.app.train({"trainer": "preflop", "preflop_table": table, "plays_on": True})
        await seat.until("to call")
        assert seat.app.page.deal.decision.hand[::2] == "88"  # the one hand that is not locked
        await seat.press("2", "space")
        assert "None is solved" in seat.words
        before = seat.app.page.deal
        await seat.press("s")
        await seat.until(lambda: isinstance(seat.app.page.deal, PostflopDeal))
        after = seat.app.page.deal
        assert (after.hero, after.combo(0), after.combo(1), after.solution.spot.pot) == (0, *before.combos[::-1], 400)
    assert on_solved_flop(before, [], np.random.default_rng(0)).solution.path == after.solution.path
