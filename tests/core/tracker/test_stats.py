"""Each statistic, on hands whose counts are worked out beside them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.player_stats import FLAGS, WSD, HandStats
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.store import columns
from pokertui.core.history.store.hands import every_hand
from pokertui.core.history.store.notes import set_note, set_tags
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.review.selection import select
from pokertui.core.tracker.listing import Listing
from pokertui.core.tracker.opponents import Seats
from tests.dealer import cash_hand, dealt, tournament_hand
from tests.program import pokertui, pokertui_json

DEEP, BOARD = [100] * 6, "Ks 8d 3h 2c 9s"
UTG, HJ, CO, BTN, SB, BB = range(6)


def flags(script, seat, stacks=DEEP, holes=None):
    """Those that it had the chance of, with a minus before each that it did not take. The first three always are."""
    hand = parse_hand("pokerstars", dealt(1, stacks, seat, script, holes, BOARD))
    stats = HandStats(hand, replay(hand))
    found = {name: stats.flag(seat, 1 << at) for at, name in enumerate(FLAGS)}
    always = ("vpip", "pfr", "showdown")
    return {
        name if taken else f"-{name}"
        for name, taken in found.items()
        if taken or (taken is False and name not in always)
    }


@pytest.mark.parametrize(
    ("script", "seat", "expected"),
    [
        ("f", UTG, "-raise_first_in -open_limp"),
        ("f f f 2.5", BTN, "vpip pfr raise_first_in -open_limp steal"),
        ("f f f f f", BB, ""),
        ("c 4", HJ, "vpip pfr"),
        ("c 4 f f f f f", UTG, "vpip open_limp -raise_first_in -three_bet"),
        ("f f 2.5 f f f", BB, "-call_open -three_bet fold_to_steal"),
        ("f f 2.5 c f 12 f f", BB, "vpip pfr -call_open three_bet squeeze"),
        ("f f 2.5 c f 12 f f", CO, "vpip pfr raise_first_in -open_limp steal fold_to_three_bet -four_bet"),
        ("f f 2.5 c f 12 f f", BTN, "vpip call_open -three_bet -four_bet"),
        ("2.5 8 f f f f 20 f", UTG, "vpip pfr raise_first_in -open_limp -fold_to_three_bet four_bet"),
        ("2.5 8 f f f f 20 f", BB, "-four_bet"),
        ("a f f f f f", BB, "-call_open"),
    ],
)
def test_before_the_flop(script, seat, expected):
    assert flags(script, seat) == set(expected.split())


@pytest.mark.parametrize(
    ("script", "seat", "expected"),
    [
        ("x 2 f", UTG, "cbet_flop wwsf -wtsd"),
        ("x 2 f", BB, "fold_to_cbet_flop -check_raise_flop -wwsf -wtsd"),
        ("2 f", UTG, "-wwsf -wtsd"),
        ("x x / x 3 f", UTG, "-cbet_flop wwsf -wtsd"),
        ("x x / x 3 f", BB, "-check_raise_turn -wwsf -wtsd"),
        ("x 2 c / x 6 c / x x", UTG, "cbet_flop cbet_turn -cbet_river wwsf wtsd wsd showdown"),
        ("x 2 7 c / x 9 f", UTG, "cbet_flop wwsf -wtsd"),
        ("x 2 7 c / x 9 f", BB, "-fold_to_cbet_flop check_raise_flop -check_raise_turn -wwsf -wtsd"),
        ("x 2 c / x a c", BB, "-fold_to_cbet_flop -fold_to_cbet_turn -check_raise_flop -wwsf wtsd -wsd showdown"),
    ],
)
def test_after_the_flop(script, seat, expected):
    before = {"vpip", "pfr", "raise_first_in", "-open_limp"} if seat == UTG else {"vpip", "call_open", "-three_bet"}
    assert flags(f"2.5 f f f f c / {script}", seat, holes={UTG: "AhAd", BB: "7c6d"}) == before | set(expected.split())


def test_an_uncalled_bet_that_a_site_lists_as_a_win_is_none():
    text = dealt(1, [100, 50], 0, "a c", {0: "7c2d", 1: "AhAd"}, BOARD, tournament=7)
    text = text.replace("Uncalled bet (5000) returned to Hero", "Hero collected 5000 from pot")
    hand = parse_hand("pokerstars", text)
    assert [HandStats(hand, replay(hand)).flag(seat, WSD) for seat in (0, 1)] == [False, True]


def test_a_raise_before_the_player_is_no_continuation_bet_to_fold_to():
    assert "fold_to_cbet_flop" not in {name.lstrip("-") for name in flags("2.5 c f f f c / x 3 9 f f", BB)}


@given(st.integers(0, 10**6), st.sampled_from([cash_hand, tournament_hand]))
def test_nobody_does_what_it_had_no_chance_to(number, make):
    hand = parse_hand("pokerstars", make(number))
    stats = HandStats(hand, replay(hand))
    assert not any(taken & ~chances for taken, chances in zip(stats.taken, stats.chances, strict=True))


@pytest.fixture
def four_hands(tmp_path):
    """The hero wins 3 with no showdown, loses 100 all-in as the favourite, folds a big blind, and wins 1.5 in euros."""
    texts = [
        dealt(1, DEEP, UTG, "2.5 f f f f c / x 2 f", {UTG: "AhKh"}, BOARD, minutes=0),
        dealt(2, DEEP, UTG, "2.5 f f f f c / x 2 c / a c", {UTG: "AhAd", BB: "Kc9d"}, BOARD, minutes=20),
        dealt(3, DEEP, BB, "f f f 2.5 f f", {BB: "7h2d"}, minutes=51),
        dealt(4, DEEP, BTN, "f f f 2.5", {BTN: "QhQd"}, minutes=60, sign="€"),
    ]
    (tmp_path / "a.txt").write_text("".join(texts))
    import_hands([tmp_path / "a.txt"])


def test_the_command_adds_them_up_and_keeps_currencies_apart(four_hands):
    cash = pokertui_json("stats")["cash"]
    rates = {name: (rate["value"], rate["sample"]) for name, rate in cash["rates"].items()}
    assert (cash["hands"], rates["cbet_flop"], rates["wwsf"], rates["wtsd"], rates["wsd"]) == (
        4,
        (1, 2),
        (0.5, 2),
        (0.5, 2),
        (0, 1),
    )
    assert (rates["aggression"], rates["aggression_factor"], rates["squeeze"]) == ((2 / 3, 3), (2, 1), (None, 0))
    assert cash["positions"]["UTG"]["net_bb_per_100"] == {"value": -4850, "sample": 2}
    adjusted = 3 + (39 / 44 * 200.5 - 100) - 1 + 1.5  # two kings and three nines are left
    assert cash["winnings"]["bb"] == {
        "won": -96.5,
        "adjusted": round(adjusted, 2),
        "showdown": -100,
        "non_showdown": 3.5,
    }
    assert (cash["winnings"]["USD"]["won"], cash["winnings"]["EUR"]["won"]) == (-98, 1.5)
    assert [(each["hands"], each["seconds"], each["won"]) for each in cash["sessions"]] == [
        (2, 540, {"USD": -1, "EUR": 1.5}),
        (2, 1200, {"USD": -97}),
    ]
    assert [(each["currency"], each["hands"]) for each in cash["stakes"]] == [("USD", 3), ("EUR", 1)]
    for name, rate in pokertui_json("leaks")["rates"]["cash"]["all"].items():
        assert cash["rates"][name] == pytest.approx(rate)


def test_an_opponent_and_the_pool(four_hands):
    blind = pokertui_json("stats", "--player", "Player 5")["cash"]
    assert (blind["hands"], blind["rates"]["fold_to_cbet_flop"]) == (3, {"value": 0.5, "sample": 2})
    pool = pokertui_json("stats", "--pool")["cash"]
    assert (pool["hands"], pool["rates"]["vpip"]["value"]) == (20, 3 / 20)
    assert pool["rates"]["net_bb_per_100"]["value"] == pytest.approx(100 * 96.5 / 20)
    met = {each.name: len(each.hands) for each in Seats(select(Scope())).most_met()}
    assert met == {"Player 0": 2, "Player 1": 4, "Player 2": 4, "Player 3": 3, "Player 4": 4, "Player 5": 3}
    assert "Letter case counts" in pokertui("stats", "--player", "player 5").output


@pytest.mark.parametrize(
    ("flag", "value", "expected"),
    [
        ("--position", "button", [4]),
        ("--pot", "SRP", [1, 2, 3, 4]),
        ("--pot", "3 bet", []),
        ("--street", "Flop", [1, 2]),
        ("--street", "showdown", [2]),
        ("--cards", "QQ+", [2, 4]),
        ("--stake", "€0,50/€1", [4]),
        ("--stake", "NL100", [1, 2, 3, 4]),
        ("--result", "lost", [2, 3]),
        ("--game", "tournament", []),
        ("--tag", "#Cooler", [2]),
        ("--tag", "x'--", []),
    ],
)
def test_filters(four_hands, flag, value, expected):
    set_tags(OWN, 2, ("cooler", "river"))
    assert [int(each["hand_id"]) - 10_000 for each in pokertui_json("hands", flag, value)] == expected
    assert pokertui_json("stats", flag, value)["cash"]["hands"] == len(expected)


@pytest.mark.parametrize(
    ("flag", "value"), [("--pot", "big"), ("--stake", "high"), ("--cards", "ZZ"), ("--buy-in", "1-2-3")]
)
def test_a_bad_filter_is_named(flag, value):
    assert flag in pokertui("stats", flag, value, status=2).output


def test_the_list_sorts_and_keeps_notes_when_hands_are_read_again(four_hands):
    set_note(OWN, 3, "too tight?")
    pokertui("import", "--again")
    orders = {"time": [4, 3, 2, 1], "result": [1, 4, 3, 2], "cards": [2, 4, 1, 3], "position": [3, 4, 2, 1]}
    for sort, expected in (orders | {"line": [2, 1, 4, 3], "board": [2, 1, 4, 3]}).items():
        assert [row.id for row in Listing(select(Scope()), sort)] == expected, sort
    rows = Listing(select(Scope()), descending=False)
    assert [(row.facts.line, row.note) for row in rows] == [("R/B", ""), ("R/B/C", ""), ("F", "too tight?"), ("R", "")]


def test_the_columns_follow_the_rows_through_every_import(tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "BLOCK", 16)
    for count in (10, 70, 71):
        (tmp_path / "a.txt").write_text("".join(map(cash_hand, range(count))))
        import_hands([tmp_path / "a.txt"], "Player 7" if count == 71 else "")
        hands = select(Scope()).hands
        assert hands[["id", "net"]].tolist() == [(each.id, each.facts.net) for each in every_hand(Scope())]
        assert len(hands) == count
