"""The spot editor and its pickers."""

import pytest

from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.ranges import parse_range
from tests.program import pokertui_json
from tests.seat import seated

SPOT = """# My own notes
board = "Qs Jh 2h"   # wet
oop_range = "QQ+,AKs"
ip_range = "JJ-99"
starting_pot = 6  # after the open
effective_stack = 40

# One size is enough
[sizings.flop]
bet = "50"
"""


@pytest.fixture
def spot(tmp_path):
    (path := tmp_path / "mine.toml").write_text(SPOT)
    return path


async def test_saving_changes_only_what_was_edited(spot):
    async with seated(spot) as seat:
        await seat.fill("Pot", 7.5)
        await seat.fill("Flop bet", "33, 75")
        assert "not saved" in seat.text
        await seat.press("w")
    assert spot.read_text() == SPOT.replace("= 6 ", "= 7.5 ").replace('"50"', '"33, 75"')


async def test_the_size_follows_the_typing_and_is_that_of_a_dry_run(spot, tmp_path):
    (other := tmp_path / "other.toml").write_text(SPOT + '[sizings.river]\nbet = "33, a"')
    dry = pokertui_json("solve", other, "--dry-run")
    async with seated(spot) as seat:
        await seat.go_to_field("River bet")
        await seat.press("enter", *"33, a")
        await seat.until(f"{sum(dry['nodes'].values()):,} nodes")
        await seat.press("escape")
        await seat.until(f"{sum(pokertui_json('solve', spot, '--dry-run')['nodes'].values()):,} nodes")
        assert "not saved" not in seat.text


async def test_errors_stay_beside_their_fields_with_what_was_typed(spot):
    async with seated(spot, (80, 24)) as seat:
        await seat.fill("Pot", "six")
        await seat.fill("Board", "Qs Qs 2h")
        await seat.until("2 fields to put right")
        rows = [row.strip(" ▸▐") for row in seat.pane("form")]
        assert "appears twice" in rows[rows.index("Board         Qs Qs 2h") + 1]
        assert "Expected a number" in rows[rows.index("Pot           six") + 1]
        await seat.press("s")
        assert pokertui_json("jobs") == []
        await seat.press("u", "u")
        await seat.until("nodes")


async def test_an_unknown_key_in_the_file_can_be_removed(spot):
    spot.write_text("raise_caps = 2\n" + SPOT)
    async with seated(spot) as seat:
        await seat.until("1 field to put right")
        await seat.press("s")
        assert "Did you mean 'raise_cap'" in seat.words
        await seat.press("delete", "w")
    assert spot.read_text() == SPOT


async def test_the_painter_paints_hands_weights_and_single_combos(spot):
    async with seated(spot) as seat:
        await seat.go_to_field("IP range")
        await seat.press("space", "X", "space", "5", "right", "right", "right", "f", "down", "tab", "down", "space")
        await seat.press("enter", "w")
    assert read_spot(spot).ranges[1] == parse_range("AA,AJs+:0.5,KhJh:0.5")


async def test_a_pasted_range_of_several_lines_is_taken_whole(spot):
    async with seated(spot) as seat:
        await seat.go_to_field("OOP range")
        await seat.paste("AA-JJ,\r\n[37.5]TT,AhQh[/37.5]\n")
        await seat.press("down", "enter")
        await seat.paste("KK: 0.5,\nAsJs: 0.35")
        await seat.press("enter", "w")
    assert read_spot(spot).ranges == (parse_range("JJ+,TT:0.375,AhQh:0.375"), parse_range("KK:0.5,AsJs:0.35"))


async def test_the_board_picker_deals_in_order_and_presets_say_what_they_are(spot):
    async with seated(spot) as seat:
        await seat.press("space", "backspace", "left", "space", "down", "space", "enter", "a")
        assert "solved over a model of the flop" in seat.text
        await seat.press(*"BB v BTN, 3-bet pot, heads", "enter", "w")
    saved = read_spot(spot)
    assert 'board = "Qs Jh Ks Kh"   # wet' in spot.read_text()
    assert (saved.pot, saved.stack, saved.player_names) == (2000, 9000, ("BB", "BTN"))


async def test_a_tournament_a_lock_and_one_players_sizes_can_be_typed(spot):
    async with seated(spot) as seat:
        await seat.go_to_field("Flop bet")
        await seat.press("right", "enter", *"none", "enter", "left")
        await seat.fill("Payouts", "50, 30, 20")
        await seat.press("down", "enter", *"40 55 12", "tab", *"0, 1", "enter")
        await seat.fill("Line", "check,bet")
        await seat.fill("Frequencies", "1, 0")
        await seat.press("w")
    saved = read_spot(spot)
    assert list(saved.sizings) == [(1, 3, "bet")]
    assert (saved.tournament.stacks, saved.locks[0].line) == ((4000, 5500, 1200), "check,bet:50")


async def test_unsaved_work_survives_a_restart_and_is_not_replaced_unasked(spot):
    async with seated(spot) as seat:
        await seat.fill("Stack", 77)
        await seat.press("q")
    async with seated() as seat:
        assert seat.figures("form", "Stack") == [77]
        await seat.press("I", "e")
        assert "unsaved changes to mine" in seat.words
        spot.write_text(SPOT + "# changed elsewhere\n")
        await seat.press("n", "w")
        assert "has changed since it was opened" in seat.words
        await seat.press("n")
    assert spot.read_text().endswith("# changed elsewhere\n")


async def test_typing_stays_in_its_field_when_its_row_is_no_longer_wrong(spot):
    spot.write_text(SPOT.replace("2h", "2h 3c").replace('"50"', '"half"'))
    async with seated(spot) as seat:
        await seat.until("1 field to put right")
        await seat.press("s", "enter", *"33")
        await seat.until("nodes")
        await seat.press("enter", "w")
    assert spot.read_text() == SPOT.replace("2h", "2h 3c").replace('"50"', '"33"')
