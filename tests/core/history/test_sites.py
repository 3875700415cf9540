"""The files in hands/ are one hand, in each site's format. Its result is worked out by hand below."""

import io
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError
from pokertui.core.history.facts import facts_of
from pokertui.core.history.frames import frames_of
from pokertui.core.history.importing.splitting import pieces
from pokertui.core.history.parsing.notation import amount, cards_of, time_in
from pokertui.core.history.player_stats import SEAT, HandStats
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import parse_hand
from tests.played import any_hand

HANDS = {path.stem: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "hands").iterdir())}
CASH = (Path(__file__).parent / "cash.txt").read_text("utf-8")
# The main pot is three stacks of 1,000 and the small blind's 125. The side pot is twice 1,500.
NETS = [3125 - 1000, 3000 - 2500, -125, -2500]


def read(text, *changes, encoding="utf-8"):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (piece,) = pieces(io.BytesIO(text.encode(encoding)))
    hand = parse_hand(piece.site, piece.text, "Hero" * (piece.site == "phh"))
    return hand, [net / 100 for net in replay(hand).net]


@pytest.mark.parametrize("name", HANDS)
@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (str, "utf-8"),
        (str, "utf-8-sig"),
        (lambda text: text.replace("\n", "\r\n"), "utf-16"),
        (str, "utf-16-le"),
        (
            lambda text: text.replace(" ", "\xa0").replace("<game\xa0", "<game ").replace("variant\xa0", "variant "),
            "utf-8",
        ),
        (lambda text: "\n\n" + text.replace("\n", " \n\n  "), "cp1252"),
    ],
)
def test_every_site_gives_the_same_hand(name, change, encoding):
    hand, nets = read(change(HANDS[name]), encoding=encoding)
    assert (hand.site, nets, hand.time) == (name.removesuffix("-old"), NETS, "2024-03-09 21:05:07")
    assert (hand.small_blind, hand.big_blind, hand.ante, hand.hero) == (10000, 20000, 2500, 1)
    assert (hand.positions, hand.has_bounties) == (("CO", "BTN", "SB", "BB"), False)
    assert hand.tournament == "77" or name == "wpn-old"
    assert [card_names(each.cards) for each in hand.players] == ["Kh Kd", "Ah Ad", "", "Qc Qd"]
    assert card_names(hand.board) == "Ks 7d 2c Th 4s"
    assert [move.verb for move in hand.moves] == ["raise", "call", "fold", "call", "check", "bet", "call"]
    assert [(pot.amount, pot.players) for pot in replay(hand).pots] == [(312500, [0, 1, 3]), (300000, [1, 3])]


@pytest.mark.parametrize("name", sorted(HANDS.keys() - {"phh"}))
def test_letter_case_changes_nothing(name):
    assert read(HANDS[name].upper())[1] == read(HANDS[name].lower())[1] == NETS


@pytest.mark.parametrize(
    "name", ["pokerstars", "ggpoker", "winamax", "wpn", "wpn-old", "888", "partypoker", "coinpoker", "ohh"]
)
@pytest.mark.parametrize(
    "ann", ["Hero calls", "Hero: folds", "x (5 in chips)", "[a] :b", "Seat 3", "Dealt to Cy", "Zoë 10", "=1+1", "Cy.2"]
)
def test_a_name_may_hold_anything(name, ann):
    hand, nets = read(HANDS[name], "Ann", ann)
    assert (hand.players[0].name, nets) == (ann, NETS)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("1,500", 1500), ("1.500 $", 1500), ("25 000", 25000), ("1'250", 1250), ("0,05€", 0.05), ("$2.3", 2.3)),
        *(("1.234,56", 1234.56), ("1,234.56", 1234.56), ("1 234,5", 1234.5), ("₹1,00,000", 100000)),
        *(("6.02k", 6020), ("0.125", 0.13), ("250.00.", 250), ("1.183.764", 1183764)),
    ],
)
def test_amounts_in_any_locale(text, value):
    assert amount(text) == round(100 * value)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'.", " ."]))
def test_any_amount_is_read_back(cents, marks):
    assert amount(f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}") == cents


@pytest.mark.parametrize(
    "text",
    [
        *("2024/02/13 15:04:00", "2024-2-13 15:4", "13 02 2024 15:04:00", "13.02.2024 15:04", "2/13/2024 3:04:00 PM"),
        *("13-Feb-2024 15:04:00", "mardi, février 13, 15:04:00 CET 2024", "Tue Feb 13 15:04:00 EST 2024"),
    ],
)
def test_dates_in_any_form(text):
    assert time_in(f"Level 5 (10/20) - {text}") == "2024-02-13 15:04:00"


@pytest.mark.parametrize(
    "text",
    ["A♠ 10♥ Q♦ J♣", "APik, 10Herz, DKaro, BKreuz", "Ap Tc Qd Jt", "Ae 10c Qo Jp", "Тп 10ч Дб Вт", "As Th Vr Bk"],
)
def test_translated_cards(text):
    assert card_names(cards_of([text])[0]) == "As Th Qd Jc"


def test_a_big_blind_ante_is_dead_money_in_the_main_pot():
    antes = "".join(f"{name}: posts the ante 25\n" for name in ("Ann", "Hero", "Cy", "Di"))
    stacks = ("(1000", "(975", "(3000", "(2975", "(2500", "(2575")
    hand, nets = read(HANDS["pokerstars"], antes, "Di: posts the ante 100\n", *stacks)
    assert (hand.big_blind_ante, hand.ante, nets) == (10000, 10000, [2150, 525, -100, -2575])


def test_with_a_dead_small_blind_the_seat_before_the_big_blind_is_the_button():
    changes = ("Cy: posts small blind 100\n", "", "3125", "3025", "Di: checks\nHero: bets", "Di: checks\nHero: bets")
    hand, nets = read(HANDS["pokerstars"], *changes, "Seat #2", "Seat #5")
    assert (hand.positions, hand.small_blind, nets[2]) == (("HJ", "CO", "BTN", "BB"), 0, -25)


def test_a_post_of_a_whole_stack_on_ignition():
    changes = ("(1,000", "(20", "UTG : Ante chip 25", "UTG : All-in 20", "UTG : All-in(raise) 975 to 975\n", "")
    changes += ("Call 975", "Raises 975 to 975", "Pot 3,000", "Pot 5,065", "Result 3,125", "Result 80")
    assert read(HANDS["ignition"], *changes)[1] == [60, 2565, -125, -2500]


@pytest.mark.parametrize(
    ("changes", "nets"),
    [
        ((), [0, 1.8, -0.05, -1.95]),
        (("Di: folds", "Di: folds\nHero: pay premium of all-in insurance (€0.40)"), [0, 1.4, -0.05, -1.95]),
        (("*** HOLE", "Ann: posts small & big blinds €0.15\n*** HOLE", "€3.75", "€3.90"), [-0.15, 1.95, -0.05, -1.95]),
        (("Hero collected €3.75 from pot", "Hero cashed out the hand for €3.10 | Fee €0.03"), [0, 1.15, -0.05, -1.95]),
        (("Cy: posts small", "Cash Drop to Pot : total €1\nCy: posts small", "€3.75", "€4.75"), [0, 2.8, -0.05, -1.95]),
        (
            (
                "*** HOLE",
                "Ann: straddle €0.20\n*** HOLE",
                "Ann: folds\n",
                "",
                "*** FLOP",
                "Ann: folds\n*** FLOP",
                "€3.75",
                "€3.95",
            ),
            [-0.2, 2, -0.05, -1.95],
        ),
    ],
)
def test_cash_games(changes, nets):
    assert read(CASH, *changes)[1] == nets


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("ggpoker", ("Level7(100/200(25))", "Level8 (150/300)")),
        ("pokerstars", ("Di finished", "Hero wins $0.31 for splitting the elimination of Di\nDi finished")),
        ("pokerstars", ("raises 775 to 975", "raises Rs. 775 to Rs. 975")),
        ("ignition", ("All-in 2,000", "Bets chip info(timeout) 2,000")),
        ("partypoker-old", ("(100/200 -25)", "(50/100 -10)", "** Dealing down", "Blinds(100/200)\n** Dealing down")),
        ("partypoker-old", ("Seat 1: Ann", "Seat 5: Eve ( 900 )\nSeat 1: Ann")),
        ("partypoker-old", ("*****\n", "*****\n\0")),
    ],
)
def test_other_wordings_change_nothing(name, changes):
    hand, nets = read(HANDS[name], *changes)
    assert (hand.big_blind, nets) == (20000, NETS)


@pytest.mark.parametrize(("heading", "won"), [("", "3.400"), ("<client_version>22</client_version>", "2.900")])
def test_only_older_ipoker_counts_an_uncalled_bet_as_won(heading, won):
    cash = ("<tournamentname>Fish & Chips</tournamentname>", heading, 'win="3.500"', f'win="{won}"', "3.125", "2.625")
    assert read(HANDS["ipoker"], *cash)[1][1] == 400


def test_running_it_twice_keeps_both_boards():
    twice = "*** FIRST RIVER *** [Ks 7d 2c Th] [4s]\n*** SECOND RIVER *** [Ks 7d 2c Th] [5s]"
    hand, _ = read(HANDS["ggpoker"], "*** RIVER *** [Ks 7d 2c Th] [4s]", twice)
    assert list(map(card_names, hand.boards)) == ["Ks 7d 2c Th 4s", "Ks 7d 2c Th 5s"]


def test_heads_up_phh_lists_the_big_blind_first():
    text = """variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nstarting_stacks = [50, 40]
    actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 cc', 'p1 cc', 'd db 2c3c4c', 'p1 cbr 2', 'p2 f']"""
    hand, nets = read(text)
    assert ([each.name for each in hand.players], nets) == (["p2", "p1"], [-2, 2])


def test_several_phh_hands_in_one_file():
    text = "".join(f"[{number}]\n{HANDS['phh']}\n" for number in (1, 2))
    assert [replay(parse_hand(each.site, each.text)).net[0] for each in pieces(io.BytesIO(text.encode()))] == [
        212500
    ] * 2


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hero: calls 975\nCy: folds", "Cy: folds\nHero: calls 975", "'Cy' acts out of turn"),
        ("Di: checks\n", "", "'Hero' acts out of turn"),
        ("Di: calls 775\n", "", "dealt before 'Di' has acted"),
        ("Di: checks", "Cy: checks", "'Cy' acts after folding"),
        ("Di: calls 775", "Di: checks", "leaves 775 unpaid"),
        ("Di: calls 775", "Di: calls 800", "more than was bet"),
        ("bets 2000", "bets 2100", "puts in 2100 with 2000 behind"),
        ("collected 3125", "collected 3025", "do not add up"),
        ("Ann collected 3125", "Cy collected 3125", "'Cy' wins from a pot"),
        ("Hero collected 3000", "Ann collected 3000", "'Ann' wins from a pot"),
        ("(500)", "(900)", "a bet that was called"),
        ("[Kh Kd]", "[Kh Ks]", "Ks is dealt twice"),
        ("[Ah Ad]", "[Ah Ad 2d 3d]", "holds 4 cards"),
        ("*** SUMMARY ***", "", "breaks off"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "it is 6\\+"),
        ("Hold'em No Limit", "Hold'em Pot Limit", "it is Pot Limit"),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled"),
    ],
)
def test_the_replay_names_what_is_wrong(old, new, reason):
    with pytest.raises(PokerError, match=reason):
        read(HANDS["pokerstars"], old, new)


@given(st.integers(0, 10**6), st.integers(2, 10))
def test_any_dealt_hand_is_accepted_and_conserves_its_chips(number, seats):
    hand, nets = read(any_hand(number, seats))
    last = frames_of(hand)[-1]
    assert (sum(nets), last.pot + sum(last.behind)) == (0, sum(each.stack for each in hand.players))


_SCRAPS = [
    "\n",
    " ",
    "9" * 30,
    "0",
    "-1",
    "[",
    "]",
    "<",
    '"',
    "*** FLOP *** []",
    "nan",
    "٣",
    "²",
    "\0",
    "\udc80",
    ",",
    "İ",
]


def mutated(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 3)):
        at, other = (chance.randrange(len(lines)) for _ in range(2))
        start, end = sorted(chance.randint(0, len(lines[at])) for _ in range(2))
        edits = [lines[other], "", lines[at][:start] + chance.choice(_SCRAPS) + lines[at][min(end, start + 4) :]]
        lines[at] = chance.choice([*edits, lines[at][:start]])
    return "\n".join(lines).encode(errors="surrogateescape")


@pytest.mark.parametrize("name", HANDS)
def test_a_mutated_hand_is_read_soundly_or_skipped(name):
    """Some edits touch only a remark, and most break the hand. So both must happen, and few may change a result."""
    chance, outcomes = random.Random(name), Counter()
    for _ in range(400):
        try:
            for piece in pieces(io.BytesIO(mutated(HANDS[name], chance))):
                hand = parse_hand(piece.site, piece.text, "Hero")
                stats = HandStats(hand, result := replay(hand))
                assert facts_of(hand, result, stats).players * SEAT.itemsize == len(stats.packed())
                assert all(net >= -each.stack for net, each in zip(result.net, hand.players, strict=True))
                assert abs(sum(result.net)) <= 400 or not hand.tournament
                outcomes["same" if [net / 100 for net in result.net] == NETS else "changed"] += 1
        except PokerError:
            outcomes["skipped"] += 1
    assert outcomes["same"] >= 10
    assert outcomes["skipped"] >= 200
    assert outcomes["changed"] <= 12
