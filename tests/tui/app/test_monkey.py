"""Random keys, pastes, clicks and resizes, from every page. `make test-monkey` runs them for longer."""

import os
import random
import shutil

import pytest
from textual import events

from pokertui.core.preferences import GLYPHS, THEMES
from pokertui.core.system import machine
from pokertui.screens.base.keys import KEYS
from pokertui.screens.widgets.field import Field
from tests.program import kill_jobs, pokertui
from tests.seat import PAGES, seated

STEPS, SEED = int(os.environ.get("MONKEY_STEPS", 20)), os.environ.get("MONKEY_SEED", "")
ROUND = 100  # steps, after which it begins again from its page
SIZES = [(80, 24), (80, 24), (81, 25), (100, 30), (120, 40), (200, 60), (300, 24), (80, 90), (79, 23), (20, 5), (1, 1)]
# None of these leads out of the test's own folder, if it is typed as a path.
TEXTS = [
    *("AKs", "AhKh", "22+,ATs+", "Ks7d2c", "Ks7d2c8h3d", "Ah", "check", "check,bet:33,call", "50,30,20", "33, a", "3x"),
    *("0", "1", "2", "10", "0.5", "0,5", "-1", "nan", "1e99", "", " ", "[red]", "\x1b[2J", "日本語 ♠", "x" * 300),
    *("a\nb", "2024-01", "hands", "mine", "fold=1", "top_pair"),
]


@pytest.fixture(scope="session")
def report(tmp_path_factory, pytestconfig):
    folder = tmp_path_factory.mktemp("report")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POKERTUI_HOME", str(folder / "home"))
        spot = pytestconfig.rootpath / "tests" / "spots" / "flop-tiny.toml"
        pokertui("report", spot, "--flops", 3, "--max-iterations", 10, "--out", folder / "tiny")
    return folder / "tiny"


async def step(seat, chance):
    """Most keys are ones that do something here, so that it reaches the pages behind other pages."""
    screen, roll = seat.app.screen, chance.random()
    is_typing = isinstance(screen.focused, Field)
    if roll < 0.06:
        await seat.pilot.resize_terminal(*chance.choice(SIZES))
    elif roll < 0.1:
        kind = chance.choice([events.Click, events.Click, events.MouseScrollDown, events.MouseScrollUp])
        await seat.mouse(kind, *map(chance.randrange, seat.app.size))
    elif roll < (0.35 if is_typing else 0.12):
        await seat.paste(chance.choice(TEXTS))
        await seat.press(*["enter"] * is_typing)
    elif is_typing and roll < 0.85:
        await seat.press(*chance.choice([["escape"], ["enter"], ["down", "enter"], ["pagedown", "up", "enter"]]))
    else:
        own = [key for key, active in screen.active_bindings.items() if active.node is not seat.app]
        keys = own if own and roll > 0.2 else [keys.split()[0] for keys, _ in KEYS.values()]
        await seat.press(chance.choice([key for key in keys if not (is_typing and key in ("/", "slash"))]))


@pytest.mark.parametrize("page", PAGES)
async def test_no_run_of_keys_crashes_it(flop, report, home, monkeypatch, pytestconfig, page):
    file = shutil.copytree(report, "report") if page == "Flops" else shutil.copy(flop, ".")
    pokertui("import", shutil.copytree(pytestconfig.rootpath / "tests" / "core" / "history" / "hands", "hands"))
    monkeypatch.setattr(machine, "_memory_limits", lambda root: [(400_000_000, 0)])  # large solves are refused
    chance = random.Random(page + SEED)
    for done in range(0, STEPS, ROUND):
        (home / "settings.toml").write_text(f'theme = "{chance.choice(THEMES)}"\nglyphs = "{chance.choice(GLYPHS)}"')
        async with seated(file, chance.choice(SIZES[:6])) as seat:
            await seat.press(*PAGES[page].split())
            assert type(seat.app.screen).__name__ == page
            seat.app.exit = lambda **_: None
            for _ in range(min(ROUND, STEPS - done)):
                await step(seat, chance)
                assert "\x1b" not in seat.text
            del seat.app.exit
        assert seat.app.failure is None
        kill_jobs(home)
        shutil.rmtree(home / "app", ignore_errors=True)
