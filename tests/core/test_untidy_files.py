"""Every kind of file that people type or save, as their editors and their fingers leave it."""

import re
from pathlib import Path

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.store.hands import listed_hands
from pokertui.core.history.store.scope import Scope
from pokertui.core.inputs.textfile import read_text
from pokertui.core.postflop.spotfile.keys import Override, read_spot
from pokertui.core.preferences import read_preferences
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.saved import saved_ranges
from pokertui.core.reports.plan import listed_flops
from pokertui.core.tournament.keys import read_tournament

TESTS = Path(__file__).parent.parent
SPOT = """board = "Ks 7d 2c 8h 3d"
oop_range = "KK,A5s:0.5"
ip_range = "JJ-TT"
starting_pot = 10.5
effective_stack = 20
regret_floor = true
[sizings.river]
bet = { percents = [50], allin = true }
raise = "2.5x"
[[locks]]
line = "check"
freqs = { check = 1 }
"""


def tournament_in(path):
    return read_spot(TESTS / "spots" / "river-polar.toml", {"tournament": Override(*read_tournament(path))})


READERS = {
    "spot.toml": (SPOT, read_spot),
    "tournament.toml": ("[tournament]\npayouts = [70.5, 30]\nstacks = [20, 32, 45]\nseats = [0, 1]\n", tournament_in),
    "flops.txt": ("AsKd2c: 10.5\n7h6h5d\n", lambda path: listed_flops(read_text(path))),
    "settings.toml": ('theme = "light"\nthreads = 3\n', lambda _: read_preferences([], str)),
    "ranges.toml": ('[ranges]\nmine = "QQ+,AKs:0.5"\n', lambda _: [*map(parse_range, saved_ranges().values())]),
}


def in_quotes(text):
    return re.sub(r"(?m)(?<=[ \[])([\d.]+)(?=$|[,\]]| })", r'"\1"', text)


CHANGES = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "capitals": lambda text: text.upper().encode(),
    "stray spaces": lambda text: (" " + text.replace("\n", " \t\n  ").replace(" = ", "\xa0=  ")).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text).encode("cp1252"),
    "numbers in quotes": lambda text: in_quotes(text).encode(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", READERS)
def test_it_reads_the_same(home, name, change):
    (text, read), path = READERS[name], home / name
    home.mkdir()
    path.write_text(text)
    tidy = read(path)
    path.write_bytes(CHANGES[change](text))
    assert read(path) == tidy


@pytest.mark.parametrize("name", ["spot.toml", "tournament.toml", "flops.txt"])
@pytest.mark.parametrize("number", ['"0,5"', "nan", "inf", "-1"])
def test_a_number_that_is_ambiguous_or_impossible_is_refused_at_its_line(tmp_path, name, number):
    text, read = READERS[name]
    (tmp_path / name).write_text(re.sub(r"\d0\.5", number, text))
    with pytest.raises(PokerError, match=r"line \d.*" + ("decimal comma" if "," in number else "expected a number")):
        read(tmp_path / name)


@pytest.mark.parametrize("name", ["winamax.txt", "wpn.txt", "phh.phh"])
def test_a_hand_survives_a_word_processor(tmp_path, name):
    text = (TESTS / "core" / "history" / "hands" / name).read_text()
    curled = re.sub("([\"'])(.*?)\\1", lambda found: f"“{found[2]}”" if found[1] == '"' else f"‘{found[2]}’", text)
    (tmp_path / name).write_text(curled.replace(" - ", " – "))
    assert import_hands([tmp_path / name]).imported == 1
    assert import_hands([TESTS / "core" / "history" / "hands" / name]).duplicates == len(listed_hands(Scope())) == 1
