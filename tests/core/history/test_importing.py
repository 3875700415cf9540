import csv
import io
import os
import re
import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import zstandard

from pokertui.core.errors import PokerError
from pokertui.core.history.importing import importer, splitting
from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.store.scope import OWN
from pokertui.core.processes import pool
from tests.played import any_hand, played
from tests.program import eventually, pokertui, pokertui_json, start

HERE = Path(__file__).parent


def counts(*words):
    found = pokertui_json("import", *words)
    return found["imported"], found["duplicates"], len(found["skipped"])


def reason(path):
    found = pokertui_json("import", path)
    assert not found["imported"]
    return found["skipped"][0]["reason"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hands.txt"


def test_folders_and_archives_are_read_and_twice_adds_nothing(tmp_path, home):
    archive = shutil.make_archive(tmp_path / "all", "zip", HERE / "hands")
    assert counts(HERE / "hands") == (13, 1, 0)  # the two WPN files share a number
    assert counts(HERE / "hands") == counts(archive) == counts(archive) == (0, 14, 0)
    assert stat.S_IMODE((home / "hands.sqlite").stat().st_mode) == 0o600


def test_the_json_of_a_hand(file):
    file.write_text((HERE / "cash.txt").read_text("utf-8") + (HERE / "hands/ggpoker.txt").read_text(), "cp1252")
    assert counts(file) == (2, 0, 0)
    assert pokertui_json("hands", "--site", "PokerStars") == [
        {
            **{"site": "pokerstars", "hand_id": "502", "time": "2024-04-01 09:00:00", "tournament": None},
            **{"bounty": False, "big_blind": 0.1, "ante": 0, "big_blind_ante": False, "players_dealt": 4},
            **{"total_pot": 3.95, "hero": "Hero", "hero_cards": ["7h", "2d"], "hero_position": "BTN"},
            **{"hero_stack": 12.5, "hero_net": 1.8},
        }
    ]
    filters = [("--since", "2024-04"), ("--until", "2024/3/9"), ("--tournament", "77"), ("--until", "2023")]
    assert [[each["hand_id"] for each in pokertui_json("hands", *flags)] for flags in filters] == [
        ["502"],
        ["TM501"],
        ["TM501"],
        [],
    ]


def test_a_bad_hand_is_skipped_alone_with_its_line(file):
    first, second, third = map(any_hand, range(3))
    file.write_text(first + second[:700] + third)
    found = pokertui_json("import", file)
    assert (found["imported"], found["skipped"]) == (
        2,
        [{"file": str(file), "line": first.count("\n") + 1, "reason": "the hand breaks off"}],
    )


@pytest.mark.parametrize("name", ["pokerstars.txt", "888.txt", "ipoker.xml", "partypoker-old.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_being_written_ends_up_whole(file, name, encoding):
    data = (HERE / "hands" / name).read_text("utf-8").encode(encoding)
    for end in [*range(0, len(data), 97), len(data)]:
        file.write_bytes(data[:end])
        import_hands([file])
    assert [each["hero_net"] for each in pokertui_json("hands")] == [500]


def test_a_hand_that_was_cut_inside_its_winnings_is_put_right(file):
    text = (HERE / "hands/888.txt").read_text().replace("Tournament #77 4,50 $ + 0,50 $ - ", "")
    text = text.replace("Hero collected [ 3.000 $ ]", "Hero collected [ 2.500 $ ]\nHero collected [ 400 $ ]")
    for end, net in ((text.rindex("Hero collected"), 0), (None, 400)):
        file.write_text(text[:end])
        import_hands([file])
        assert [each["hero_net"] for each in pokertui_json("hands")] == [net]


def test_only_the_new_hands_of_a_grown_file_are_parsed(file, monkeypatch):
    file.write_text("".join(map(any_hand, range(30))))
    import_hands([file])
    parsed, parse = [], importer.parse_hand
    monkeypatch.setattr(importer, "parse_hand", lambda *words: parsed.append(words) or parse(*words))
    file.write_text("".join(map(any_hand, range(32))))
    assert (counts(file), len(parsed)) == ((2, 30, 0), 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_ends_of_blocks_lose_nothing(monkeypatch, encoding):
    data = "".join(map(any_hand, range(40))).replace("Player", "Zoë").replace("\n", "\r\n").encode(encoding)
    whole = list(splitting.pieces(io.BytesIO(data)))
    for size in range(4001, 4031):
        monkeypatch.setattr(splitting, "BLOCK", size)
        assert (list(splitting.pieces(io.BytesIO(data))), len(whole)) == (whole, 40)


def test_workers_give_the_same_store(file, monkeypatch):
    monkeypatch.setattr(pool, "ALONE_FOR", 0)
    monkeypatch.setattr(importer, "BATCH", 7)
    file.write_text("".join(map(any_hand, [*range(100), 3])))
    assert counts(file) == (100, 1, 0)
    assert [each["hand_id"] for each in pokertui_json("hands")] == [str(1000 + each) for each in range(100)]


def test_a_killed_import_keeps_what_it_had_and_is_finished_later(file, home):
    file.write_text("".join(map(any_hand, range(6000))))
    with start("import", file) as process:
        eventually(lambda: pokertui_json("hands", "--tournament", 0))
        process.kill()
    kept = len(pokertui_json("hands"))
    assert counts(file) == (6000 - kept, kept, 0)


def test_a_hero_can_be_named_later():
    assert counts(HERE / "hands/phh.phh") == (1, 0, 0)
    assert [pokertui_json("hands")[0][key] for key in ("hero", "hero_cards", "hero_stack", "hero_net")] == [None] * 4
    assert counts(HERE / "hands/phh.phh", "--hero", "Di") == counts(HERE / "hands/phh.phh") == (0, 1, 0)
    assert pokertui_json("hands")[0]["hero_net"] == -2500


def test_stored_texts_are_read_again(home):
    counts(HERE / "hands")
    before = pokertui_json("hands")
    with closing(sqlite3.connect(home / "hands.sqlite")) as database, database:
        database.execute("UPDATE hands SET net = 1, big_blind = 7")
    assert counts("--again") == (0, 13, 0)
    assert pokertui_json("hands") == before


def test_names_stay_text(file, tmp_path):
    names = ["=HYPERLINK(1)", "x'); DROP TABLE hands;--", "\x1b[31m[bold]", "@a"]
    file.write_text("".join(played(at, [9] * 4, at, "a", names=names) for at in range(4)))
    assert counts(file) == (4, 0, 0)
    assert [each["hero"] for each in pokertui_json("hands")] == names
    assert "\x1b" not in pokertui("hands").stdout
    pokertui("hands", "--out", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as table:
        assert [row["hero"] for row in csv.DictReader(table)] == ["'=HYPERLINK(1)", names[1], "?[31m[bold]", "'@a"]


def test_an_archive_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b" " * 20_000_000)
    assert "times its size" in reason(tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.write(tmp_path / "a.zip", "a.zip")
    assert "inside an archive" in reason(tmp_path / "b.zip")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><session><game gamecode="1">&b;</game>', "entities"),
        (any_hand(1).replace("Table '", "Table '" + "x" * 5000).encode(), "a line of more than"),
        (any_hand(1).encode() + b"x" * 3_000_000, "a million characters"),
        (b"9" * 3_000_000, "format is not known"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"PK\3\4 and no more", "cannot be read"),
        (b"***** " + b" " * 900_000, "format is not known"),
        (b"PokerStars Hand #1:" * 50_000, "format is not known"),
        (b"", "empty"),
        (b"PokerStars Tournament #1, No Limit Hold'em\nBuy-In: $1", "summary"),
        (b"variant = 'NT'\na = " + b"[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_says_why(file, data, words):
    file.write_bytes(data)
    assert words in reason(file)


def test_a_pipe_is_not_waited_for(file):
    os.mkfifo(file)
    assert reason(file.parent) == "not an ordinary file"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["import", "nowhere"], "nowhere: cannot be read"),
        (["import"], "give the files"),
        (["hands", "--since", "13/01/2024"], "Write the year first"),
        (["leaks", "--site", "pokerstar"], "Did you mean 'pokerstars'"),
        (["payouts", "7", "50,30"], "--single-table or --from-hand"),
        (["payouts", "7", "50,30", "--single-table"], "no imported tournament"),
    ],
)
def test_mistakes(words, message):
    assert message in pokertui(*words, status=2).stderr


def test_a_newer_store_is_refused_and_left_alone(home):
    counts(HERE / "cash.txt")
    with closing(sqlite3.connect(home / "hands.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {OWN.version + 1}")
    before = (home / "hands.sqlite").read_bytes()
    assert "newer pokertui" in pokertui("import", HERE / "hands", status=2).stderr
    assert (home / "hands.sqlite").read_bytes() == before


def ipoker_hands(*dates):
    text = (HERE / "hands/ipoker.xml").read_text()
    start, end = text.index("<game "), text.index("</game>") + len("</game>")
    games = (
        re.sub(r"(?<=<startdate>)[^<]*", date, re.sub(r'gamecode="\d+"', f'gamecode="{at + 1}"', text[start:end]))
        for at, date in enumerate(dates)
    )
    return re.sub(r"(?<=<startdate>)[^<]*", dates[0], text[:start]) + "\n".join(games) + text[end:]


@pytest.mark.parametrize(
    ("name", "dates", "day"),
    [
        ("a.xml", ["03/04/2024 20:00", "13/04/2024 20:00"], "2024-04-03"),
        ("a.xml", ["03/04/2024 20:00", "03/14/2024 20:00"], "2024-03-04"),
        ("a.xml", ["03-04-2024 8:00 PM", "13-04-2024 8:00 PM"], "2024-04-03"),
        ("a.xml", ["03.04.2024 8:00 PM"], "2024-04-03"),
        ("a.xml", ["04/04/2024 20:00"], "2024-04-04"),
        ("table 20240304.xml", ["03/04/2024 20:00"], "2024-03-04"),
        ("2024-04-03 table.xml", ["03/04/2024 8:00 PM"], "2024-04-03"),
    ],
)
def test_the_file_shows_whether_the_day_comes_first(tmp_path, name, dates, day):
    (tmp_path / name).write_text(ipoker_hands(*dates))
    assert pokertui_json("import", tmp_path / name)["unsure_dates"] == {}
    assert pokertui_json("hands")[0]["time"] == f"{day} 20:00:00"
    pokertui("import", "--again")
    assert pokertui_json("hands")[0]["time"] == f"{day} 20:00:00"


def test_a_date_that_nothing_settles_is_said_to_be_unsure_and_can_be_put_right(tmp_path):
    (path := tmp_path / "a.xml").write_text(ipoker_hands("03/04/2024 20:00"))
    assert "day or the month comes first, so 03/04/2024 is read as 2024-04-03" in pokertui("import", path).stderr
    assert pokertui("import", path.rename(tmp_path / "2024-03-04.xml")).stderr == ""
    assert [each["time"] for each in pokertui_json("hands")] == ["2024-03-04 20:00:00"]


@pytest.mark.parametrize("command", [["hands"], ["leaks"], ["payouts"], ["import", HERE / "cash.txt"]], ids=str)
def test_hands_of_older_readers_are_read_again_unasked_and_lose_their_grades(file, command):
    file.write_text(played(0, [8] * 3, 0, "f", "AhAd"))
    counts(file)
    before = pokertui_json("hands"), pokertui_json("leaks")["ev_lost_bb"]
    with OWN.opened(writing=True) as database:
        database.execute("UPDATE hands SET net = 1, position = 'CO', reader = reader - 1")
        database.execute("UPDATE grades SET loss = 99")
    pokertui(*command)
    with OWN.opened() as database:
        assert database.execute("SELECT position, net FROM hands WHERE id = 1").fetchone() == ("BTN", 0)
    assert (pokertui_json("hands")[:1], pokertui_json("leaks")["ev_lost_bb"]) == before


def test_a_stored_hand_that_is_now_refused_is_kept_and_is_not_tried_again(file):
    counts(HERE / "cash.txt")
    with OWN.opened(writing=True) as database:
        database.execute("UPDATE hands SET reader = 0")
        database.execute("UPDATE texts SET zstd = ?", (zstandard.compress(b"PokerStars Hand #502: cut short"),))
    assert ["hand 502" in pokertui("hands").stderr for _ in range(2)] == [True, False]
    assert len(pokertui_json("hands")) == 1


def test_a_final_table_still_begins_with_a_hand_whose_id_has_changed():
    counts(HERE / "hands/phh.phh")
    with OWN.opened(writing=True) as database:
        database.execute("INSERT INTO payouts SELECT site, tournament, '70,30', time, 'older', '' FROM hands")
        database.execute("UPDATE hands SET hand_id = 'older', reader = 0")
    assert f"from hand {pokertui_json('hands')[0]['hand_id']}" in pokertui("payouts").stdout
    assert "older" not in pokertui("payouts").stdout


def test_only_a_damaged_store_is_ever_to_be_moved_away(home):
    with pytest.raises(PokerError, match="Keep the file") as fault, OWN.opened() as database:
        database.execute("SELECT 1 FROM hands NEWER SYNTAX")
    assert "move" not in str(fault.value)
    (home / "hands.sqlite").write_bytes(b"not a database" * 100)
    assert "It is damaged" in pokertui("hands", status=2).stderr
