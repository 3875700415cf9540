"""The drawn table."""

from collections import Counter

import pytest

from pokertui.core.pushfold.table import Table
from pokertui.core.tournament.tournament import Bounties
from pokertui.screens.text.palette import DARK
from pokertui.screens.widgets.felt import felt_lines, push_fold_seats


@pytest.mark.parametrize("size", [(52, 13), (52, 14), (80, 27)])  # the trainer's, at 80x24 and at 120x40
@pytest.mark.parametrize("seats", range(2, 11))
def test_no_chair_hides_another_chairs_words(seats, size):
    table = Table((12.5,) * seats, bb_ante=1, payouts=(70, 30), bounties=Bounties((9,) * seats))
    for hero in range(seats):
        chairs, middle = push_fold_seats(DARK, table, (hero, tuple(range(hero))[-2:]), (0, 5))
        drawn = "\n".join(line.plain for line in felt_lines(DARK, chairs, middle, *size))
        wanted = Counter(line.plain.strip() for lines in [*chairs, middle] for line in lines)
        assert all(drawn.count(words) >= times for words, times in wanted.items()), drawn
