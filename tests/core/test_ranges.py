from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.cards import combo_name, parse_board
from pokertui.core.errors import PokerError
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.ranges.ranking import STRONGEST_FIRST


def class_of(name):
    return name[0] + name[2] + ("" if name[0] == name[2] else "s" if name[1] == name[3] else "o")


def spelled_out(words):
    """Weights from a plain list of whole classes and combos, without the parser."""
    listed = {word.partition(":")[0]: float(word.partition(":")[2] or 1) for word in words.split()}
    return [listed.get(name, listed.get(class_of(name), 0)) for name in map(combo_name, range(1326))]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("AA,AKs,QJo,T9,AhQh,JTcs", "AA AKs QJo T9s T9o AhQh JcTs"),
        ("QQ+ ATs+;KJo+\n76s+", "QQ KK AA ATs AJs AQs AKs KJo KQo 76s"),
        ("99-77,22-33,A5s-A3s,K2o-K3o", "99 88 77 22 33 A5s A4s A3s K2o K3o"),
        ("76s-54s,T8o-J9o", "76s 65s 54s T8o J9o"),
        ("AA-Q,AK-Q,QJ-9o,87-5s", "AA KK QQ AKs AKo AQs AQo QJo QTo Q9o 87s 86s 85s"),
        ("AJo-A9o:0.4,KK:40%", "AJo:0.4 ATo:0.4 A9o:0.4 KK:0.4"),
        ("9d9c: 1,AsJs: 0.35", "9d9c AsJs:0.35"),
        ("AA-KK,[37.5]TT,AhQh[/37.5],[25%]22[/25%]", "AA KK TT:0.375 AhQh:0.375 22:0.25"),
        ("3x 4xs", "32s 32o 43s 42s"),
        ("ka, a10S, 1010, 9♥8♥, 44–33", "AKs AKo ATs TT 9h8h 44 33"),
        ("QQ+,KK:0, 22,AhAs:0.123456789012", "QQ AA 22 AsAh:0.123456789012"),
        ("AA:0,76s,KK:0,22+:0", "76s"),
        ("1%", "AA KK"),
        ("", ""),
    ],
)
def test_each_notation_names_its_hands(text, plain):
    assert parse_range(text).weights.tolist() == spelled_out(plain)


@pytest.mark.parametrize(
    ("text", "combos"),
    [("random", 1326), ("Any two", 1326), ("100%", 1326), ("Qx+", 16 * (12 + 11 + 10)), ("0%", 0)],
)
def test_wide_forms_have_the_right_number_of_combos(text, combos):
    assert parse_range(text).weights.sum() == combos


def test_the_worked_example_has_85_live_combos():
    assert parse_range("AA-JJ,87-4s,AK-Ts,KQ-J").without(parse_board("4s 5s 7c")).weights.sum() == 85


def test_piosolvers_1326_numbers_are_read_in_order():
    weights = np.random.default_rng(0).random(1326)
    assert parse_range(" ".join(map(repr, weights.tolist()))) == Range(weights)


def test_top_shares_nest_and_come_within_half_a_class():
    assert sorted(STRONGEST_FIRST.split()) == sorted(CELL_NAMES)
    shares = [parse_range(f"{percent}%").weights for percent in range(1, 101)]
    assert (np.diff(shares, axis=0) >= 0).all()
    assert np.abs(np.sum(shares, axis=1) - 13.26 * np.arange(1, 101)).max() <= 6


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("KK, A5s 50%", "A5s:50%", "A5s, 50%"),
        ("A5s\t50%", "A5s:50%", "A5s, 50%"),
        ("A5s\n50 %", "A5s:50%", "A5s, 50%"),
        ("50% A5s", "A5s:50%", "A5s, 50%"),
    ],
)
def test_what_has_two_readings_is_refused_with_both(text, first, second):
    with pytest.raises(PokerError) as refusal:
        parse_range(text)
    assert f"write {first}." in str(refusal.value)
    assert f" {second}." in str(refusal.value)
    assert parse_range(first) != parse_range(second)


@pytest.mark.parametrize(
    ("text", "meant"), [("AQs+,KQs+", "AQs+,KQs"), ("KQs+,AKs", "AKs,KQs"), ("5% 72o", "5%,72o"), ("AKs+", "AKs")]
)
def test_what_reads_the_same_either_way_is_taken(text, meant):
    assert parse_range(text) == parse_range(meant)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AA,AKs:50", ["'AKs:50' at character 4", "AKs:0.5"]),
        ("AKs:0,75", ["decimal comma", "AKs:0.75"]),
        ("AA,AKx", ["character 4", "Did you mean AK"]),
        ("AAs", ["Did you mean AA"]),
        ("AhAh", ["twice"]),
        ("AKs-72s", ["gap"]),
        ("A5s-A2o", ["suited"]),
        ("AA:-1", ["not a weight"]),
        ("AA:nan", ["not a weight"]),
        ("AA:", ["not a weight"]),
        ("AA 0.5", ["colon"]),
        ("AKsAQs", ["comma"]),
        ("[50]AA", ["never closed"]),
        ("[50]AA[/25]", ["same number"]),
        ("[37,5]AA[/37,5]", ["point"]),
        ("120%", ["100%"]),
        ("0.5 " * 1325, ["1,325"]),
        ("\x1b[2J", ["'?'"]),
    ],
)
def test_a_bad_token_is_pointed_at_with_its_likely_meaning(text, words):
    with pytest.raises(PokerError) as caught:
        parse_range(text)
    assert [word for word in words if word not in str(caught.value)] == []


@pytest.mark.parametrize(
    "text", ["TT+", "99-66,ATs+,A5s-A2s", "AK", "AQ+", "76s-54s", "A2s+,K9o", "AA,AhKh:0.25", "random", "KK:0.0000001"]
)
def test_short_text_is_formatted_as_it_was_written(text):
    assert format_range(parse_range(text)) == text


weights = st.sampled_from([0.0, 1.0, 0.5]) | st.floats(0, 1)


@given(st.integers(0, 2**32), st.lists(weights, min_size=1, max_size=4), st.dictionaries(st.integers(0, 1325), weights))
def test_formatting_and_parsing_give_the_same_range(seed, levels, exceptions):
    values = np.random.default_rng(seed).choice(levels, 169)[CELL_OF]
    values[list(exceptions)] = list(exceptions.values())
    assert parse_range(format_range(Range(values))) == Range(values)


@given(st.text("AKQT9210xsoh+-:,.%[]/ e♥", max_size=14) | st.text(max_size=10))
def test_any_text_is_a_range_or_a_clear_error(text):
    with suppress(PokerError):
        found = parse_range(text).weights
        assert ((found >= 0) & (found <= 1)).all()


def test_a_connector_with_a_plus_gets_a_note():
    assert "76s alone" in parse_range("76s+").notes[0]
    assert not parse_range("75s+,AKs+,KQs+,22+").notes
