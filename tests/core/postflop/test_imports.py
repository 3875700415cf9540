"""Other solvers' files, against the same spots written as spot files."""

import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import actions_at, follow, node_lines
from pokertui.core.postflop.game.spot import Rake
from pokertui.core.postflop.game.tree import build_tree, structure_digest
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from pokertui.core.ranges import parse_range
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
        allin_rule = "invested"
        bet_unit = 1
        merge_within = 12
        sizings.turn.raise = "2.5x"
        sizings.oop.turn.bet = "33, 75"
        sizings.ip.turn.bet = "e"
        sizings.oop.river = { bet = "50, 100c, a<=500", raise = "a<=500", donk = "30, a<=500" }
        sizings.ip.river.bet = "75"
    """,
    TEXAS: """
        allin_threshold = 80
        allin_rule = "invested_with_pot"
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
        (PIO + "#CapEnabled#True\n#CapMode#NoLimit", "line 20, CapEnabled: a cap carries over only in the script"),
        (PIO + "#RemovedLines_2#0 20 60", "RemovedLines_2: this has no equivalent"),
        (PIO + "#ForceIPBet#True\n#ForceOOPBet#True", "ForceIPBet: OOP cannot be forced both"),
        (PIO + "#Rake.Enabled#True\n#Rake.Fraction#0.05", "Rake.Enabled: it needs"),
        (PIO + "remove_line 0 21\ngo", "line 20, remove_line: IP has no such action"),
        (PIO + "add_line 20\nremove_line 20 20", "line 21, remove_line: this leaves only a fold"),
        (PIO + "set_pot 5 10 60", "set_pot: expected 0 0 and then the pot"),
        (PIO + "add_line 20 400", "add_line: in 20 400, number 2 is more than the stack"),
        (PIO + "add_line 20 20 10", "add_line: in 20 20 10, number 3 is under the opponent's total"),
        (PIO + "#RemovedLines#Check, Limp", "RemovedLines: 'limp' is not an action"),
        ("set_rake 5\n" + TEXAS, "set_rake: this has no equivalent"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_does_not_carry_over_is_refused_by_name(read, text, named):
    with pytest.raises(PokerError, match=named):
        read(text)


def test_settings_that_are_switched_off_change_nothing_and_need_no_note(read):
    off = (
        "#CapEnabled#False\n#CapMode#NoLimit\n#Rake.Enabled#False\n#Rake.Cap#3\n#MinimumBetsize#0\n#ForceIPBet#False\n"
    )
    spot = read(PIO + off + ICM.format(300).replace("True", "False"))
    assert (spot, spot.notes) == (read(PIO), ())


def wagers(spot, line):
    """The totals on this street, in chips, of the bets or raises at the end of a line."""
    end = follow(spot, tree := build_tree(spot), line).end
    actions = actions_at(spot, tree[len(spot.board + end.dealt)], end.node)
    return [action.total / 100 for action in actions if action.verb in ("bet", "raise")]


PIO_TURN = "#Range0#KK\n#Range1#QQ\n#Board#Td 8d 3c 2s\n#Pot#60\n#EffectiveStacks#300\n#TurnConfig.BetSize#100\n"
TEXAS_TURN = "set_pot 60\nset_effective_stack 300\nset_board Td,8d,3c,2s\nset_range_oop KK\nset_range_ip QQ\n"
PIO_RAISES = "#TurnConfigIP.BetSize#10\n#TurnConfig.RaiseSize#2x\n#TurnConfigIP.RaiseSize#2x\n"
TEXAS_RAISES = "".join(f"set_bet_sizes {seat},turn,{size},5\n" for seat in ("oop", "ip") for size in ("bet", "raise"))


@pytest.mark.parametrize(
    ("text", "line", "totals"),
    [
        (PIO_TURN + "#TurnConfigIP.BetSize#3 33 ai", "check", [2, 20, 300]),  # 1.8 and 19.8, in whole chips
        # After 60, a bet of 144 makes 204, which is 68% of the starting stack and only 60% of the chips behind.
        (PIO_TURN + "#AllinThreshold#67\n#RiverConfig.BetSize#78 80", "bet,call,As", [140, 240]),
        (PIO_TURN + "#TurnConfigIP.AddAllin#True\n#AddAllinOnlyIfLessThanThisTimesThePot#400", "check", []),
        (PIO_TURN + "#TurnConfigIP.AddAllin#True\n#AddAllinOnlyIfLessThanThisTimesThePot#400", "bet", [300]),
        (
            PIO_TURN + "#TurnConfigIP.BetSize#30 50 60\n#MergeSimilarBets#True\n#MergeSimilarBetsThreshold#12",
            "check",
            [18, 36],
        ),
        (PIO_TURN + PIO_RAISES, "check,bet,raise", [24]),
        (PIO_TURN + PIO_RAISES + "#TurnConfigIP.Dont3bet#True", "check,bet,raise", []),
        (PIO_TURN + PIO_RAISES + "#TurnConfigIP.Dont3bet#True", "bet", [120]),
        (TEXAS_TURN + TEXAS_RAISES + "set_raise_limit 2", "bet", [6.3]),
        (TEXAS_TURN + TEXAS_RAISES + "set_raise_limit 2", "bet,raise", []),
        (TEXAS_TURN + "set_bet_sizes oop,turn,bet,2.5x", "", [150]),
        (TEXAS_TURN + "set_bet_sizes oop,turn,bet,10\nset_bet_sizes ip,turn,raise,1.5x", "bet", [6 + 108]),
        (TEXAS_TURN + "set_bet_sizes ip,turn,bet,50\nset_bet_sizes oop,river,allin", "check,bet,call,As", [270]),
        # With half the pot, 120 is just 50% of the stack, and 126 is over it.
        (TEXAS_TURN + "set_bet_sizes oop,turn,bet,200,210\nset_allin_threshold 0.5", "", [120, 300]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_each_rule_gives_that_programs_sizes(read, text, line, totals):
    assert wagers(read(text), line) == totals


def test_the_rake_carries_over(read):
    assert read(PIO + "#Rake.Enabled#True\n#Rake.Fraction#0.045\n#Rake.Cap#1.5").rake == Rake(4.5, 1.5)


def test_a_script_is_taken_if_it_builds_the_headers_tree(read):
    script = "set_board Td8d3c2s\nset_eff_stack 300\nset_pot 0 0 60\nclear_lines\nadd_line 60 60 60 60\nbuild_tree\n"
    assert read(PIO_TURN + script) == read(PIO_TURN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add_line 0 30 75\n#CapEnabled#True\n#Novel#3", {"": [], "check": [30], "check,bet": [75]}),
        ("add_line 20 20 20 50\nadd_line 40\nremove_line 40", {"": [20], "bet,call,As": [], "bet,call,As,check": [30]}),
        ("add_line 40\nclear_lines\nadd_line 10\nset_eff_stack 10", {"": [10], "allin": []}),
        ("#RiverConfig.BetSize#50 100\nremove_line 60 60 150", {"bet,call,As": [180], "check,check,As": [30, 60]}),
        (
            "#RiverConfig.BetSize#50 100\n#RemovedLines#Bet 60, Call, Bet 90\\nCheck,check,BET 60",
            {"bet,call,As": [180], "check,check,As": [30]},
        ),
        ("#RemovedLines#Bet 60; Bet 60, Call", {"": []}),
        ("add_line 20 50 300\nremove_line 20 20", {"bet": [50], "bet,raise": [300]}),
        ("add_line 20 50\nremove_line 20\nadd_line 20 70", {"": [20], "bet": [70]}),
        ("#ExtraLines#Check, Bet 25, Raise 80", {"": [60], "check": [25], "check,bet": [80]}),
    ],
)
def test_listed_added_and_removed_lines_carry_over_with_no_note(read, text, expected):
    spot = read(PIO_TURN + text)
    assert {line: wagers(spot, line) for line in expected} == expected
    assert (spot.notes, spot_from(spot_values(spot))) == ((), spot)


def test_a_forced_bet_takes_the_other_actions_away(read):
    for switch, lines in [("ForceOOPBet", ["", "bet:100"]), ("ForceIPBet", ["", "check", "check,bet:50"])]:
        spot = read(f"{PIO_TURN}#TurnConfigIP.BetSize#50\n#{switch}#True")
        assert node_lines(spot, build_tree(spot))[4][:-2] == lines


def test_a_script_with_no_header_is_a_whole_spot(read):
    ranges = [" ".join(map(str, parse_range(hands).weights)) for hands in ("KK", "QQ")]
    script = f"set_range OOP {ranges[0]}\nset_range IP {ranges[1]}\nset_board Td8d3c2s\nset_eff_stack 300\n"
    spot = read(script + "set_pot 0 0 60\nadd_line 60\nbuild_tree\nset_rake 0.05 3\ngo\n")
    assert structure_digest(build_tree(spot)) == structure_digest(build_tree(read(PIO_TURN)))
    assert (spot.ranges, spot.rake, spot.notes) == (read(PIO_TURN).ranges, Rake(5, 3), ())


REAL = Path(os.environ.get("POKERTUI_CORPUS", "nowhere/at-all")).parent / "pio"


@pytest.mark.skipif(not REAL.is_dir(), reason="no folder of PioSOLVER's own files lies beside POKERTUI_CORPUS")
def test_pio_s_own_files_give_its_own_tree_and_evs():
    assert pokertui_json("solve", REAL / "heads-up-25bb.txt", "--dry-run")["nodes"]["decision"] == 1_037_152
    for expected in json.loads((REAL / "raked-all-in.json").read_text()):
        words = ("--board", expected["board"], "--target-exploitability", 0.01, "--no-save")
        found = pokertui_json("solve", REAL / "raked-all-in.txt", *words)
        assert found["ev"]["pot_share"] == pytest.approx(expected["ev"], abs=0.05)


@pytest.mark.skipif(not REAL.is_dir(), reason="no folder of PioSOLVER's own files lies beside POKERTUI_CORPUS")
def test_pio_s_own_script_gives_the_same_tree_without_its_header(read):
    text = (REAL / "heads-up-25bb.txt").read_text()
    whole, listed = read(text), read("\n".join(line for line in text.split("\n") if not line.startswith("#")))
    assert (bool(whole.lines), bool(listed.lines), whole.notes, listed.notes) == (False, True, (), ())
    assert structure_digest(build_tree(listed)) == structure_digest(build_tree(whole))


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
        (PIO.replace("#Range1#", "# Range 1: "), "Range1: missing"),
        (PIO + ICM.format(310), "line 22, ICM.Stacks: the shorter"),
        (PIO + "#ICM.Enabled#True", "ICM.Stacks: missing"),
        (PIO + "".join(f"#Key{at}#1\n" for at in range(1001)), "more than the 1,000 settings"),
        ("set_board AsKsQs\nset_eff_stack 100\n", "Range0: missing"),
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
    assert ("Saved the spot" in result.stderr, "Converted from a" in saved.read_text()) == (True, True)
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
        await seat.press("escape", "ctrl+s", "enter")
        await seat.until(lambda: "Saved" in seat.messages)
    assert spot_values(read_spot(tmp_path / "tree.toml")) == as_ours(PIO)
    assert path.read_text() == PIO
