"""The drawn table."""

import re
from collections import Counter

import pytest

from pokertui.core.pushfold.table import Table
from pokertui.core.tournament.tournament import Bounties
from pokertui.screens.text.palette import DARK, PALETTES
from pokertui.screens.widgets.felt import Felt, Seat, felt_lines
from pokertui.screens.widgets.push_fold_felt import push_fold_felt

SIZES = [(52, 14), (64, 24), (110, 42)]  # the trainer's, at 80x24, 120x40 and 200x60


@pytest.mark.parametrize("palette", [DARK, PALETTES["mono"]], ids=["dark", "mono"])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize("has_bounties", [False, True])
def test_nothing_hides_a_seat_the_pot_or_a_card(seats, size, palette, has_bounties):
    table = Table(
        (12.5,) * seats, bb_ante=1, payouts=(70, 30), bounties=Bounties((9,) * seats) if has_bounties else None
    )
    for hero in range(seats):
        felt = push_fold_felt(table, (hero, tuple(range(hero))[-2:]), (0, 5))
        for boards in ([], [(51, 47, 43, 39, 35)]):
            lines = felt_lines(palette, felt._replace(boards=boards), *size)
            drawn = "\n".join(line.plain for line in lines)
            words = [each for seat in felt.seats for each in (f"{seat.name} {seat.stack}", seat.action, seat.remark)]
            wanted = Counter([*filter(None, words), felt.pot, "♣", "♦", *["♠"] * 5 * len(boards)])
            assert all(drawn.count(text) >= times for text, times in wanted.items()), drawn
            assert len(lines) <= size[1]
            assert max(line.cell_len for line in lines) <= size[0]


@pytest.mark.parametrize("size", SIZES)
def test_the_button_and_the_bets_are_on_the_felt(size):
    felt = push_fold_felt(Table((10, 20, 30, 8, 12, 15)), (5, (3,)), (0, 5))
    drawn = "\n".join(line.plain for line in felt_lines(DARK, felt, *size))
    assert all(words in drawn for words in (" D ", "● 8", "● 0.5", "● 1", "Pot 9.5 bb · 7 to call")), drawn


def test_cards_that_are_shown_take_the_place_of_the_last_action():
    felt = Felt([Seat("BB", "9", cards=(0, 5)), Seat("SB", "9", action="check", cards=(51, 47))], "Pot 2 bb")
    assert re.sub("[▄▀·]", "", felt_lines(DARK, felt, 52, 14)[1].plain).split() == ["A♠", "K♠"]
