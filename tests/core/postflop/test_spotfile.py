import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import FLOP, IP, OOP, RIVER, Schedule
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from pokertui.core.system.samples import sample_spots
from tests.games import small

TEXT = """board = "Qs Jh 2h"
oop_range = "AA"
ip_range = "KK"
starting_pot = 5.5
effective_stack = 20

[sizings.flop]
bet = "33, 75%, 20c, e, 2e, a"
raise = "2.5x"

[sizings.ip.flop]
bet = { percents = [50.0], allin = true }
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "my.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_spot(tmp_path / "my.toml")

    return read_text


def test_every_sizing_form_is_read_and_a_players_own_table_wins(read):
    sizings = read(TEXT).sizings
    assert sizings[OOP, FLOP, "bet"] == (("%", 33), ("%", 75), ("c", 20), ("e", 0), ("e", 2), ("a", 0))
    assert sizings[IP, FLOP, "bet"] == (Size("%", 50), Size("a"))
    assert sizings[OOP, FLOP, "raise"] == sizings[IP, FLOP, "raise"] == (Size("x", 2.5),)
    assert (OOP, RIVER, "bet") not in sizings


def test_the_defaults_are_the_documented_ones(read):
    spot = read(TEXT)
    assert (spot.allin_threshold, spot.raise_cap, spot.max_iterations, spot.target_exploitability) == (67, 3, 1000, 0.5)
    assert (spot.schedule, spot.zero_sum, spot.notes) == (Schedule(1.25, 0.5, 4, 0.5, False), True, ())


@pytest.mark.parametrize(
    "variant",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace('"AA"', "“AA”"),
        TEXT.replace("5.5", '"5.5"').replace("board", "Board").replace("sizings.ip", "Sizings.IP"),
        ("# caf\xe9\n" + TEXT).encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, variant):
    assert read(variant) == read(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("starting_pot", "startin_pot", ["line 4", "Did you mean 'starting_pot'"]),
        ("effective_stack", "stack", ["line 5", "Did you mean 'effective_stack'"]),
        ("percents", "percent", ["line 12", "sizings.ip.flop.bet.percent", "'percents'"]),
        ('ip_range = "KK"', "", ["ip_range: missing"]),
        ("5.5", "-1", ["line 4", "from 0.01"]),
        ("5.5", "nan", ["line 4", "number"]),
        ("5.5", "5,5", ["line 4", "point"]),
        ("5.5", '"5,5"', ["decimal comma"]),
        ("Jh 2h", "Jh", ["line 1", "3 to 5"]),
        ('"KK"', '"KK:50"', ["line 3", "KK:0.5"]),
        ('"KK"', '"QsJs"', ["line 3", "blocks every hand"]),
        ('"KK"', '""', ["empty"]),
        ('"AA"\nip_range = "KK"', '"AhKh"\nip_range = "AhKs"', ["shares a card"]),
        ('"AA"\nip_range = "KK"', '"AhAd,QQ:1e-9"\nip_range = "AhKh,JJ:1e-9"', ["too few deals"]),
        ('raise = "2.5x"', "raise_cap = 2", ["above the first [table]"]),
        ("2.5x", "2,25x", ["2.25x"]),
        ("33, ", "3x, ", ["line 8", "raises only"]),
        ("2.5x", "2,5x", ["line 9", "2.5x"]),
        ("20c", "big", ["'big' is not a size"]),
        ("board", "turn_chance_sampling = true\nboard", ["never samples"]),
        ("board", "version = 2\nshiny = 1\nboard", ["newer", "Upgrade"]),
        ("board", "raise_cap = 1.5\nboard", ["whole number"]),
        ('raise = "2.5x"', "max_iterations = 5", ["above the first [table]"]),
    ],
)
def test_a_mistake_names_the_file_the_place_and_the_cure(read, old, new, words):
    with pytest.raises(PokerError) as caught:
        read(TEXT.replace(old, new, 1))
    assert [word for word in ["my.toml", *words] if word not in str(caught.value)] == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"oop_range": "76s+"}, "76s alone"),
        ({"starting_pot": 5.125}, "rounded to 5.13"),
        ({"allin_threshold": 0.67}, "Did you mean 67"),
        ({"sizings": {"turn": {"bet": 0.75}}}, "Did you mean 75"),
        ({"sizings": {"turn": {"bet": 50}, "ip": {"river": {"donk": 50}}}}, "only OOP donks"),
        ({"sizings": {}}, "checked down"),
        ({"sizings": {"turn": {"bet": 50, "raise": 2.5}}}, "Did you mean 2.5x"),
        ({"sizings": {"turn": {"bet": 50, "donk": 50}}}, "never used"),
        ({"rake": {"cap": 3}}, "no rake"),
        ({"rake": {"percent": 0.05}}, "Did you mean 5?"),
        ({"oop_range": "AKs 50%"}, "needs a colon"),
    ],
)
def test_what_is_legal_but_surprising_gets_a_note(keys, words):
    (note,) = small(**{"sizings": {"turn": {"bet": 50}}} | keys).notes
    assert words in note


def test_names_cannot_carry_terminal_controls():
    assert small(name="[bold]A\x1b[2J\nB").name == "[bold]A?[2J B"


@pytest.mark.parametrize("path", sample_spots().values(), ids=sample_spots())
def test_a_sample_has_context_and_survives_its_stored_form(path):
    spot = read_spot(path)
    assert (bool(spot.name and spot.table.positions and spot.table.preflop_action), spot.notes) == (True, ())
    assert spot_from(spot_values(spot)) == spot


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["oop", "turn", "bet", "percents", "cap", "vpip"]), inner, max_size=2)
    ),
)


@given(st.sampled_from(list(spot_values(small()))), junk)
def test_any_value_at_any_key_is_a_spot_or_a_clear_error(key, value):
    with suppress(PokerError):
        spot = small(**{key: value})
        assert spot_from(spot_values(spot)) == spot
