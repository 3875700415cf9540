"""`pokertui range` and `pokertui equity`."""

import pytest

from pokertui.core.ranges import parse_range
from tests.program import pokertui, pokertui_json

EXAMPLE = "range", "4s 5s 7c", "AA-JJ,87-4s,AK-Ts,KQ-J"
COUNTED = {
    "straight": 4, "pair": 33, "pocket_pair": 24, "premium_pocket": 18, "top_pair": 3, "ace_high": 16,
    "over_cards": 48, "premium_overs": 24, "flush_draw": 7, "gutshot": 9, "oesd": 0, "combo_draw": 1,
    "pair_plus_gutshot": 9, "draws": 15,
}  # fmt: skip


def test_a_range_that_was_counted_by_its_combos():
    found = pokertui_json(*EXAMPLE)
    assert {name: found[name]["combos"] for name in COUNTED} == COUNTED
    assert {name: found[name]["percent"] for name in COUNTED} == {name: each / 85 for name, each in COUNTED.items()}
    assert (found["top_pair"]["percent_of_group"], found["flush_draw"]["percent_of_group"]) == (3 / 33, 7 / 15)
    assert (found["straight"]["hands"], found["straight"]["handRange"]) == (["86ss", "86hh", "86dd", "86cc"], "86s")
    assert all(parse_range(each["handRange"]).weights.sum() == each["combos"] for each in found.values())


def test_weights_and_dead_cards_count():
    found = pokertui_json("range", "Ks7d2c", "AA:0.5,KQs", "--dead", "Ah Qd", "--ladder")
    assert (found["overpair"]["combos"], found["top_pair"]["combos"], found["top_pair"]["percent"]) == (1.5, 2, 2 / 3.5)
    assert found["backdoor_flush_draw"]["handRange"] == "KcQc"


def test_the_page_has_bars_on_a_terminal_and_whole_lines_in_a_pipe(monkeypatch):
    assert "85 combos" in (plain := pokertui(*EXAMPLE).stdout)
    assert ("█" in plain, "…" in plain, "pair_plus_gutshot" in plain) == (False, False, True)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    assert "█" in (drawn := pokertui(*EXAMPLE, "--ladder").stdout)
    assert "pair_plus_gutshot" not in drawn


def test_equity_says_how_it_was_found():
    assert pokertui_json("equity", "AsAh", "KsKh", "--board", "Kd 7c 2d 3h")["equity"] == pytest.approx(
        [2 / 44, 42 / 44]
    )
    assert "[exact]" in pokertui("equity", "AA", "KK").stdout
    assert "[sampled: 1,000 deals" in pokertui("equity", "AA", "KK", "QQ", "--samples", 1000).stdout
    assert pokertui_json("equity", "AA", "KK", "--dead", "2c", "--samples", 1000)["exact"] is False


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["range", "Ks7d2c", "QQ+,AKs:50"], "'AKs:50' at character 5: a weight runs from 0 to 1. Did you mean AKs:50%"),
        (["range", "AsAhAd", "AA"], "left empty: every hand in it is blocked by the board As Ah Ad"),
        (["range", "Ks7d", "AA"], "the board: a board has 3 to 5 cards"),
        (["equity", "AA", "AK0"], "range 2: 'AK0' at character 1: not a hand. Did you mean AKo?"),
    ],
)
def test_a_mistake_is_pointed_at(words, message):
    assert message in pokertui(*words, status=2).stderr
