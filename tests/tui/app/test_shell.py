"""What holds on every page: sizes, themes, keys, settings, and users' text."""

import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from pokertui.core.inspector.links import PAGE_NAMES
from pokertui.core.inspector.opening import opening_for
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.preferences import THEMES
from pokertui.screens.base.keys import KEYS, bindable, keymap, shown_key
from pokertui.screens.base.top_bar import SECTIONS
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import PALETTES, Ink
from pokertui.tui.app.tour import STEPS
from pokertui.tui.app.workbench import Workbench
from tests.games import small, solved
from tests.program import pokertui, pokertui_json
from tests.seat import Seat, seated

# Keys from the first screen, and what each leads to.
WALK = [
    ("1 2", "BB to act"), ("enter", "Blockers"), ("escape 2", "EV against the mean"), ("enter g", "Tree"),
    ("escape d", "percentile"), ("escape L", "This lock"), ("enter", "Pending"), ("escape |", "Compare with"),
    ("escape S", "Library"), ("E", "Sizes"), ("space", "Deck"), ("escape down space", "Brush"),
    ("escape R", "Ladder"), ("down space r", "What is kept"),
    ("enter d", "hands"), ("escape I C", "by category"), ("escape A", "Seats"), ("e", "The table"),
    ("escape T", "Your move"), ("O", "Filters"), ("escape !", "worst first"), ("escape F", "Flop report"),
    ("H", "No hands yet"), ("J", "Import"), ("escape ,", "This theme"),
    ("?", "Move about"), ("escape I :", "Commands"),
]  # fmt: skip


def settle(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text)


@pytest.mark.parametrize(
    ("theme", "size"), list(zip(THEMES[1:], [(80, 24), (120, 40), (200, 60), (99, 33), (250, 25)], strict=True))
)
async def test_every_page_draws_in_every_theme(home, theme, size):
    settle(home, f'theme = "{theme}"')
    async with seated(size=size) as seat:
        for keys, wanted in WALK:
            await seat.press(*keys.split())
            assert wanted in seat.text
            assert not seat.messages


def test_ascii_has_a_letter_for_every_symbol():
    from pokertui.tui.app.theme import _plain

    assert _plain("╭─ A♠K♥ › 漢 █░ ⠿ ╮") == "+- AsKh > ?? #: * +"


async def test_a_small_terminal_says_so_and_resizing_loses_nothing():
    async with seated(size=(80, 24)) as seat:
        await seat.press("1", "right", "v")
        before = seat.text
        await seat.pilot.resize_terminal(60, 20)
        await seat.until("It is 60x20, and needs 80x24")
        await seat.pilot.resize_terminal(200, 60)
        await seat.until("Equity by percentile")
        await seat.pilot.resize_terminal(80, 24)
        await seat.until(before)


async def test_a_remapped_key_works_is_shown_and_is_kept(home):
    settle(home, "# mine\n")
    async with seated() as seat:
        await seat.press(",")
        while seat.app.screen.rows.current != "keys.view":
            await seat.press("down")
        await seat.answer("enter", "r")
        assert "both view and runouts" in seat.words
        await seat.press("backspace", *"F5 ;", "enter", "escape", "v")
        assert "f5 view" in seat.text
        assert "· Strategy" in seat.text
    async with seated() as seat:
        await seat.press(";")
        assert "· EV" in seat.text
    assert (home / "settings.toml").read_text().startswith("# mine\n")


async def test_two_keys_can_be_swapped(home):
    settle(home, '[keys]\nview = "p"\nplayer = "v"')
    async with seated() as seat:
        await seat.press("p", "v")
        assert "BTN · EV" in seat.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("settings.toml", 'theme = "drak"', "Did you mean 'dark'"),
        ("settings.toml", '[keys]\nview = "q"', "both view and quit"),
        ("settings.toml", "version = 2", "Upgrade pokertui"),
        ("app/view.json", "{", "damaged"),
        ("app/view.json", '{"version": 2}', "Upgrade pokertui"),
        ("app/locks.json", "[]", "damaged"),
    ],
)
async def test_a_bad_file_is_named_and_left_alone_and_the_app_still_opens(home, name, text, message):
    (home / "app").mkdir(parents=True)
    (home / name).write_text(text)
    async with seated() as seat:
        assert str(home / name) in seat.app.troubles[0]
        assert message in seat.app.troubles[0]
        assert "BB to act" in seat.text
        await seat.press("q")
    assert (home / name).read_text() == text


async def test_a_last_view_that_has_gone_falls_back_to_the_sample(flop, tmp_path):
    async with seated(shutil.copy(flop, tmp_path)) as seat:
        await seat.press("q")
    (tmp_path / flop.name).unlink()
    async with seated() as seat:
        assert "last view cannot be opened" in seat.app.troubles[0]
        assert "BTN v BB" in seat.text


async def test_the_palette_finds_commands_and_the_help_lists_every_key():
    async with seated(size=(200, 60)) as seat:
        await seat.answer(":", "view regret")
        assert "· Regret" in seat.text
        bound = [each.binding for each in seat.app.screen.active_bindings.values()]
        await seat.press("?")
        assert all(binding.tooltip in seat.text for binding in bound)


async def test_the_tour_is_offered_once_and_stays_in_the_palette():
    async with seated() as seat:
        assert "takes the tour" in seat.text
        await seat.press("q")
    async with seated(size=(80, 24)) as seat:
        assert "takes the tour" not in seat.text
        await seat.answer(":", "tour")
        for step in STEPS:
            assert step.title in seat.text
            await seat.press("enter")
        assert STEPS[-1].title not in seat.text


async def test_users_text_is_shown_as_it_is(tmp_path):
    name = "[/50] [Ah Kd] [b]x"
    spot = small(name=name, table={"positions": ["[/]", "[@click]"]})
    save_solution(solved(spot), path := tmp_path / "[red]\x1b[2J.solution")
    async with seated(path) as seat:
        assert name in seat.text
        assert "[/] to act" in seat.text
        for keys in ("d", "escape enter", "escape i", "escape Y", "escape S", "E", "W", "escape o"):
            await seat.press(*keys.split())
            assert "\x1b" not in seat.text
        assert "[red]?[2J" in seat.text


async def test_a_click_may_close_its_own_page():
    async with seated() as seat:
        await seat.press("g")
        await seat.pilot.click("#footer", (seat.text.split("\n")[-1].index("esc close"), 0))
        await seat.until("Ranges")
        await seat.press("1")
        assert "BTN to act" in seat.text


async def test_quitting_asks_before_it_loses_a_painting():
    async with seated() as seat:
        await seat.press("E", "down", "space", "space", "I", "q")
        assert "lose what is painted" in seat.words
        await seat.press("n")
        assert seat.app.is_running


async def test_two_apps_keep_each_others_locks_and_an_idle_editor_spares_the_others_draft():
    async with seated() as first:
        await first.press("L", "enter", "E")
        async with seated() as second:
            await second.press("I", "1", "L", "enter", "E")
            await second.fill("Pot", 9)
            await second.press("q")
        await first.press("I", "escape", "2", "L", "enter", "q")
    async with seated() as seat:
        assert [lock.line for lock in seat.app.pending.added_locks()] == ["", "check", "bet:33"]
        await seat.press("E")
        assert seat.figures("form", "Pot") == [9]


async def test_a_path_that_is_not_unicode_is_returned_to(flop, tmp_path):
    async with seated(shutil.copy(flop, tmp_path / "caf\udce9.solution"), line="check") as seat:
        await seat.press("Y", "escape", "q")
    async with seated() as seat:
        assert "caf?" in seat.text


async def test_a_page_that_was_out_of_view_during_a_resize_is_fitted_before_it_is_drawn():
    async with seated(size=(300, 24)) as seat:
        await seat.press("S")
        await seat.pilot.resize_terminal(100, 30)
        await seat.press("I")
        assert "Bet 33%" in seat.text


def test_with_no_colour_a_small_share_still_gets_a_mark():
    assert ink_bar(PALETTES["mono"], np.float64(0.01), Ink("default", "#"), 4).plain == "#   "


async def test_every_section_has_its_name_at_80_columns_and_they_can_be_cycled():
    async with seated(size=(80, 24)) as seat:
        for name, title in SECTIONS.items():
            assert (seat.app.current_mode, KEYS[name][0]) == (name, title[0])
            assert all(each in seat.text.split("\n")[0] for each in SECTIONS.values())
            await seat.press(">")
        await seat.press("<")
        assert seat.app.current_mode == "flops"


@pytest.mark.parametrize("taken", ["f", "c", "b", "P", "T", "H", "A", "F", "B", "!", "<", "ctrl+t"])
def test_a_key_that_the_user_chose_wins_over_one_that_is_new(taken):
    changed = {"view": taken, "fill": "f2"}
    keys = [shown_key(name, changed) for name in KEYS]
    assert (keymap(changed)["view"], len(set(keys))) == (bindable(taken), len(keys))


async def test_a_first_start_offers_things_to_do_beside_a_solved_grid():
    async with seated(size=(80, 24), first_start=True) as seat:
        assert all(words in seat.text for words in ("AKs", "Study preflop", "Solve a flop", "Review my hands", "Train"))
        await seat.press("s")
        assert len(seat.app.screen.draft.board) == 3
        await seat.press("I", "c")
        assert "Start here" not in seat.text


async def test_the_editor_shows_the_rest_on_request():
    async with seated() as seat:
        await seat.press("E")
        assert ("Turn bet" in seat.text, "Raise cap" in seat.text, "Rake %" in seat.text) == (True, True, False)
        await seat.press("v")
        assert "Rake %" in seat.text


async def test_help_is_grouped_and_says_nothing_of_icm_on_a_cash_spot():
    async with seated(size=(200, 60)) as seat:
        await seat.press("?")
        text = "\n".join(line.plain for line in seat.app.screen._lines)
        assert all(title in text for title in ("Play the hand", "Change and solve", "Go to a section"))
        assert not re.search("ICM|cste|ubble", text)


async def test_forced_checks_are_stepped_over_both_ways(tmp_path):
    sizes = '[sizings.ip.turn]\nbet = "50"\n[sizings.ip.river]\nbet = "50"'
    game = 'board = "Ks 7d 3h 9c"\noop_range = "AQ"\nip_range = "QQ,JT"\nstarting_pot = 10\neffective_stack = 50'
    (tmp_path / "a.toml").write_text(f"{game}\n{sizes}")
    pokertui("solve", tmp_path / "a.toml", "--out", out := tmp_path / "a.solution")
    async with seated(out) as seat:
        lines = [str(seat.app.study.line)]
        for keys in (["f"], ["b"], ["c", "/", *"2c", "enter"], ["backspace"], ["escape", *["backspace"] * 4]):
            await seat.press(*keys)
            lines.append(str(seat.app.study.line))
        called = "check,bet:50,call"
        assert lines == ["check", "check", "check,bet:50", f"{called},2c,check", called, "check"]
        await seat.press("x", "ctrl+u", *"whole.json", "enter")
    assert pokertui_json("show", "whole.json", "--line", "check") == pokertui_json("show", out, "--line", "check")


@pytest.mark.parametrize("name", PAGE_NAMES)
async def test_every_section_opens_from_the_command_line(name, monkeypatch):
    asked = []
    monkeypatch.setattr("pokertui.tui.commands.open.run_app", lambda link, page: asked.append((link, page)))
    pokertui("open", name)
    assert asked == [(None, name)]
    app = Workbench(replace(opening_for(), page=name))
    async with app.run_test(size=(80, 24)) as pilot:
        await (seat := Seat(app, pilot)).press("f24")
        wanted = {"settings": "This theme", "tour": "The grid (1 of"}.get(name)
        assert wanted in seat.text if wanted else app.current_mode == PAGE_NAMES[name]
