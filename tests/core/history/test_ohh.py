"""Open Hand History. A hand that is written and read again is compared with the one that went in."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.history.importing.splitting import pieces
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.ohh.writing import ohh_text
from pokertui.core.history.sites.readers import parse_hand
from tests.core.history.test_new_sites import BOMB, SPLASH, now_hand, now_log
from tests.core.history.test_sites import CASH, HANDS, NETS, read
from tests.played import any_hand
from tests.program import pokertui, pokertui_json

OHH = HANDS["ohh"]
CASHED_OUT = CASH.replace("Hero collected €3.75 from pot", "Hero cashed out the hand for €3.10 | Fee €0.03")
TWICE = HANDS["ggpoker"].replace("*** RIVER ***", "*** SECOND RIVER *** [5s]\n*** FIRST RIVER ***")
TEXTS = HANDS | {"cash": CASH, "cashed out": CASHED_OUT, "bomb": BOMB, "splash": SPLASH, "twice": TWICE}
TEXTS["pokernow"] = now_log(now_hand(1))


def essence(hand):
    players = [(each.name, each.stack, each.cards, each.ante, each.dead, each.blind) for each in hand.players]
    game = (hand.site, hand.hand_id, hand.time, hand.tournament, hand.currency, hand.big_blind, hand.positions)
    return game, players, hand.hero, [move[:4] for move in hand.moves], hand.boards, replay(hand)


def check_round_trip(hand):
    """Also with the standard's fields alone, which is all that another tracker reads."""
    whole = json.loads(text := ohh_text(hand))
    del whole["ohh"]["pokertui"]
    assert parse_hand("ohh", text).moves == hand.moves
    assert essence(parse_hand("ohh", text)) == essence(parse_hand("ohh", json.dumps(whole))) == essence(hand)


@pytest.mark.parametrize("name", TEXTS)
def test_a_round_trip_keeps_a_hand_of_each_kind(name):
    check_round_trip(read(TEXTS[name])[0])


@given(st.integers(0, 10**6), st.integers(2, 10))
def test_a_round_trip_keeps_any_dealt_hand(number, seats):
    check_round_trip(read(any_hand(number, seats))[0])


def test_the_command_writes_what_imports_as_the_same_hands(tmp_path, monkeypatch):
    for name, text in TEXTS.items():
        (tmp_path / f"{name}.in").write_text(text)
    pokertui("import", *tmp_path.glob("*.in"))
    before = pokertui_json("hands")
    for _ in range(2):  # it replaces its own export
        pokertui("hands", "--out", out := tmp_path / "all.ohh")
    assert pokertui_json("import", out)["duplicates"] == len(before)
    monkeypatch.setenv("POKERTUI_HOME", str(tmp_path / "other"))
    pokertui("import", out)
    assert pokertui_json("hands") == before
    out.write_text(OHH)
    assert "left alone" in pokertui("hands", "--out", out, status=2).stderr


@pytest.mark.parametrize("form", ["{0}\n\n{0}", "[{0},{0}]", "{0}{0}"])
def test_hands_may_follow_each_other_or_be_in_a_list(form):
    found = pieces(io.BytesIO(form.format(OHH).encode()))
    assert [replay(parse_hand(each.site, each.text)).net[0] for each in found] == [212500] * 2


def test_a_raise_may_give_its_total():
    raised = (
        '3, "action": "Call", "amount": 775}',
        '3, "action": "Raise", "amount": 1950}, {"player_id": 1, "action": "Call", "amount": 975}',
    )
    hand, nets = read(OHH, *raised, '"amount": 2000', '"amount": 1025', '"amount": 1500', '"amount": 525')
    assert (nets, hand.moves[3].amount) == (NETS, 175000)


@pytest.mark.parametrize(
    ("name", "site", "number"),
    [("PokerStars.fr", "pokerstars", "501"), ("Pacific Poker", "888", "501"), ("Home Club", "ohh", "homeclub-501")],
)
def test_a_hand_keeps_its_site(name, site, number):
    hand, _ = read(OHH, '"site_name": ""', f'"site_name": "{name}"')
    assert (hand.site, hand.hand_id) == (site, number)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"Holdem"', '"Omaha"', "it is 'NL Omaha'"),
        ('"amount": 1500', '"amount": NaN', "fields are wrong"),
        ('"amount": 1500', '"amount": -1500', "negative"),
        ('"player_id": 2, "action": "Fold"', '"player_id": 9, "action": "Fold"', "no player has the id 9"),
        ('"pots": [', '"pots": ' + "[" * 50_000, "too deep|broken"),
        ('"pots": [', '"pots" [', "broken at its line"),
        ('"pots": [', '"pokertui": {"version": 2, "first_to_act": [0, 0], "players": []}, "pots": [', "newer"),
    ],
    ids=range(7),
)
def test_what_is_wrong_is_named(old, new, reason):
    with pytest.raises(PokerError, match=reason):
        read(OHH, old, new)


def test_a_name_cannot_hold_what_a_terminal_obeys():
    assert read(OHH, '"Ann"', r'"A\u001b[2J\n\ud800n"')[0].players[0].name == "A?[2J ?n"


def test_the_pot_settles_whether_a_raise_that_is_folded_to_gave_its_total():
    values = json.loads(OHH)["ohh"] | {"tournament_info": None}
    steps = [(2, "Post SB", 100), (3, "Post BB", 200), (2, "Raise", 600), (3, "Raise", 2000), (2, "Fold", 0)]
    actions = [{"player_id": at, "action": name, "amount": amount} for at, name, amount in steps]
    values["rounds"] = [{"street": "Preflop", "actions": actions}]
    for each in (600, 700):
        values["pots"] = [{"amount": 2 * each, "player_wins": [{"player_id": 3, "win_amount": 2 * each}]}]
        assert read(json.dumps({"ohh": values}))[1] == [-each, each]
