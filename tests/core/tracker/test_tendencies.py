"""Profiles from played hands, whose counts are worked out beside them."""

import pytest

from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.tracker.tendencies import chances_in
from tests.dealer import dealt
from tests.games import small
from tests.program import pokertui, pokertui_json

BTN, BB = 3, 5
OPEN = "f f f 2.5 f c"  # the pot is 5.5


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (f"{OPEN} / x 2 f", "BB 3 -donk, BTN 3 cbet, BB 3 fold_to_bet, BB 3 fold_to_small_bet, BB 3 -check_raise"),
        (
            f"{OPEN} / x x / 3 9 f",
            "BB 3 -donk, BTN 3 -cbet, BB 4 stab, BTN 4 -fold_to_bet, BTN 4 -fold_to_medium_bet, BTN 4 raise, "
            "BB 4 fold_to_raise",
        ),
        (
            f"{OPEN} / 5 c / x a f",
            "BB 3 donk, BTN 3 -fold_to_bet, BTN 3 -fold_to_large_bet, BTN 3 -raise, BB 4 -cbet, BTN 4 stab, "
            "BB 4 fold_to_bet, BB 4 fold_to_large_bet",
        ),
        (
            "f f f c f x / x x / x x / x x",
            ", ".join(f"{who} {street} -stab" for street in (3, 4, 5) for who in ("BB", "BTN")),
        ),
        ("f f f 2.5 c c / x x 2 f f", ""),
    ],
)
def test_each_chance_of_a_heads_up_hand(script, expected):
    hand = parse_hand("pokerstars", dealt(1, [100] * 6, BTN, script))
    found = (
        f"{hand.positions[each.player]} {each.street} {'' if each.is_taken else '-'}{each.name}"
        for each in chances_in(hand)
    )
    assert ", ".join(found) == expected


def test_a_profile_is_built_saved_and_solved_against(tmp_path):
    names = ["A", "B", "C", "Hero", "D", "Folder"]
    scripts = [f"{OPEN} / x 2 f"] * 30 + [f"{OPEN} / x 2 c / x x / x x"] * 10
    (tmp_path / "a.txt").write_text(
        "".join(dealt(at, [100] * 6, BTN, each, names=names) for at, each in enumerate(scripts))
    )
    import_hands([tmp_path / "a.txt"])
    (built,) = pokertui_json("profiles", "Mine", "--player", "Folder").values()
    assert built["flop"] == {"donk": 0, "fold_to_bet": 0.75, "fold_to_small_bet": 0.75, "check_raise": 0}
    assert (built["samples"]["flop"]["fold_to_bet"], built["samples"]["turn"], "turn" in built) == (
        40,
        {"donk": 10},
        False,
    )
    assert pokertui_json("profiles", "--pool") == {"the pool": built}
    assert "75% of 40" in pokertui("profiles", "mine").stdout
    assert small(profiles={"oop": "mine"}).profiles[0].tendencies[3, "fold_to_bet"] == 0.75
    assert "too few" in pokertui("profiles", "--player", "A", status=2).stderr
    assert "no hand has" in pokertui("profiles", "--player", "folder", status=2).stderr
    pokertui("profiles", "mine", "--remove")
    assert list(pokertui_json("profiles")) == ["calling station", "nit", "maniac"]
