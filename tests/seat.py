"""The app, driven by keys and read as the text on its screen."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, nullcontext
from unittest.mock import patch

from textual import events

from pokertui.core.inspector.links import Link
from pokertui.core.inspector.opening import opening_for
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import bindable
from pokertui.screens.leaks.overview import Overview
from pokertui.tui.app.workbench import Workbench

# Each page, and the keys that lead there.
PAGES = {
    **{"Inspector": "I", "Combos": "enter", "Runouts": "1 1", "ByCategory": "C", "Distribution": "d", "TreePage": "g"},
    **{"LockPage": "L", "LocksPage": "L enter", "Compare": "| enter", "Solves": "S", "Flops": "F", "Charts": "A"},
    **{"Editor": "E", "BoardPicker": "E space", "Painter": "E down space", "SettingsPage": ",", "TourCard": "ctrl+t"},
    **{"RangeLab": "R", "NextCards": "R r", "LabCurves": "R d", "Trainer": "t", "Options": "T O", "Review": "T !"},
    **{"Overview": "H", "Stats": "H 3", "Sessions": "H 4", "Players": "H 5", "TournamentResults": "H 6"},
    **{"Leaks": "H 7", "HandList": "H !", "Replayer": "H ! enter", "TournamentPage": "$", "SheetPage": "A C"},
    **{"PreflopPage": "P 1 1 1 2 1", "TreeView": "E g", "RunoutTable": "1 1 %", "ProfilePage": "a enter enter"},
}


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            await self._send(events.Key(bindable(key), key if len(key) == 1 else " " if key == "space" else None))
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    async def answer(self, key, text):
        """Open a field, type in it, and accept."""
        await self.press(key, *str(text), "enter")

    async def paste(self, text):
        await self._send(events.Paste(text))
        await self.pilot.pause()

    async def mouse(self, kind, x, y):
        """A click is a press and a release, as a terminal sends it."""
        for each in (events.MouseDown, events.MouseUp) if kind is events.Click else (kind,):
            await self._send(each(None, x, y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    async def _send(self, event):
        """It returns once the app has dealt with it, and any wait is over."""
        done = asyncio.Event()
        self.app.post_message(event)
        self.app.call_later(done.set)
        await self.until(done.is_set)
        await self.until(lambda: not isinstance(self.app.screen, Wait))

    async def until(self, wanted):
        """Text on the screen, or a condition. The limit only ends a hang: it is no measure of speed."""
        deadline = time.monotonic() + 120
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            if self.app.failure:
                raise self.app.failure
            assert time.monotonic() < deadline, f"{wanted} never came:\n{self.text}"
            await asyncio.sleep(0.02 if isinstance(wanted, str) else 0.001)

    @property
    def text(self):
        with self.app._context():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The screen as one line, without frames."""
        return " ".join(re.sub("[│╭╮╰╯─]", " ", self.text).split())

    @property
    def messages(self):
        return " ".join(each.message for each in self.app._notifications)

    def pane(self, name):
        region = self.app.screen.query_one(f"#{name}").content_region
        return [line[region.x : region.right] for line in self.text.split("\n")[region.y : region.bottom]]

    def figures(self, pane, start):
        """The numbers after these words, on the first line of the pane that begins with them."""
        lines = (line.strip(" ▸") for line in self.pane(pane))
        rest = next(line for line in lines if line.startswith(start)).removeprefix(start)
        return [float(number) for number in re.findall(r"[-+]?\d*\.?\d+", rest)]

    async def go_to_field(self, label):
        await self.press(*["v"] * (not self.app.screen.form.shows_all), "home")
        for _ in range(80):
            if self.app.screen.form.field.label == label:
                return
            await self.press("down")
        raise AssertionError(f"no field is called {label}")

    async def fill(self, label, text):
        await self.go_to_field(label)
        await self.answer("enter", text)


@asynccontextmanager
async def seated(file=None, size=(120, 40), reviews=False, first_start=False, **flags):
    """Unless it `reviews`, opening the review's page starts no job. Only a `first_start` offers things to do."""
    app = Workbench(opening_for(file and Link(str(file), **flags)))
    app.is_first_start &= first_start
    with nullcontext() if reviews else patch.object(Overview, "review_if_due"):
        async with app.run_test(size=size, notifications=True) as pilot:
            seat = Seat(app, pilot)
            await seat.press("f24")  # no key of the app's: it waits for the start to finish
            yield seat
