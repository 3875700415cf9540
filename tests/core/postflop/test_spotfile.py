import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import FLOP, IP, OOP, RIVER, Schedule
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from pokertui.core.postflop.spotfile.source import spot_text
from pokertui.core.system.samples import sample_spots
from tests.games import small
from tests.program import pokertui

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
    assert (spot.schedule, spot.zero_sum) == (Schedule(1.25, 0.5, 4, 0.5, False, 0.4, 80), True)
    assert spot.notes == ("No sizes are given for the turn and the river, so both players check there.",)


@pytest.mark.parametrize(
    ("line", "schedule"),
    [
        ("", Schedule(optimism=0.4, warm_up=80)),
        ("warm_up = 80", Schedule(warm_up=80)),
        ("optimism = 0.4", Schedule(optimism=0.4)),
        ("alpha = 1.25", Schedule()),
        ("optimism = 0", Schedule()),
        ("gamma = 2", Schedule(gamma=2)),
        ("gamma = 2\noptimism = 0.3", Schedule(gamma=2, optimism=0.3)),
    ],
)
def test_a_spot_that_names_a_schedule_gets_that_one_and_keeps_it_when_saved(read, line, schedule):
    spot = read(f"{line}\n{TEXT}")
    assert spot.schedule == schedule
    assert spot_from(spot_values(spot)) == read(spot_text(spot_values(spot))) == spot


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
        ("33, ", "0.75, ", ["line 8", "write 75%", "write 0.75%"]),
        ("33, ", "1.5, ", ["write 150%", "write 1.5%"]),
        ("[50.0]", "[0.5]", ["write 50%", "write 0.5%"]),
        ("2.5x", "3", ["line 9", "write 3x", "write 3%"]),
        ("board", "allin_threshold = 0.67\nboard", ["line 1", "write 67.", 'write "0.67%"']),
        ("board", "rake.percent = 0.05\nboard", ["write 5.", 'write "0.05%"']),
        ("board", "rake.cap = 3\nboard", ["needs rake.percent"]),
        (
            TEXT[TEXT.index("[sizings") :],
            '[sizings.turn]\nbet = "50"',
            ["the flop has no", 'bet = "33, 75"', 'bet = ""'],
        ),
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
        ({"sizings": {"turn": {"bet": 50}, "ip": {"river": {"donk": 50}}}}, "only OOP donks"),
        ({"sizings": {}}, "checked down"),
        ({"sizings": {"turn": {"bet": 50, "donk": 50}}}, "never used"),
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


def test_a_small_figure_with_its_unit_is_taken(read):
    spot = read(
        'allin_threshold = "0.67%"\nrake.percent = "0.05%"\n' + TEXT.replace("33, ", "0.75%, ").replace("2.5x", "3%")
    )
    assert (spot.allin_threshold, spot.rake.percent) == (0.67, 0.05)
    assert (spot.sizings[OOP, FLOP, "bet"][0], spot.sizings[OOP, FLOP, "raise"]) == (("%", 0.75), (("%", 3),))


def test_a_shorter_board_needs_sizes_for_its_new_street(tmp_path):
    words = ("--board", "Qs Jh 2h", "--dry-run")
    assert "the flop has no sizes" in pokertui("solve", "turn-btn-vs-bb", *words, status=2).stderr
    (path := tmp_path / "mine.toml").write_text(
        sample_spots()["turn-btn-vs-bb"].read_text() + '[sizings.flop]\nbet = ""'
    )
    assert pokertui("solve", path, *words).stderr == ""


def test_a_stored_spot_reads_as_it_was_solved_and_is_written_out_with_one_reading(read):
    stored = spot_values(small(allin_threshold=0.67, rake={"percent": 0.05}, sizings={"river": {"bet": "0.75%"}}))
    assert (stored["allin_threshold"], list(stored["sizings"]["oop"])) == (0.67, ["river"])
    assert read(spot_text(stored)) == spot_from(stored)
