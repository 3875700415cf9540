"""Players who sit out, decline a blind or post out of turn."""

from pathlib import Path

import pytest

from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import parse_hand

HERE = Path(__file__).parent
EIGHTS = """***** 888poker Hand History for Game 31 *****
$1/$2 Blinds No Limit Holdem - *** 02 05 2024 19:00:00
Table Birch 6 Max (Real Money)
Seat 1 is the button
Total number of players : 5
Seat 1: Hero ( $200 )
Seat 2: Ann ( $200 )
Seat 3: Bo ( $200 )
Seat 4: Cy ( $200 )
Seat 5: Di ( $200 )
{posts}
** Dealing down cards **
Dealt to Hero [ Ks, Qs ]
{play}
** Summary **
Hero collected [ ${won} ]
"""
SMALL, PLAY = "Ann posts small blind [$1]\n", "Di folds\nHero raises [$5]\nAnn folds\nCy folds"
BOVADA = """Bovada Hand #32 TBL#3 HOLDEM No Limit - 2024-05-02 19:00:00
Seat 1: Dealer [ME] ($200 in chips)
Seat 2: Small Blind ($200 in chips)
Seat 3: Big Blind ($200 in chips)
Seat 4: UTG ($200 in chips)
Small Blind : Small Blind $1
Big Blind : Big blind $2
UTG : {post} $1
*** HOLE CARDS ***
UTG : Calls ${call}
Dealer [ME] : Raises $9 to $9
Small Blind : Folds
Big Blind : Folds
UTG : Folds
Dealer [ME] : Return uncalled portion of bet $7
Dealer [ME] : Hand result ${won}
*** SUMMARY ***
"""


def seats(site, text):
    hand = parse_hand(site, text)
    return {each.name: (hand.positions[at], replay(hand).net[at] / 100) for at, each in enumerate(hand.players)}


@pytest.mark.parametrize(
    "posts",
    [
        SMALL + "Bo folds\nCy posts big blind [$2]",
        SMALL + "Cy posts big blind [$2]\nBo folds",
        "Bo folds\n" + SMALL + "Cy posts big blind [$2]",
        SMALL + "Bo is sitting out\nCy posts big blind [$2]",
    ],
)
def test_a_player_who_declines_to_post_is_not_dealt_in(posts):
    found = seats("888", EIGHTS.format(posts=posts, play=PLAY, won=5))
    assert found == {"Di": ("CO", 0), "Hero": ("BTN", 3), "Ann": ("SB", -1), "Cy": ("BB", -2)}


def test_a_newcomers_post_is_not_the_big_blind_even_if_it_is_written_first():
    posts = SMALL + "Di posts big blind [$2]\nCy posts big blind [$2]"
    play = PLAY.replace("Di folds", "Di checks") + "\nDi folds"
    found = seats("888", EIGHTS.format(posts=posts, play=play, won=7))
    assert found == {"Di": ("CO", -2), "Hero": ("BTN", 5), "Ann": ("SB", -1), "Cy": ("BB", -2)}


@pytest.mark.parametrize(("post", "call", "paid"), [("Posts chip", 1, 2), ("Posts dead chip", 2, 3)])
def test_a_short_post_on_ignition_is_live_unless_it_says_dead(post, call, paid):
    assert seats("ignition", BOVADA.format(post=post, call=call, won=5 + paid))["UTG"] == ("CO", -paid)


@pytest.mark.parametrize(
    ("name", "seat", "words"),
    [
        ("pokerstars", "Seat 9: Fay (900 in chips)", ["Fay: sits out", "Fay: folds", "Fay will be allowed to play"]),
        ("ggpoker", "Seat 9: Fay (900 in chips)", ["Fay: sits out", "Fay: folds"]),
        ("winamax", "Seat 9: Fay (900)", ["Fay denies big blind", "Fay folds"]),
        ("wpn", "Seat 9: Fay (900)", ["Fay waits for big blind", "Fay sits out", "Fay folds"]),
        ("wpn-old", "Seat 9: Fay (900).", ["Player Fay wait BB", "Player Fay sitting out", "Player Fay folds"]),
        ("partypoker", "Seat 9: Fay (900)", ["Fay is sitting out", "Fay folds"]),
    ],
)
def test_on_every_site_a_player_who_waits_changes_nothing(name, seat, words):
    lines, site = (HERE / "hands" / f"{name}.txt").read_text("utf-8").strip().split("\n"), name.removesuffix("-old")
    last_seat = max(at for at, line in enumerate(lines[:10]) if line.startswith("Seat ") and ":" in line)
    blind = next(at for at, line in enumerate(lines) if at > last_seat and "big blind" in line.lower())
    for line in words:
        changed = [*lines[: last_seat + 1], seat, *lines[last_seat + 1 : blind], line, *lines[blind:]]
        assert seats(site, "\n".join(changed)) == seats(site, "\n".join(lines)), line
