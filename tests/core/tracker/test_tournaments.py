"""Tournament results, from summaries and from hands, and the final table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.history.sites.summaries import read_summary
from tests.dealer import dealt
from tests.program import pokertui, pokertui_json

STARS = """PokerStars Tournament #7, No Limit Hold'em
Buy-In: $10.00/$1.00 USD
12 players
Total Prize Pool: $1,120.00 USD
Tournament started 2024/01/01 0:00:00 ET

  1: Player 0 (Korea, Republic of), $1,060.00 (50%)
  2: Hero (Norway), $36.00 (30%)
  3: Player, 2 (Chile), $24.00 (20%)
  4: Player 3 (Chile),

You finished in 2nd place.
"""
WINAMAX = """Winamax Poker - Tournament summary : Night (Deep)(55) - Late Registration
Player : Hero
Buy-In : 2,25€ + 2,25€ + 0,50€
Registered players : 300
Prizepool : 675€
Tournament started 2024/02/01 18:15:01 UTC
You finished in {}th place
{}
"""
GG = """Tournament #99, Spin&Gold #3, Hold'em No Limit
Buy-in: $1
3 Players
Total Prize Pool: $2
Tournament started 2024/03/01 10:00:00
1st : Hero, $2
You finished the tournament in 1st place.
You made 1 re-entries and received a total of $2.
"""


def results(tmp_path, *texts, flags=()):
    for text in texts:
        (path := tmp_path / f"{len(list(tmp_path.glob('*.txt')))}.txt").write_text(text)
        assert pokertui_json("import", path)["skipped"] == []
    return pokertui_json("stats", *flags)["tournament"]


def fields(result, names):
    return tuple(result[name] for name in names.split())


def test_summaries_give_the_cost_the_finish_and_the_prize(tmp_path):
    twice = WINAMAX.format(200, "") + WINAMAX.format(20, "You won 7,50€ + Bounty 4,25€")
    found = results(tmp_path, STARS, twice, GG)
    assert [fields(each, "format entrants place cost prize bounties_won profit") for each in found["results"]] == [
        ("mtt", 12, 2, 11, 36, 0, 25),
        ("mtt", 300, 20, 10, 7.5, 4.25, 1.75),
        ("spin", 3, 1, 2, 2, 0, 0),
    ]
    assert [fields(each, "currency tournaments profit roi itm") for each in found["totals"]] == [
        ("USD", 2, 25, 25 / 13, 1),
        ("EUR", 1, 1.75, 0.175, 1),
    ]
    assert pokertui_json("import", tmp_path)["summaries"] == 0
    for flags, numbers in [
        (("--format", "Spins"), ["99"]),
        (("--buy-in", "5-11"), ["7", "55"]),
        (("--buy-in", "$10+$1"), ["7"]),
    ]:
        assert [each["tournament"] for each in results(tmp_path, flags=flags)["results"]] == numbers


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        str.lower,
        lambda text: text.replace(" ", "\xa0"),
        lambda text: "My results\n\n" + text.replace("\n", "\r\n\r\n"),
    ],
)
def test_an_untidy_summary_reads_the_same(tmp_path, change):
    (result,) = results(tmp_path, change(STARS))["results"]
    assert fields(result, "currency cost place prize began") == ("USD", 11, 2, 36, "2024-01-01 00:00:00")


@given(st.sampled_from([("pokerstars", STARS), ("winamax", WINAMAX), ("ggpoker", GG)]), st.data())
def test_a_damaged_summary_is_read_or_refused(sample, data):
    site, text = sample
    start, end = sorted(data.draw(st.lists(st.integers(1, len(text)), min_size=2, max_size=2)))
    try:
        summary = read_summary(site, text[:start] + data.draw(st.text(max_size=3)) + text[end:])
    except PokerError:
        return
    assert summary.tournament.isdecimal()


def test_a_re_entry_adds_to_the_cost_and_not_to_the_buy_in_and_a_later_copy_is_no_re_entry(tmp_path):
    earlier = STARS.replace("12 players", "9 players").replace("in 2nd", "in 4th")
    out = dealt(1, [20] * 6, 0, "f", tournament=8, ending=["Hero finished the tournament in 300th place"])
    found = results(tmp_path, GG, earlier, STARS, out + dealt(2, [20] * 6, 0, "f", tournament=8))["results"]
    assert [fields(each, "buy_in cost place prize") for each in found] == [
        (11, 11, 2, 36),
        (11, 22, None, None),
        (1, 2, 1, 2),
    ]


def twelve_players():
    """They began with 20 big blinds each. The hero sees two tables, and then 240 big blinds at the last one."""
    ending = ["Player 2 finished the tournament in 3rd place and received $24.00."]
    return [
        dealt(1, [20] * 6, 0, "f", tournament=7),
        dealt(2, [50, 30, 40], 1, "f f", tournament=7, table=2),
        dealt(3, [100, 60, 50, 30], 1, "f f f", tournament=7, table=2),
        dealt(
            4,
            [130, 100, 10],
            1,
            "a f c",
            {0: "AhAd", 2: "7c2d"},
            "Ks 8d 3h Jc 9s",
            tournament=7,
            table=2,
            ending=ending,
        ),
    ]


def test_the_final_table_is_found_from_a_finish_and_takes_prizes_alone(tmp_path):
    (result,) = results(tmp_path, "".join(twelve_players()))["results"]
    assert fields(result, "final_hand format place profit hands chip_ev") == ("10003", "mtt", None, None, 4, -100)
    assert "ICM 50,30,20 from hand 10003" in pokertui("payouts", 7, "50,30,20").output


def test_a_summary_finds_it_by_the_chips_and_attaches_its_prizes_once(tmp_path):
    assert results(tmp_path, "".join(twelve_players()[:3]))["results"][0]["final_hand"] is None
    assert "only where the table is the whole field" in pokertui("payouts", 7, "50,30,20", status=2).output
    assert results(tmp_path, STARS)["results"][0]["final_hand"] == "10003"
    assert "from hand 10003" in pokertui("payouts").output
    pokertui("payouts", 7, "--remove")
    results(tmp_path, twelve_players()[3])
    assert "ICM" not in pokertui("payouts").output


def test_hands_alone_give_a_spins_result_and_its_chip_ev(tmp_path):
    """Aces lose on the river to five outs of 44, and chat is not believed."""
    ending = [
        'Player 1 said, "Hero wins the tournament and receives $500"',
        "Hero finished the tournament in 3rd place",
    ]
    script, holes = "2 f c / x x / a c", {0: "AhAd", 2: "Kc8c"}
    lost = dealt(1, [25] * 3, 0, script, holes, "Ks 7d 3h 2s Kd", tournament=1, ending=ending)
    ending = [
        "Hero wins the $2.50 bounty for eliminating Player 1",
        "Hero wins the tournament and receives $30.00 - well done",
    ]
    won = dealt(2, [50, 25], 0, "a c", {0: "AhAd", 1: "7c2d"}, "Ks 8d 3h Jc 9s", tournament=2, ending=ending)
    first, second = (found := results(tmp_path, lost + won))["results"]
    assert fields(first, "format place prize profit") == ("spin", 3, 0, -11)
    assert first["chip_ev"] == pytest.approx(39 / 44 * 5050 - 2500)
    assert fields(second, "place prize bounties_won profit") == (1, 30, 2.5, 21.5)
    assert fields(found["totals"][0], "roi itm") == (10.5 / 22, 0.5)
