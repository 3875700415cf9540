"""Stacks, prizes and whole tables, as people type and paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import amount, amounts, list_on_one_line
from pokertui.core.pushfold.setup import Setup
from pokertui.core.pushfold.table import Table
from pokertui.core.pushfold.table_keys import retyped, table_from, table_values
from pokertui.core.tournament.keys import keys_of, typed_values
from pokertui.core.tournament.payouts import ladder_text, typed_ladder
from pokertui.core.tournament.structure import structure_of


def table(**values):
    return table_from(keys_of(values, str))


@pytest.mark.parametrize(
    ("text", "value"),
    [("12.5k", 12_500), ("1.2M", 1_200_000), ("$1,200", 1200), ("1,200.50 €", 1200.5), ("12'500", 12_500), (".5", 0.5)],
)
def test_one_amount(text, value):
    assert amount(text) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("100,100,100", (100, 100, 100)),
        ("12,500, 8,200, 30,100", (12_500, 8200, 30_100)),
        ("12,500 8,200\n1,030,100", (12_500, 8200, 1_030_100)),
        ("12.5k,8K,1.2m", (12_500, 8000, 1_200_000)),
        ("$1,200, $800", (1200, 800)),
        ("$1,200,$800", (1200, 800)),
        ("$1,200", (1200,)),
        ("50%/30%/20%", (50, 30, 20)),
        ("4500;3000\t12.5", (4500, 3000, 12.5)),
        ("10, 20,", (10, 20)),
    ],
)
def test_a_list_of_amounts(text, values):
    assert amounts(text) == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10,20, 30", r"may be 2 amounts, '10, 20', or one, '10.20'"),
        ("4500,3000, 200", "may be 2 amounts"),
        ("12,000,8,000", "looks like one number"),
        ("12 500, 8 200", r"or one, '12500'"),
        ("€1.200, €800", "may mean 1200 or 1.2"),
        ("5, -3", "expected a number"),
        ("1," * 10_001, "more than the 10,000"),
    ],
)
def test_a_list_with_two_readings_or_none_is_refused(text, message):
    with pytest.raises(PokerError, match=message):
        amounts(text)


@given(
    st.lists(st.integers(1, 10**8), min_size=2, max_size=9),
    st.sampled_from(["{:,}", "{}", "${:,}"]),
    st.sampled_from([", ", "; ", "\n", "\t"]),
)
def test_any_list_as_a_lobby_writes_it_reads_back(values, form, separator):
    assert amounts(separator.join(map(form.format, values))) == tuple(values)


@pytest.mark.parametrize(
    "text",
    [
        "1: 5000, 2: 3200, 3-4: 900",
        "1:5000,2:3200,3-4:900",
        "1st $5,000\n2nd $3,200\n3rd - 4th $900",
        "Place\tPrize\n1\t$5,000.00\n\n2\t$3,200.00\n3-4\t$900.00\n",
        "Place Prize 1 $5,000.00 2 $3,200.00 3-4 $900.00",
        "1. 5k 2. 3.2k 3 to 4: 900 each",
        "3–4: 900€; 1: 5000€; 2: 3200€",
        "1st $5,000 (50%)\n2nd $3,200 + bounty\n3-4: $900 ticket",
        "5,000, 3,200, 900, 900",
        "$5,000 $3,200 $900 $900",
    ],
)
def test_a_ladder_however_it_is_pasted(text):
    assert typed_ladder(text) == structure_of(list_on_one_line(text)).payouts == (5000, 3200, 900, 900)


def test_equal_prizes_are_not_taken_for_places():
    assert typed_ladder("1,1,1") == typed_ladder("1 1 1") == typed_ladder("1-3: 1") == (1, 1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1: 50, 3: 20", "place 2 has no prize"),
        ("1-2: 50, 2: 20", "place 2 is listed twice"),
        ("1-999999999: 5", "from 1 to 10,000"),
        ("1: 50, 2: a ticket", "not a place and its prize"),
    ],
)
def test_a_broken_ladder_is_refused(text, message):
    with pytest.raises(PokerError, match=message):
        typed_ladder(text)


@given(st.lists(st.sampled_from([0.25, 1, 2, 12.5, 100, 530, 1000, 123_456.75]), min_size=1, max_size=30))
def test_a_ladder_reads_back_from_its_text(prizes):
    ladder = tuple(sorted(prizes, reverse=True))
    assert typed_ladder(ladder_text(ladder)) == ladder


@given(st.text("0123456789,.: -$k%\nst", max_size=25))
def test_any_text_is_a_ladder_or_a_clear_error(text):
    try:
        assert all(prize >= 0 for prize in typed_ladder(text))
    except PokerError as error:
        message = str(error)
    else:
        message = "."
    assert message.endswith(".")


def test_rows_that_are_pasted_into_a_form_are_read_as_rows():
    assert amounts(list_on_one_line("12\u202f500\n8\u202f200\n\n30\u202f100\n")) == (12_500, 8200, 30_100)
    with pytest.raises(PokerError, match="or one, '12500'"):
        amounts(list_on_one_line("12 500\n8 200\n30 100"))


@pytest.mark.parametrize(
    "blinds", ["1000/2000", "1,000 / 2,000", "1 000/2 000", "1k-2k", "Level 12: 1k/2k", [1000, 2000]]
)
def test_blinds_as_lobbies_write_them(blinds):
    assert table(stacks="25k, 16k", blinds=blinds).stacks == table(stacks="12.5bb, 8 BB").stacks == (12.5, 8)


def test_the_other_chips_follow_from_the_entrants_and_the_starting_stack():
    found = table(stacks="9k,11k", blinds="500/1k", payouts="field-100", starting_stack="5k", other_players=38)
    assert (found.field.players, found.field.chips) == (38, 480)


def test_one_key_of_any_table_can_be_typed_again():
    no_small_blind = Table((12.345, 8, 10), small_blind=0)
    assert retyped(no_small_blind, "ante", "0.1") == Table((12.345, 8, 10), 0.1, small_blind=0)
    total_knockout = table(stacks="9,8,7", bounties="0,10,20", buy_in="0+10", starting_stack=50)
    assert retyped(total_knockout, "stacks", "5, 6").bounties.heads == (10, 20)


def test_chips_and_blinds_give_the_table_in_big_blinds():
    found = table(stacks="4,500, 3k, 4000", blinds="150/400", bb_ante="400")
    assert found == Table((11.25, 7.5, 10), bb_ante=1, small_blind=0.375, big_blind=400)
    assert table(stacks="4500,3000,4000", blinds="dead/400").names == ("CO", "BTN", "BB")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"stacks": "4500,3000,4000"}, "^stacks: .* are chips.* Add the blinds"),
        ({"stacks": "4500,3000,400"}, "^stacks: .* are chips"),
        ({"stacks": "450,300,400", "bb_ante": "40"}, "^bb_ante: 40 is too large"),
        ({"stacks": "10,12", "blinds": "400/800"}, "^stacks: the largest is 12"),
        ({"stacks": "9k,8k", "blinds": "400/800", "ante": "0.125"}, "^ante: 0.125 is too small"),
        ({"stacks": "12.500, 8.200", "blinds": "400/800"}, "^stacks: '12.500' may mean 12500 or 12.5"),
        ({"stacks": "9k,8k", "blinds": "800/400"}, "^blinds: expected the small and the big"),
        ({"stacks": "9k,8k", "blinds": "400/800/100"}, "^blinds: .* who pays the ante"),
        ({"stacks": "9,8", "ante": "12.5%"}, "^ante: give it in big blinds"),
        ({"stacks": "1e-320, 5"}, "^stacks: .* too small"),
        ({"stacks": "9,8,7", "payouts": "50%,30%,30%"}, "^payouts: the percentages add up to 110"),
        ({"stacks": "9,8", "payouts": "5", "other_players": 20, "other_chips": "300k"}, "^other_chips: .* 15,000 each"),
        (
            {"stacks": "9,8", "payouts": "field-100", "other_players": 99, "other_chips": 900},
            "101 players left, of 100",
        ),
        (
            {"stacks": "9k,8k", "blinds": "1/2k", "payouts": "field-100", "starting_stack": "5k"},
            "^other_players: missing",
        ),
        ({"stacks": "9,8", "bounties": "1,2", "buy_in": "1+1", "starting_stack": "10k"}, "^starting_stack: .* unit"),
        ({"stacks": "9,8", "payouts": "1-3: 5"}, "^payouts: 3 places are paid"),
        ({"stacks": "9,8,7", "payouts": "5", "bounties": "1,2"}, "^bounties: 2 given for 3 seats"),
        ({"stacks": "9,8", "bounties": "1,2"}, "^bounties: they cannot be weighed"),
        ({"stacks": "9,8", "payouts": "sng-6max", "bounties": "1,2"}, "^payouts: these are percentages"),
        ({"stacks": "9,8", "payouts": "5", "other_players": "50", "other_chips": "49"}, "^other_chips: 49 is fewer"),
        ({"stacks": "9,8", "payouts": "5", "other_players": "9,999", "other_chips": "1M"}, "^other_players: .*10,001"),
        ({"stacks": "9,8", "payouts": "5", "other_players": "50"}, "^other_chips: missing"),
        ({"stacks": "9,8", "payouts": "5", "bounties": "1,2", "bounty_cash": "50"}, "^bounty_cash: .*from 0 to 1"),
    ],
)
def test_a_table_that_cannot_be_meant_is_refused_at_its_key(values, message):
    with pytest.raises(PokerError, match=message):
        table(**values)


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"payouts": "field-100", "prize_pool": "5k", "bounties": "50,75", "other_players": 20, "other_chips": "90k"},
        {
            "payouts": "9,5,3",
            "other_stacks": "800, 2,400",
            "bounties": "5,0",
            "other_bounties": 9,
            "bounty_cash": "plain",
        },
        {"bounties": "10,15", "buy_in": "$10+$10+$2", "starting_stack": "5k"},
    ],
)
def test_a_table_reads_back_from_its_own_keys(more):
    first = table(stacks="4000,3200", blinds="200/400", ante="50", **more)
    assert table(**typed_values(table_values(first))) == first


def test_a_stored_table_that_left_out_its_folded_seats_gets_them_back():
    stored = {"table": {"stacks": [8, 10, 30], "ante": 0.1, "folded": 3}, "situation": [2, [0]], "hand": 5}
    setup = Setup.at_place(stored)
    assert (setup.table.stacks, setup.table.situation_name(setup.situation)) == ((10, 10, 10, 8, 10, 30), "BB v BTN")
