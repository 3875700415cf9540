"""Each page as plain text, at the smallest and at a usual size. `make snapshots` writes them again after a change."""

import asyncio
import os
import re
import shutil
import time
from pathlib import Path

import numpy as np
import pytest

from pokertui.core.system import machine
from tests.program import pokertui
from tests.seat import PAGES, seated

SNAPSHOTS = Path(__file__).parent / "snapshots"
RELEASED = Path(__file__).parents[2] / "released" / "1" / "data"
# These differ by machine: when a file was saved, and the last digits of a push/fold solve.
UNSTEADY = re.compile(r"\d\d \w{3} \d\d:\d\d|(?<=NashConv )[\d.e-]+")


def is_working(app):
    return any(worker.is_running and worker.name != "_keep_polling" for worker in app.workers)


def steady_text(seat, home):
    lines = UNSTEADY.sub(lambda found: "#" * len(found[0]), seat.text).split("\n")
    return "".join("# a path\n" if str(home)[:12] in line else f"{line.rstrip()}\n" for line in lines)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("page", PAGES)
async def test_a_page_reads_as_its_snapshot(home, monkeypatch, page, size):
    home.mkdir()
    shutil.copy(RELEASED / "home" / "hands.sqlite", home)
    shutil.copy(RELEASED / "home" / "training.sqlite", home)
    shutil.copytree(RELEASED / "tiny", "tiny")
    seeded = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed=1: seeded(seed))
    monkeypatch.setattr(machine, "_memory_limits", lambda root: [(16_000_000_000, 0)])
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1})
    pokertui("leaks")
    async with seated("tiny" if page == "Flops" else None, size) as seat:
        for key in PAGES[page].split():
            await seat.press(key)
            await seat.until(lambda: not is_working(seat.app))
        await seat.press("f24")
        path = SNAPSHOTS / f"{page}-{size[0]}x{size[1]}.txt"
        if os.environ.get("WRITE_SNAPSHOTS"):
            await asyncio.sleep(1)
            path.write_text(steady_text(seat, home), "utf-8")
        deadline = time.monotonic() + 20  # a plot is drawn a moment after its page. The limit only ends a failure
        while steady_text(seat, home) != path.read_text("utf-8") and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        assert steady_text(seat, home) == path.read_text("utf-8")
