"""Real files, if POKERTUI_CORPUS names a folder of them with an expected.json."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest

from pokertui.core.history.replay import replay
from pokertui.core.history.sites.ohh.writing import ohh_text
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.store.hands import every_hand, load_hand
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.review.export import report_values
from pokertui.core.review.leaks import report_of
from tests.core.history.test_ohh import essence
from tests.program import pokertui_json

FOLDER = Path(os.environ.get("POKERTUI_CORPUS", ""))
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8")) if FOLDER.name else {}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_gives_its_expected_values(name):
    expected, found, hands = EXPECTED[name], pokertui_json("import", FOLDER / name), pokertui_json("hands")
    assert (found["imported"] + found["duplicates"], found["duplicates"]) == (
        expected["hands"],
        expected.get("duplicate_hands", 0),
    )
    assert sum(bool(each["hero_cards"]) for each in hands) == expected.get("hero_hands", 0)
    if not hands:
        assert found["summaries"] if "summary" in name else found["skipped"]
        return
    assert (len(found["skipped"]), hands[0]["site"]) == (expected.get("incomplete_hands", 0), expected["site"])
    assert {key: hands[0][key] for key in expected["first_hand"]} == expected["first_hand"]
    if stats := expected.get("hero_stats"):
        counts = report_values(report_of(Scope()))["counts"]
        assert [counts[key] for key in ("vpip", "pfr", "first_in", "first_in_short")] == list(stats.values())


@pytest.mark.parametrize("name", [name for name, each in EXPECTED.items() if "hero_stats" in each])
def test_each_stack_in_the_next_hand_is_the_result_of_this_one(name):
    pokertui_json("import", FOLDER / name)
    compared = 0
    for (hand, text), (following, _) in pairwise(load_hand(OWN, each) for each in every_hand(Scope())):
        stacks = {each.name: each.stack for each in following.players}
        for player, net in zip(hand.players, replay(hand).net, strict=True):
            if player.name in stacks and stacks[player.name] != player.stack + net:
                bought = stacks[player.name] - player.stack - net
                assert "re-buys" in (FOLDER / name).read_text("utf-8"), text
                assert bought in (30000, 50000, 60000), text  # one rebuy, an add-on, or two rebuys
            compared += player.name in stacks
    assert compared > 100


@pytest.mark.parametrize("name", EXPECTED)
def test_open_hand_history_keeps_every_real_hand(name):
    pokertui_json("import", FOLDER / name)
    hands = [load_hand(OWN, each)[0] for each in every_hand(Scope())]
    assert [essence(parse_hand("ohh", ohh_text(hand))) for hand in hands] == list(map(essence, hands))
