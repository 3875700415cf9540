"""What is particular to CoinPoker, Betclic, PokerNow and PokerStars' languages. Results are worked out beside each."""

import csv
import io
import random

import pytest

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError
from pokertui.core.history.facts import facts_of
from pokertui.core.history.importing import splitting
from pokertui.core.history.importing.splitting import BrokenFileError, pieces
from pokertui.core.history.player_stats import HandStats
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import parse_hand
from tests.core.history.test_sites import HANDS, NETS, mutated, read
from tests.program import pokertui, pokertui_json

COIN = """CoinPoker Hand #7: NLH{kind} (₮0.05/₮0.10) 2024/03/09 21:05:07 CET
Table '12' 6-max Seat #1 is the button
Seat 1: a1 (₮10 in chips)
Seat 2: b2 (₮2 in chips)
Seat 3: Hero (₮10 in chips)
{play}
*** SUMMARY ***
"""
SPLASH = COIN.format(
    kind="",
    play="""SPLASH dropped ₮1
b2: posts small blind ₮0.05
Hero: posts big blind ₮0.10
*** HOLE CARDS ***
Dealt to Hero [Kh Kd]
a1: ALLIN ₮10
b2: ALLIN ₮1.95
Hero: ALLIN ₮9.90
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [3h]
*** RIVER *** [2c 7d 9s 3h] [4s]
a1: shows [Qh Qd]
b2: shows [Ah Ad]
b2 collected ₮5.70 from pot
Hero collected ₮15.50 from pot""",
)
BOMB = COIN.format(
    kind=" BombPot",
    play="""a1: posts ante ₮0.50
b2: posts ante ₮0.50
Hero: posts ante ₮0.50
*** HOLE CARDS ***
Dealt to Hero [Kh Kd]
*** FIRST FLOP *** [2c 7d 9s]
*** SECOND FLOP *** [3c 8d Ts]
b2: checks
Hero: bets ₮1
a1: folds
b2: folds
Hero: RETURN ₮1
Hero collected ₮0.70 from pot
Hero collected ₮0.70 from pot""",
)


@pytest.mark.parametrize("changes", [(), ("ALLIN ₮1.95", "ALLIN ₮2"), ("₮5.70", "₮6.70", "₮15.50", "₮15.50")])
def test_a_splash_goes_to_the_winner_of_the_main_pot(changes):
    hand, nets = read(SPLASH, *changes)
    assert (nets, hand.currency) == ([-10, 4.7, 5.5], "USDT")


def test_a_bomb_pot_has_two_boards_and_no_chance_to_enter_the_pot():
    hand, nets = read(BOMB)
    facts = facts_of(hand, result := replay(hand), HandStats(hand, result))
    assert (nets, hand.positions) == ([-0.5, -0.5, 0.9], ("BTN", "SB", "BB"))
    assert list(map(card_names, hand.boards)) == ["2c 7d 9s", "3c 8d Ts"]
    assert (facts.vpip, facts.pfr, facts.line) == (None, None, "/B")


def test_bomb_pots_and_splashes_are_not_graded_as_if_they_were_ordinary(tmp_path):
    (file := tmp_path / "hands.txt").write_text(BOMB + SPLASH.replace("#7", "#8"))
    pokertui("import", file)
    assert pokertui_json("review")["not_graded"] == {"unusual": 2}


def test_betclic_gives_the_buy_in_and_the_finish():
    hand, _ = read(HANDS["betclic"], "Di finished 4th", "Di finished 2nd and wins 7.50 EUR")
    assert (hand.cost, hand.currency, hand.players[3].place, hand.players[3].prize) == (500, "EUR", 2, 750)


@pytest.mark.parametrize(("pot", "side"), [("6625", "3400"), ("6125", "2900")])
def test_a_betclic_cash_pot_shows_whether_it_has_the_uncalled_bet(pot, side):
    changes = ("Mode: Tournament", "Mode: Cash Game", "6625", pot, "of 3500", f"of {side}")
    assert read(HANDS["betclic"], *changes)[1][1] == 400


PORTUGUESE = {
    "PokerStars Hand #501: Tournament": "Mão PokerStars #501: Torneio",
    "Table '77 1' 6-max Seat #2 is the button": "Mesa '77 1' 6-max Lugar #2 é o botão",
    **{"Seat ": "Lugar ", "in chips": "em fichas", "posts the ante": "coloca ante", "posts ": "paga o "},
    **{"HOLE CARDS": "CARTAS DA MÃO", "Dealt to Hero": "Hero recebe", "raises 775 to": "aumenta 775 para"},
    **{"and is all-in": "e está all-in", "calls": "iguala", "folds": "desiste", "checks": "passa", "bets": "aposta"},
    "Uncalled bet (500) returned to": "Aposta não-igualada (500) voltou para",
    **{"shows": "mostra", "collected": "recebeu", "from side pot": "do pote secundário", "from main pot": "do pote"},
    **{"SUMMARY": "SUMÁRIO", "Total pot": "Total pote", "Rake": "comissão"},
}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("ann", ["Ann", "iguala 5", "X: desiste"])
def test_pokerstars_in_portuguese(encoding, ann):
    hand, nets = read(HANDS["pokerstars"], *sum(PORTUGUESE.items(), ()), "Ann", ann, encoding=encoding)
    assert (nets, hand.tournament, hand.hero, hand.players[0].name, hand.cost) == (NETS, "77", 1, ann, 1100)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_pokerstars_with_a_french_header(encoding):
    changes = ["PokerStars Hand #501: Tournament #", "Main PokerStars n°501\xa0: Tournoi n°"]
    changes += [each for name in ("Ann", "Hero", "Cy", "Di") for each in (f"\n{name}: ", f"\n{name}\xa0: ")]
    hand, nets = read(HANDS["pokerstars"], *changes, encoding=encoding)
    assert (nets, hand.hand_id, hand.tournament, hand.hero) == (NETS, "501", "77", 1)


def now_hand(number, own="A♥, A♦", shows=True):
    """Di posts a missed small blind, which is dead. Ann wins 10 + 20 + 60 + 2 * 100 from the other three."""
    ann, bo, cy, di = (f'"{name} @ {name.upper()}1"' for name in ("Ann", "Bo", "Cy", "Di"))
    return [
        f"-- starting hand #{number}  (No Limit Texas Hold'em) (dealer: {ann}) --",
        f"Player stacks: #1 {ann} (1000) | #2 {bo} (500) | #5 {cy} (160) | #9 {di} (900)",
        *[f"Your hand is {own}"] * bool(own),
        *(f"{bo} posts a small blind of 10", f"{cy} posts a big blind of 20"),
        *(f"{di} posts a missing small blind of 10", f"{di} posts a missed big blind of 20"),
        *(f"{di} checks", f"{ann} raises to 60", f"{bo} folds", f"{cy} calls 60", f"{di} folds"),
        *("Flop:  [10♣, 7♥, 2♠]", f"{cy} checks", f"{ann} bets 300", f"{cy} calls 100 and go all in"),
        *(f"Uncalled bet of 200 returned to {ann}", "Turn: 10♣, 7♥, 2♠ [4♦]", "River: 10♣, 7♥, 2♠, 4♦ [K♣]"),
        *(f"{cy} shows a 8♠, 7♠.", f"{ann} collected 360 from pot with Pair", f"-- ending hand #{number} --"),
        *[f"{ann} shows a A♥, A♦."] * shows,
    ]


NOW_NETS = [-30, 200, -10, -160]  # from Di, who is first after the big blind


def now_log(*hands, newest_first=True, delimiter=",", order="{}"):
    entries = ["The admin approved a player.", *(entry for hand in hands for entry in hand)]
    rows = [
        [each, f"2024-03-09T21:{at // 60:02}:{at % 60:02}.000Z", order.format(10**14 + at)]
        for at, each in enumerate(entries)
    ]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        [["entry", "at", "order"], *rows[:: -1 if newest_first else 1]]
    )
    return text.getvalue()


def now_read(log, hero=""):
    hands = [parse_hand(each.site, each.text, hero) for each in pieces(io.BytesIO(log.encode()))]
    return hands, [[net / 100 for net in replay(hand).net] for hand in hands]


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize(("delimiter", "order"), [(",", "{}"), (";", "{:.4E}"), ("\t", "")])
def test_a_pokernow_log_as_a_spreadsheet_may_have_saved_it(newest_first, delimiter, order):
    log = now_log(now_hand(1, shows=False), now_hand(2), newest_first=newest_first, delimiter=delimiter, order=order)
    hands, nets = now_read(f"Friday's game\n\n{log}")
    assert nets == [NOW_NETS] * 2
    assert [(hand.hero, card_names(hand.players[1].cards)) for hand in hands] == [(1, "Ah Ad")] * 2
    assert [hand.time for hand in hands] == ["2024-03-09 21:00:01", "2024-03-09 21:00:23"]


def test_the_columns_of_a_log_may_be_in_any_order():
    csv.writer(text := io.StringIO()).writerows(row[::-1] for row in csv.reader(io.StringIO(now_log(now_hand(1)))))
    assert now_read(text.getvalue())[1] == [NOW_NETS]


def test_the_owners_cards_are_never_given_to_another_hero():
    (hand, _), _ = now_read(now_log(now_hand(1, shows=False), now_hand(2)), "Bo")
    assert (hand.players[hand.hero].name, hand.players[hand.hero].cards) == ("Bo", ())


def test_a_log_that_does_not_show_its_owner_takes_a_known_name_or_the_given_one(tmp_path):
    def heroes():
        return [(each["hero"], each["hero_cards"]) for each in pokertui_json("hands")]

    (file := tmp_path / "log.csv").write_text(now_log(now_hand(1, shows=False)))
    assert "no hero" in pokertui("import", file).stderr
    pokertui("import", file, "--hero", "Ann")
    file.write_text(now_log(now_hand(2, shows=False)))
    assert "taken to be 'Ann', as in your other hands" in pokertui("import", file).stderr
    assert heroes() == [("Ann", ["Ah", "Ad"])] * 2


def test_a_log_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(splitting, "MAX_LOG_LENGTH", 1 << 20)
    with pytest.raises(BrokenFileError, match="1 million characters allowed for a PokerNow log"):
        now_read(now_log(now_hand(1)) + "x,y,z\n" * 200_000)


def test_a_mutated_log_is_read_soundly_or_skipped():
    chance, log, same = random.Random(0), now_log(now_hand(1)), 0
    for _ in range(400):
        try:
            for piece in pieces(io.BytesIO(mutated(log, chance))):
                hand = parse_hand(piece.site, piece.text)
                nets = replay(hand).net
                assert all(net >= -each.stack for net, each in zip(nets, hand.players, strict=True))
                same += [net / 100 for net in nets] == NOW_NETS
        except PokerError:
            pass
    assert 10 <= same <= 300


@pytest.mark.parametrize(
    ("name", "line"),
    [("ignition", "UTG : All-in(raise) 975 to 975\n"), ("ignition", "Call 975\n"), ("pokerstars", "Cy: folds\n")],
)
def test_an_action_that_is_written_several_times_is_read_once(name, line):
    line = next(each for each in HANDS[name].splitlines(keepends=True) if each.endswith(line))
    assert read(HANDS[name], line, line * 3)[1] == NETS


TWO_DEALT = HANDS["pokerstars"].replace("Dealt to Hero", "Dealt to Ann [Kh Kd]\nDealt to Hero").replace("#501", "#500")


@pytest.mark.parametrize(
    ("before", "beside", "hero", "why"),
    [
        ("", "", "Ann", "who is dealt to first"),
        ("", HANDS["pokerstars"], "Hero", "as in the file's other hands"),
        (HANDS["ggpoker"], "", "Hero", "as in your other hands"),
    ],
    ids=["alone", "file", "store"],
)
def test_the_hero_of_a_hand_that_shows_two_players_cards(tmp_path, before, beside, hero, why):
    (file := tmp_path / "hands.txt").write_text(before)
    pokertui("import", file)
    file.write_text(TWO_DEALT + beside)
    assert f"taken to be '{hero}', {why}" in pokertui("import", file).stderr
    assert [each["hero"] for each in pokertui_json("hands") if each["hand_id"] == "500"] == [hero]


def test_a_skip_names_the_encoding_and_an_unknown_file_the_known_formats(tmp_path):
    cash = (SPLASH + "\n\n" + BOMB).encode()
    (tmp_path / "a.txt").write_bytes(cash.replace(b"SPLASH", b"\xe9\nSPLASH"))
    (tmp_path / "b.txt").write_text("Some Poker Room, game 12\nSeat 1: Ann")
    found = pokertui_json("import", tmp_path / "a.txt", tmp_path / "b.txt")
    stray, unknown = (each["reason"] for each in found["skipped"])
    assert found["imported"] == 1
    assert stray.endswith("It is not UTF-8, and was read as Windows-1252")
    assert unknown.startswith("its format is not known. The known ones are PokerStars, GGPoker")


def test_a_pokernow_bounty_is_paid_beside_the_pot():
    hand = now_hand(1)
    hand.insert(-2, '"Bo @ BO1" paid 40 for the 7-2 bounty to "Ann @ ANN1"')
    assert now_read(now_log(hand))[1] == [[-30, 240, -50, -160]]


def test_an_older_log_shows_the_winners_cards_beside_the_win():
    hand = now_hand(1, shows=False)
    hand[-2] = '"Ann @ ANN1" wins 360 with Pair, A\'s (hand: A♥, A♦)'
    (found,), nets = now_read(now_log(hand))
    assert (found.hero, card_names(found.players[1].cards), nets) == (1, "Ah Ad", [NOW_NETS])


def test_a_pokernow_bomb_pot_has_the_games_big_blind():
    bomb = [
        *now_hand(2)[:2],
        *(f'"{name} @ {name.upper()}1" posts a bet of 100 (bomb pot bet)' for name in ("Ann", "Bo")),
    ]
    bomb += ["Flop: [2♣, 3♣, 9♦]", '"Bo @ BO1" folds', '"Ann @ ANN1" collected 200 from pot', "-- ending hand #2 --"]
    (_, found), _ = now_read(now_log(now_hand(1), bomb))
    assert (found.is_bomb_pot, found.big_blind) == (True, 2000)
