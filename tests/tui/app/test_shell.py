"""What holds on every page: sizes, themes, keys, settings, and users' text."""

import shutil

import numpy as np
import pytest

from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.preferences import THEMES
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import PALETTES, Ink
from pokertui.tui.app.tour import STEPS
from tests.games import small, solved
from tests.seat import seated

# Keys from the first screen, and what each leads to.
WALK = [
    ("1 2", "BB to act"), ("enter", "Blockers"), ("escape 2", "EV against the mean"), ("enter g", "Tree"),
    ("escape d", "percentile"), ("escape L", "This lock"), ("enter", "Pending"), ("escape c", "Compare with"),
    ("escape S", "Library"), ("E", "Sizes"), ("space", "Deck"), ("escape down space", "Brush"),
    ("escape R", "Ladder"), ("down space r", "What is kept"),
    ("enter d", "hands"), ("escape I C", "by category"), ("escape U", "Seats"), ("e", "The table"),
    ("escape N", "Your move"), ("O", "Filters"), ("escape H", "worst first"), ("escape Q", "Flop report"),
    ("Z", "Review"), ("J", "Import"), ("escape ,", "This theme"),
    ("?", "On this page"), ("escape I :", "Commands"),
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
