"""Other solvers' files, against the same spots written as spot files."""

import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from tests.program import pokertui, pokertui_json
from tests.seat import seated

FOREIGN = Path(__file__).parents[2] / "spots" / "foreign"
PIO, TEXAS = ((FOREIGN / name).read_text() for name in ("pio.txt", "texas.txt"))
GAME = """
board = "Td 8d 3c 2s"
oop_range = "KK,QQ:0.5,A5s"
ip_range = "JJ,TT,AKs:0.25"
starting_pot = 60
effective_stack = 300
"""
AS_OURS = {
    PIO: """
        raise_cap = 100
        sizings.turn.raise = "2.5x"
        sizings.oop.turn.bet = "33, 75"
        sizings.ip.turn.bet = "e"
        sizings.oop.river = { bet = "50, 100c, a", raise = "a", donk = "30, a" }
        sizings.ip.river.bet = "75"
    """,
    TEXAS: """
        allin_threshold = 80
        target_exploitability = 0.6
        max_iterations = 200
        sizings.oop.turn = { bet = "33, 75", raise = "60" }
        sizings.ip.turn.bet = "50"
        sizings.oop.river.donk = "30"
        sizings.ip.river = { bet = "40, 90, a", raise = "a" }
    """,
}
ICM = "#ICM.Enabled#True\n#ICM.Payouts#50\\n30\\n20\n#ICM.Stacks#{}\\n400\\n900\\n150\\n\n"
either = pytest.mark.parametrize("text", [PIO, TEXAS], ids=["pio", "texas"])


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "tree").write_bytes(text.encode(encoding))
        return read_spot(tmp_path / "tree")

    return read


def as_ours(text):
    return spot_values(spot_from(tomllib.loads(GAME + AS_OURS[text])))


@either
def test_it_is_the_spot_that_one_would_write(read, text):
    assert spot_values(read(text)) == as_ours(text)


@either
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_it_reads_the_same_however_it_was_saved(read, text, encoding, quotes):
    def untidy(line):
        key, gap, value = line.rpartition("#" if text is PIO else " ")
        return f"  {key.upper()}{gap} \xa0{quotes[0]}{value}{quotes[1]} \r\n\r\n" if gap else f"{line}\r\n"

    assert spot_values(read("".join(map(untidy, text.splitlines())), encoding)) == as_ours(text)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PIO, ["line 7, AllinThreshold", "AddAllinOnlyIfLessThanThisTimesThePot", "MergeSimilarBetsThreshold"]),
        (PIO + "#CapEnabled#True\n#CapMode#NoLimit", ["CapEnabled and CapMode: no equivalent"]),
        (PIO + "#RemovedLines_2#0 20 60\n#Rake.Cap#3", ["RemovedLines_2: no equivalent", "Rake.Cap: not known"]),
        (PIO + "#Pot#50\n\nremove_line 0 20\ngo", ["line 5, Pot: replaced by line 20", "line 22, remove_line"]),
        (PIO + ICM.format(300).replace("True", "False"), ["ICM is not enabled"]),
        (PIO + ICM.format(300) + "#ICM.ICMFormat#Other", ["ICM.ICMFormat: 'Other' is not read"]),
        (TEXAS, ["line 12, set_allin_threshold: no exact", "0.3% there is 0.6% here", "limit on raises"]),
        ("set_rake 5\n" + TEXAS + "set_board As,Ks,Qs\nstart_solve", ["set_rake: not known", "line 23, set_board"]),
    ],
)
def test_what_does_not_carry_over_is_reported(read, text, named):
    notes = "\n".join(read(text).notes)
    assert [name for name in named if name not in notes] == []


def test_a_config_that_carries_over_exactly_has_no_notes(read):
    lines = [line for line in PIO.splitlines() if "AllinThreshold" not in line and "OnlyIf" not in line]
    spot = read("\n".join(lines).replace("Bets#True", "Bets#False"))
    assert (spot.notes, spot.allin_threshold) == ((), 100)


@pytest.mark.parametrize(("oop", "behind"), [(300, [300, 400]), (330, [300, 370])])
def test_icm_stacks_are_oop_then_ip_then_the_rest(read, oop, behind):
    spot = read(PIO + ICM.format(oop))
    assert spot_values(spot)["tournament"] == {"payouts": [50, 30, 20], "stacks": [*behind, 900, 150], "seats": [0, 1]}
    assert any("include the pot" in note for note in spot.notes) == (oop == 330)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PIO.replace("NoLimit", "Limit"), "line 1, Type: only NoLimit"),
        (PIO.replace("#60", "#nan"), "line 5, Pot: expected a number"),
        (PIO.replace("#300", "#-1"), "line 6, EffectiveStacks: expected a number"),
        (PIO.replace("#60", "#6,5"), "decimal comma"),
        (PIO.replace("2s", "2x"), "line 4, Board: "),
        (PIO.replace("33 75", "33 lots"), "line 11, TurnConfig.BetSize: 'lots' is not a size"),
        (PIO.replace("#Range1#", "#Range2#"), "Range1: missing"),
        (PIO + ICM.format(310), "line 22, ICM.Stacks: the shorter"),
        (PIO + "#ICM.Enabled#True", "ICM.Stacks: missing"),
        (PIO + "".join(f"#Key{at}#1\n" for at in range(1001)), "more than the 1,000 settings"),
        ("set_board AsKsQs\nset_eff_stack 100\n", "a PioSOLVER script with no #Key#Value"),
        (TEXAS.replace("0.8", "0,8"), "line 12, set_allin_threshold: '0,8' may hold a decimal comma"),
        (TEXAS.replace("0.8", "inf"), "expected a number from 0 to 1"),
        (TEXAS.replace("ip,turn,bet", "ip,preflop,bet"), "line 8, set_bet_sizes: expected sizes such as"),
        (TEXAS.replace("KK,", "KZ,"), "line 4, set_range_oop: "),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_placed_in_the_other_solvers_words(read, text, message):
    with pytest.raises(PokerError, match=message):
        read(text)


@either
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, text, data):
    at, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 30))
    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    path.write_text(text[:at] + data.draw(st.text('#,. \n\\n-0159aex="', max_size=6)) + text[at + length :])
    with suppress(PokerError):
        values = spot_values(read_spot(path))
        assert spot_values(spot_from(values)) == values


@pytest.mark.parametrize("name", ["pio.txt", "texas.txt"])
def test_solve_saves_it_as_a_spot_that_solves_alike(tmp_path, name):
    saved, words = tmp_path / "saved.toml", ["--max-iterations", 20, "--no-save"]
    result = pokertui("solve", FOREIGN / name, "--save-spot", saved, "--dry-run")
    assert "no exact equivalent" in result.stderr
    assert "no exact equivalent" in saved.read_text()
    ours, theirs = pokertui_json("solve", saved, *words), pokertui_json("solve", FOREIGN / name, *words)
    assert (ours["ev"], ours["nodes"]) == (theirs["ev"], theirs["nodes"])


def test_saving_a_spot_never_replaces_another_file(tmp_path):
    (mine := tmp_path / "mine.toml").write_text("# mine")
    result = pokertui("solve", FOREIGN / "pio.txt", "--save-spot", mine, "--dry-run", status=2)
    assert "a different file" in result.stderr
    assert mine.read_text() == "# mine"


def test_a_flag_supplies_what_the_file_lacks(tmp_path):
    (path := tmp_path / "tree.txt").write_text(PIO.replace("#Board#Td 8d 3c 2s", ""))
    assert "Board: missing" in pokertui("solve", path, "--dry-run", status=2).stderr
    assert "2h" in pokertui("solve", path, "--board", "Td8d3c2h", "--dry-run").stdout
    assert "looks like a spot" in pokertui("show", path, status=2).stderr


async def test_the_editor_shows_the_notes_and_saves_beside_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "tree.txt").write_text(PIO)
    async with seated(path, (80, 24)) as seat:
        assert "Converted from a PioSOLVER file" in seat.words
        assert "MergeSimilarBets" in seat.words
        await seat.press("escape", "ctrl+s", "enter")
        await seat.until(lambda: "Saved" in seat.messages)
    assert spot_values(read_spot(tmp_path / "tree.toml")) == as_ours(PIO)
    assert path.read_text() == PIO
